"""Compressions and pairs of held-out text, for blind judging.

python -m benchmarks.readability sheet SHEET KEY
python -m benchmarks.readability count VERDICTS KEY
"""

import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.blind import SEED, print_counts, write_blind_sheet
from core.compress.base import Limit, Request
from core.compress.systems import load_compressor
from core.language.parser import Parser
from core.language.sentence import Sentence
from core.language.splitting import first_sentence, sentence_spans
from core.pairs.filters import DEFAULT_THRESHOLD, passes_threshold
from core.pairs.headline import analyse_headline
from core.pairs.methods import Method
from core.pairs.pair import make_pairs
from recipes.data import PublicData

Item = tuple[str, dict[str, str]]
LEADS = PAIRS = 100
# Long enough to halve, and not a citation.
WORTH_COMPRESSING = re.compile(r"(?!.*』。).{39,}。")


def compressed(sentences: Sequence[Sentence], kind: str) -> Iterator[Item]:
    requests = [Request(sentence, Limit(len(sentence.text) // 2)) for sentence in sentences]
    outputs = {name: load_compressor(name).compress(requests) for name in ("sentei", "tree-base")}
    for number, sentence in enumerate(sentences):
        yield sentence.text, {f"{name}, {kind}": own[number].text for name, own in outputs.items()}


def other_sentences(data: PublicData, generator: random.Random) -> list[str]:
    bodies = [article["body"] for article in data.held_out_articles]
    pools = (
        (20, [body[slice(*span)] for body in bodies for span in sentence_spans(body)[1:]]),
        (15, ["".join(row["bunsetsu"]) for row in data.treebank("wikipedia-dev")]),
        (15, ["".join(row["bunsetsu"]) for row in data.held_out_blogs]),
    )
    return [
        text
        for count, pool in pools
        for text in generator.sample(list(filter(WORTH_COMPRESSING.fullmatch, pool)), count)
    ]


def items(data: PublicData) -> list[Item]:
    parser, generator = Parser.load(), random.Random(SEED)
    articles = generator.sample(data.held_out_articles, len(data.held_out_articles))
    leads = parser.parse([article["body"][slice(*first_sentence(article["body"]))] for article in articles])
    pairs = []
    for article, lead in zip(articles[LEADS:], leads[LEADS:], strict=True):
        by_method = make_pairs(analyse_headline(article["headline"]), lead)
        chosen = [by_method[Method.REFINED], by_method[Method.MULTI_ROOT]]
        if all(not p.failed_filters and passes_threshold(p.match_ratio, DEFAULT_THRESHOLD) for p in chosen):
            pairs.append((lead.text, {f"{pair.method} pairs": pair.compression for pair in chosen}))
    others = parser.parse(other_sentences(data, generator))
    return [*compressed(leads[:LEADS], "leads"), *compressed(others, "others"), *pairs[:PAIRS]]


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sheet", sheet, key]:
            write_blind_sheet(items(PublicData()), Path(sheet), Path(key))
        case ["count", verdicts, key]:
            print_counts(Path(verdicts), Path(key))
        case _:
            sys.exit(__doc__)
