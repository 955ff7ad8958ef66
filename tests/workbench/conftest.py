"""Pairs with trees given here, so that no test depends on the parser's weights."""

from itertools import accumulate

import pytest
from PySide6.QtCore import Qt

from core.article import Article
from core.language.sentence import Tree
from core.language.words import sentence_from_tree
from core.pairs.abbreviations import NO_ABBREVIATIONS
from core.pairs.headline import analyse_headline
from core.pairs.record import record_pairs
from storage.articles import add_articles
from storage.pairs.building import BuiltBatch, add_build, save_batch
from storage.pairs.listing import Order

# The headline, the source's bunsetsu, their heads, and the rest of the body.
NEWS = [
    (
        "青葉市が新図書館を開館",
        "地元紙に|よると、|青葉市は|3日、|駅前の|広場で|新しい|図書館を|開館した。",
        (1, 8, 8, 8, 5, 8, 7, 8, -1),
        "蔵書は十万冊に上る。",
    ),
    (
        "𠮷田氏が会長を辞任",
        "👨‍👩‍👧を|描いた|絵で|知られる|𠮷田氏が|昨夜、|葛󠄀城協会の|会長を|辞任した。",
        (1, 2, 3, 4, 8, 8, 7, 8, -1),
        "",
    ),
    (
        "港工業が工場を移転",
        "港工業は|先月、|古い|工場を|郊外へ|移転し、|地元の|住民らを|招いて|式典を|開いた。",
        (10, 5, 3, 5, 5, 10, 7, 8, 10, 10, -1),
        "",
    ),
    (
        "<b>地震で&列車が運休",
        "けさ|起きた|強い|地震で、|海沿いの|路線を|走る|列車が|終日|運休した。",
        (1, 3, 3, 9, 5, 6, 7, 9, 9, -1),
        "",
    ),
]


def store_pairs(project, news=NEWS):
    """Builds the pairs again, if they are there."""
    with project.writing() as db:
        add_articles(
            db, [Article(headline, text.replace("|", "") + rest) for headline, text, _, rest in news]
        )
        batch = BuiltBatch(add_build(db, "given"))
        for number, (headline, text, heads, _) in enumerate(news, 1):
            parts = text.split("|")
            source = sentence_from_tree("".join(parts), Tree(tuple(accumulate(map(len, parts))), heads))
            span = (0, len(source.text))
            batch.add(record_pairs(number, analyse_headline(headline), source, span, NO_ABBREVIATIONS))
        save_batch(db, batch)


@pytest.fixture(scope="session")
def build():
    return store_pairs


@pytest.fixture(scope="session")
def news():
    return NEWS


@pytest.fixture
def built(project):
    store_pairs(project)
    return project


@pytest.fixture
def many(project):
    """More than two pages of pairs."""
    headline, text, heads, _ = NEWS[0]
    store_pairs(project, [(headline, text, heads, f"第{number}報。") for number in range(450)])
    return project


class Bench:
    """The Pairs screen, driven as a user does."""

    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.screen = window.show_screen("pairs")
        self.picture = self.screen.editor.picture
        self.screen.queue.filters.order.choose(Order.ARTICLE)

    def press(self, *keys):
        for key in keys:
            if isinstance(key, str):
                for character in key:
                    modifier = (
                        Qt.KeyboardModifier.ShiftModifier
                        if character.isupper()
                        else Qt.KeyboardModifier.NoModifier
                    )
                    self.qtbot.keyClick(self.window.focusWidget(), character, modifier)
            else:
                self.qtbot.keyClick(self.window.focusWidget(), key)

    def control(self, key):
        self.qtbot.keyClick(self.window.focusWidget(), key, Qt.KeyboardModifier.ControlModifier)

    def click(self, target, modifier=Qt.KeyboardModifier.NoModifier):
        position = self.picture.position_of(target)
        self.qtbot.mouseClick(self.picture.viewport(), Qt.MouseButton.LeftButton, modifier, position)

    def drag(self, start, end):
        viewport, left = self.picture.viewport(), Qt.MouseButton.LeftButton
        self.qtbot.mousePress(viewport, left, pos=start)
        self.qtbot.mouseMove(viewport, end)
        self.qtbot.mouseRelease(viewport, left, pos=end)

    @property
    def draft(self):
        return self.screen.desk.draft

    @property
    def text(self):
        return self.screen.desk.compression.text()

    @property
    def message(self):
        return self.screen.editor.message.text()

    @property
    def status(self):
        return self.screen.review_desk.status.text()


@pytest.fixture
def open_bench(open_window, qtbot, monkeypatch):
    # The headline's tree would start a worker, and load the parser, in every test.
    monkeypatch.setattr("gui.pairs.headline_trees.PAUSE_MILLISECONDS", 600_000)
    return lambda project: Bench(open_window(project, "pairs"), qtbot)


@pytest.fixture
def bench(built, open_bench):
    return open_bench(built)
