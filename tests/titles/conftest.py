from itertools import accumulate

import pytest

from core.article import Article
from core.language.sentence import Tree
from core.language.words import sentence_from_tree
from core.titles.document import Document
from storage.articles import add_articles

FIRMS = ("青葉電機", "若葉食品", "白浜製紙", "北野化学", "南川製薬", "朝凪工業")
GOODS = ("蓄電池", "冷凍食品", "包装紙", "塗料", "目薬", "電動工具")


@pytest.fixture(scope="session")
def tree():
    """`tree("町が|橋を|造る", 2, 2)`: a sentence that no parser's mistake can affect."""

    def make(text, *heads):
        parts = text.split("|")
        return sentence_from_tree("".join(parts), Tree(tuple(accumulate(map(len, parts))), (*heads, -1)))

    return make


@pytest.fixture(scope="session")
def document():
    def make(*sentences):
        starts = (0, *accumulate(len(sentence.text) for sentence in sentences))[:-1]
        return Document(starts, tuple(sentence.words for sentence in sentences), sentences)

    return make


@pytest.fixture
def news(project):
    """Twelve reports, and two editorials."""
    reports = [
        Article(
            f"{firm}、{goods}を{act}",
            f"{firm}は3日、{goods}を{act}した。{goods}は全国で使われている。社長は会見で計画を説明し、工場の建設と販売の拡大を急ぐ考えを示した。",
            section="経済",
        )
        for firm, goods in zip(FIRMS, GOODS, strict=True)
        for act in ("発売", "増産")
    ]
    editorials = [
        Article("港町で不漁", "港町でサンマの不漁が続いている。漁協は対策を急いでいる。", section="社説"),
        Article("なぜ値上げは止まらないのか", "食品の値上げが続いている。家計は苦しい。", section="社説"),
    ]
    with project.writing() as db:
        add_articles(db, reports + editorials)
    return project
