"""Corpora of any size from the public articles, varied so that no cache or duplicate check flatters a timing.

python -m benchmarks.corpora 200000 corpus.jsonl.gz
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from core.article import Article
from core.language.sentence import Word
from core.language.splitting import first_sentence
from core.language.words import MAX_SENTENCE_LENGTH, split_words
from recipes.data import PublicData

PUBLISHERS = ("北浜日報", "南海新報", "山都新聞")
SECTIONS = ("社会", "経済", "政治", "国際", "運動", "文化")
# Besides every name and number, this many common nouns change in each article.
COMMON_NOUNS_CHANGED = 3
FEWEST_NOUNS = 5
# In the order of `Article`'s fields.
COLUMNS = ("headline", "body", "id", "date", "publisher", "section")


class _Template(NamedTuple):
    headline: list[str]
    sentence: list[str]
    rest: str
    # Surfaces, each with its part of speech.
    names: list[tuple[str, tuple[str, ...]]]
    nouns: list[tuple[str, tuple[str, ...]]]


def varied_articles(data: PublicData, count: int, seed: int = 0) -> Iterator[Article]:
    """Real articles, with nouns swapped for others of their kind alike in the headline and first sentence."""
    templates = list(_templates(data, count))
    pools: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for template in templates:
        for surface, pos in template.names + template.nouns:
            pools[pos].append(surface)
    generator = random.Random(seed)
    for number in range(count):
        template = templates[number % len(templates)]
        changed = template.names + generator.sample(template.nouns, COMMON_NOUNS_CHANGED)
        swaps = {surface: generator.choice(pools[pos]) for surface, pos in changed}
        headline, sentence = ("".join([swaps.get(w, w) for w in words]) for words in template[:2])
        day = date(1990, 1, 1) + timedelta(days=number * 35 * 365 // count)
        where = generator.choice(PUBLISHERS), generator.choice(SECTIONS)
        yield Article(headline, sentence + template.rest, f"v{number}", day.isoformat(), *where)


def varied_rows(data: PublicData, count: int) -> Iterator[tuple[str, ...]]:
    return (tuple(vars(article).values()) for article in varied_articles(data, count))


def write_corpus(data: PublicData, count: int, path: Path) -> None:
    """As gzipped JSON Lines."""
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        for row in varied_rows(data, count):
            print(json.dumps(dict(zip(COLUMNS, row, strict=True)), ensure_ascii=False), file=file)


def _templates(data: PublicData, most: int) -> Iterator[_Template]:
    for article in data.articles[:most]:
        start, end = first_sentence(article["body"])
        if end - start > MAX_SENTENCE_LENGTH:
            continue
        sentence = split_words(article["body"][start:end])
        nouns = _distinct(sentence, "普通名詞")
        if len(nouns) >= FEWEST_NOUNS:
            names = _distinct(sentence, "固有名詞") + _distinct(sentence, "数詞")
            headline = [word.surface for word in split_words(article["headline"])]
            yield _Template(
                headline, [word.surface for word in sentence], article["body"][end:], names, nouns
            )


def _distinct(words: tuple[Word, ...], kind: str) -> list[tuple[str, tuple[str, ...]]]:
    return sorted({(word.surface, word.pos) for word in words if word.pos[1] == kind})


if __name__ == "__main__":
    write_corpus(PublicData(), int(sys.argv[1]), Path(sys.argv[2]))
