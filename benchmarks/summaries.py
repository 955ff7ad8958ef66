"""One-line summaries on the held-out articles, whose headlines are hidden from the methods.

python -m benchmarks.summaries                       ROUGE-1, and where top summaries come from
python -m benchmarks.summaries sheet SHEET KEY       100 articles with unnamed summaries, for a blind judge
python -m benchmarks.summaries count VERDICTS KEY    the judge's counts per method

A verdict is a JSON line:
{"item": "17b", "natural": true, "fitting": true, "natural and fitting": true, "false": false}.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.blind import SEED, print_counts, write_blind_sheet
from benchmarks.timing import Timing, seconds_of
from core.compress.base import Limit
from core.evaluate.cases import Scoring
from core.evaluate.rouge import rouge
from core.language.splitting import first_sentence
from core.spans import text_of
from core.titles.summary import DEFAULT_LENGTH, Summary, SummaryMethod
from recipes.data import PublicData
from workflows.compress.compressing import compress_texts
from workflows.processes import batched, use_one_core
from workflows.summaries.summarising import BATCH_SIZE, SummaryRequest

JUDGED = 100
LONG_ARTICLE = 100_000


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    use_one_core()
    bodies = [article["body"] for article in data.held_out_articles]
    chosen = bodies[: max(int(len(bodies) * scale), 2)]
    long_body = "".join(bodies)[:LONG_ARTICLE]
    for method, target in ((SummaryMethod.GROUNDED, 50), (SummaryMethod.PAPER, None)):
        _summarise(bodies[-1:], method)
        seconds = seconds_of(partial(_summarise, chosen, method))
        yield Timing(f"Summarise with {method}, one core", len(chosen) / seconds, "/s", target=target)
        seconds = seconds_of(partial(_summarise, [long_body], method))
        yield Timing(f"Summarise 100,000 characters with {method}", seconds, "s", target=3)


def print_rouge(data: PublicData) -> None:
    bodies = [article["body"] for article in data.held_out_articles]
    leads = [text_of(body, [first_sentence(body)]) for body in bodies]
    summaries = {method.value: _summarise(bodies, method) for method in SummaryMethod}
    compressions = [
        each.text for each in compress_texts(None, None, leads, [Limit(DEFAULT_LENGTH)] * len(leads))
    ]
    outputs = {
        **{method: [summary.text for summary in own] for method, own in summaries.items()},
        "sentei on the first sentence": compressions,
        "the same without its full stop": [text.removesuffix("。") for text in compressions],
        "first 30 characters": [lead[:DEFAULT_LENGTH] for lead in leads],
        "last 30 characters": [lead[-DEFAULT_LENGTH:] for lead in leads],
    }
    print(f"ROUGE-1 F1 against the headlines of {len(bodies)} held-out articles")
    for name, texts in outputs.items():
        pairs = zip(texts, data.held_out_articles, strict=True)
        score = fmean(
            rouge(text, [article["headline"]], Scoring(), ("rouge1",))[0] for text, article in pairs
        )
        print(f"{score:5.1f}  {name}")
    _print_origins(summaries)


def write_sheet(data: PublicData, sheet: Path, key: Path) -> None:
    bodies = [article["body"] for article in random.Random(SEED).sample(data.held_out_articles, JUDGED)]
    summaries = {method.value: _summarise(bodies, method) for method in SummaryMethod}
    outputs = ({method: own[number].text for method, own in summaries.items()} for number in range(JUDGED))
    write_blind_sheet(zip(bodies, outputs, strict=True), sheet, key)
    _print_origins(summaries)


def _print_origins(summaries: dict[str, list[Summary]]) -> None:
    for method, own in summaries.items():
        origins = (summary.candidates[0].origin.value if summary.candidates else "none" for summary in own)
        print(f"Top summary of {method}:", dict(Counter(origins)))


def _summarise(bodies: list[str], method: SummaryMethod) -> list[Summary]:
    request = SummaryRequest(method=method)
    return [summary for batch in batched(bodies, BATCH_SIZE) for summary in request.summarise(batch)]


if __name__ == "__main__":
    use_one_core()
    match sys.argv[1:]:
        case []:
            print_rouge(PublicData())
        case ["sheet", sheet_name, key_name]:
            write_sheet(PublicData(), Path(sheet_name), Path(key_name))
        case ["count", verdicts_name, key_name]:
            print_counts(Path(verdicts_name), Path(key_name))
        case _:
            sys.exit(__doc__)
