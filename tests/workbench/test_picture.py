from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage

from gui.pairs.picture_file import save_picture
from gui.pairs.tools import Part, Target


def word(draft, surface, part=Part.WORD):
    words = draft.source.words if part is Part.WORD else draft.headline.words
    return Target(part, next(n for n, each in enumerate(words) if each.surface.startswith(surface)))


def test_clicks_land_on_the_right_word_past_astral_characters(bench):
    bench.screen.show_item(2)
    for number, each in enumerate(bench.draft.source.words):
        before = bench.draft.kept
        bench.click(Target(Part.WORD, number))
        assert bench.draft.kept ^ before == {number}, each.surface
    assert bench.text.startswith("👨‍👩‍👧を描いた")
    assert "葛󠄀城協会" in bench.text


def test_a_letter_takes_its_bunsetsu_and_with_shift_its_branch(bench):
    bench.click(Target(Part.BUNSETSU, 3))
    bench.click(Target(Part.BUNSETSU, 5), Qt.KeyboardModifier.ShiftModifier)
    assert bench.text == "青葉市は3日、駅前の広場で図書館を開館した。"


def test_dragging_an_arc_or_a_bunsetsu_gives_a_new_head(bench):
    picture = bench.picture
    arc = next(
        each
        for each in picture.scene.layout(picture.width() / picture.zoom).source.stretches
        if each.dependent == 3
    )
    on_arc = (QPointF(arc.start.x() + 25, arc.y) * picture.zoom).toPoint()
    bench.drag(on_arc, picture.position_of(word(bench.draft, "広場")))
    assert bench.draft.source.tree.heads[3] == 5
    bench.drag(*(picture.position_of(Target(Part.BUNSETSU, n)) for n in (2, 4)))
    assert "would cross" in bench.message


def test_dragging_from_the_headline_links(bench):
    ends = word(bench.draft, "市", Part.HEADLINE_WORD), word(bench.draft, "広場")
    bench.drag(*map(bench.picture.position_of, ends))
    assert "広場で" in bench.text
    assert bench.picture.explanation(ends[1]) == "広場 · Shared with the headline · Linked by hand"


def test_folding_hides_dropped_branches(bench):
    hidden = word(bench.draft, "地元")
    bench.press("-")
    assert bench.picture.position_of(hidden) is None
    bench.click(Target(Part.FOLD, 1))
    assert bench.picture.position_of(hidden) is not None


def test_250_characters_in_40_bunsetsu_fit_without_scrolling(project, build, open_bench):
    text = "|".join(
        [
            "青葉市の職員は",
            *["北部の農家が", "収穫した野菜を", "市場へ運んで"] * 12,
            "記録をまとめて",
            "報告書として",
            "公表した。",
        ]
    )
    heads = (39, *(n + step for n in range(1, 37, 3) for step in (1, 2, 5)), 39, 39, -1)
    build(project, [("青葉市の職員が報告書を公表", text, tuple(min(head, 39) for head in heads), "")])
    bench = open_bench(project)
    assert len(bench.draft.source.text) >= 250
    assert (bench.window.width(), bench.window.height()) == (1280, 720)
    assert bench.picture.verticalScrollBar().maximum() == 0
    for width in (300, 1100):
        rects = bench.picture.scene.layout(width).rects.values()
        assert all(rect.right() <= width for rect in rects)
        assert not any(a.adjusted(1, 1, -1, -1).intersects(b) for a, b in combinations(rects, 2))
    bench.press("1N", "1N")
    assert (bench.draft.compression, bench.window.height()) == (bench.draft.source.text, 720)
    bench.control(Qt.Key.Key_Plus)
    assert bench.picture.verticalScrollBar().maximum() > 0


@pytest.mark.parametrize("article_id", [2, 4])
def test_the_picture_is_saved_as_svg_and_png(bench, tmp_path, article_id):
    bench.screen.show_item(article_id)
    save_picture(bench.picture.scene, tmp_path / "図.svg")
    save_picture(bench.picture.scene, tmp_path / "図.png")
    drawn = "".join(each.text or "" for each in ElementTree.parse(tmp_path / "図.svg").findall(".//{*}text"))
    assert bench.draft.headline.text in drawn
    assert bench.draft.source.text in drawn
    assert QImage(str(tmp_path / "図.png")).width() == 3000
