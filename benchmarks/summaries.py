"""One-line summaries on the held-out articles, whose headlines are hidden from the methods.

python -m benchmarks.summaries                       ROUGE-1, and where top summaries come from
python -m benchmarks.summaries sheet SHEET KEY       100 articles with unnamed summaries, for a blind judge
python -m benchmarks.summaries count VERDICTS KEY    the judge's counts per method

A verdict is a JSON line: {"item": "17b", "natural": true, "fitting": true, "false": false}.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.timing import Timing, seconds_of
from core.compress.base import Limit
from core.evaluate.cases import Scoring
from core.evaluate.rouge import rouge
from core.language.splitting import first_sentence
from core.spans import text_of
from core.titles.summary import DEFAULT_LENGTH, Origin, Summary, SummaryMethod
from recipes.data import PublicData
from workflows.compress.compressing import compress_texts
from workflows.processes import batched, use_one_core
from workflows.summaries.summarising import BATCH_SIZE, SummaryRequest

JUDGED = 100
SEED = 6
LONG_ARTICLE = 100_000


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    use_one_core()
    bodies = [article["body"] for article in data.held_out_articles]
    chosen = bodies[: max(int(len(bodies) * scale), 2)]
    long_body = "".join(bodies)[:LONG_ARTICLE]
    for method, target in ((SummaryMethod.GROUNDED, 50), (SummaryMethod.PAPER, None)):
        _summarise(bodies[-1:], method)
        seconds = seconds_of(lambda method=method: _summarise(chosen, method))
        yield Timing(f"Summarise with {method}, one core", len(chosen) / seconds, "/s", target=target)
        seconds = seconds_of(lambda method=method: _summarise([long_body], method))
        yield Timing(f"Summarise 100,000 characters with {method}", seconds, "s", target=3)


def print_rouge(data: PublicData) -> None:
    bodies = [article["body"] for article in data.held_out_articles]
    leads = [text_of(body, [first_sentence(body)]) for body in bodies]
    summaries = {method: _summarise(bodies, method) for method in SummaryMethod}
    compressions = [
        each.text for each in compress_texts(None, None, leads, [Limit(DEFAULT_LENGTH)] * len(leads))
    ]
    outputs = {
        **{method.value: [summary.text for summary in own] for method, own in summaries.items()},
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
    for method, own in summaries.items():
        print(f"Top summary of {method}:", dict(Counter(map(_origin, own))))


def write_sheet(data: PublicData, sheet: Path, key: Path) -> None:
    """Methods that agree share one item, so that the judge cannot rate one text in two ways."""
    generator = random.Random(SEED)
    bodies = [article["body"] for article in generator.sample(data.held_out_articles, JUDGED)]
    summaries = {method: _summarise(bodies, method) for method in SummaryMethod}
    articles, entries = [], []
    for number, body in enumerate(bodies):
        texts = sorted({own[number].text for own in summaries.values()} - {""})
        generator.shuffle(texts)
        items = {text: f"{number + 1}{letter}" for text, letter in zip(texts, "abc", strict=False)}
        articles.append({"article": body, "summaries": {item: text for text, item in items.items()}})
        entries += [
            {"method": method, "item": items.get(own[number].text), "origin": _origin(own[number])}
            for method, own in summaries.items()
        ]
    for path, records in ((sheet, articles), (key, entries)):
        path.write_text(
            "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records), encoding="utf-8"
        )


def print_counts(verdicts: Path, key: Path) -> None:
    judged = {verdict["item"]: verdict for verdict in _records(verdicts)}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in _records(key):
        own = counts[entry["method"]]
        own["fell back"] += entry["origin"] == Origin.FALLBACK
        own["no summary"] += entry["item"] is None
        if entry["item"]:
            verdict = judged[entry["item"]]
            own.update({name: int(verdict[name]) for name in ("natural", "fitting", "false")})
            own["natural and fitting"] += verdict["natural"] and verdict["fitting"]
    for method, own in counts.items():
        print(method, dict(own))


def _summarise(bodies: list[str], method: SummaryMethod) -> list[Summary]:
    request = SummaryRequest(method=method)
    return [summary for batch in batched(bodies, BATCH_SIZE) for summary in request.summarise(batch)]


def _origin(summary: Summary) -> str:
    return summary.candidates[0].origin.value if summary.candidates else "none"


def _records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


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
