"""The trees and raw news that the parser is trained and scored on."""

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from core.errors import SenteiError
from core.language.parser.features import visible_words
from core.language.sentence import Sentence, Tree, Word
from core.language.splitting import sentence_spans
from core.language.words import sentence_from_tree, split_words
from recipes.data import PublicData, Row

LONGEST_NEWS_SENTENCE = 300
NEWS_TREES = Path(__file__).parent / "labels" / "news-trees.jsonl"


def treebank_trees(rows: Iterable[Row]) -> list[tuple[str, Tree]]:
    return [
        ("".join(row["bunsetsu"]), Tree(tuple(accumulate(map(len, row["bunsetsu"]))), tuple(row["heads"])))
        for row in rows
    ]


def news_trees(data: PublicData, split: str) -> list[tuple[str, Tree]]:
    """Model-labelled trees of Wikinews sentences: `train`, `dev` or `test`."""
    bodies = {article["id"]: article["body"] for article in data.articles}
    return [
        (bodies[row["id"]][slice(*row["span"])], Tree(tuple(row["ends"]), tuple(row["heads"])))
        for row in map(json.loads, NEWS_TREES.read_text(encoding="utf-8").splitlines())
        if row["split"] == split
    ]


def treebank_sentences(data: PublicData) -> list[Sentence]:
    """Without the few trees whose arcs cross."""
    sentences = []
    for text, tree in treebank_trees(data.treebank("wikipedia-train") + data.training_blogs):
        with suppress(SenteiError):
            sentences.append(sentence_from_tree(text, tree))
    return sentences


def raw_news(data: PublicData) -> list[list[Word]]:
    """The visible words of each distinct sentence in the training articles."""
    bodies = [article["body"] for article in data.training_articles]
    sentences = []
    for text in dict.fromkeys(body[start:end] for body in bodies for start, end in sentence_spans(body)):
        if len(text) <= LONGEST_NEWS_SENTENCE:
            words = split_words(text)
            sentences.append([words[index] for index in visible_words(text, words)])
    return sentences
