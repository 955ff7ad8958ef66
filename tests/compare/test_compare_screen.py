import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.widgets import dialogs
from gui.widgets.sentence_view import Markup, SentenceView

LEAD = "𠮷田市長は5日、来年度から市内の公立小学校で給食費を無償にする方針を固めた。"
OTHER = "県は3日、大雨で崩れた県道の復旧工事を今月中に始めると発表した。"
PATIENCE = 120_000


def click(qtbot, view, text):
    start = view.markup.source.index(text)
    word = next(number for number, span in enumerate(view.markup.words) if span[0] == start)
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(word).toPoint())


def settle(qtbot, window):
    qtbot.waitUntil(lambda: window.workspace.worker.is_idle and not window.workspace.jobs, timeout=PATIENCE)


def test_clicks_and_keys_land_on_the_right_word_past_astral_characters(themed_app, qtbot):
    words = ["𠮷田", "👨‍👩‍👧", "葛󠄀", "<b>", "氏", "が", "辞任"] * 3
    ends = [len("".join(words[: number + 1])) for number in range(len(words))]
    view, picked = SentenceView(), []
    qtbot.addWidget(view)
    view.show_markup(Markup("".join(words), ((0, 2),), tuple(zip([0, *ends], ends, strict=False))))
    view.word_picked.connect(picked.append)
    view.resize(150, 300)
    view.show()
    assert view.heightForWidth(150) > 2 * view.heightForWidth(5000)
    for word in range(len(words)):
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(word).toPoint())
    qtbot.keyClick(view, Qt.Key.Key_Left)
    qtbot.keyClick(view, Qt.Key.Key_Space)
    assert picked == [*range(len(words)), len(words) - 2]


def test_comparing_one_sentence_and_then_fitting_many(open_window, project, qtbot, monkeypatch, tmp_path):
    window = open_window(project, "compare")
    screen = window.show_screen("compare")
    tab = screen.sentence
    first, *others = tab.cards
    assert first.view.text.text() == "Loading the model…"
    settle(qtbot, window)
    assert all(card.view.text.text() for card in tab.cards) and first.result

    window.show_screen("compare", LEAD)
    settle(qtbot, window)
    for length in range(10, len(LEAD) + 1):
        tab.slider.setValue(length)
        # At once, with no turn of the event loop.
        assert first.view.count.text().endswith(f"/ {length}")
        assert 0 < len(first.view.text.text()) <= length
    tab.length.setValue(24)
    settle(qtbot, window)
    assert all(card.view.count.text().endswith("/ 24") for card in others)
    assert not first.view.source.markup.marked and others[-1].view.source.markup.marked

    before = first.view.text.text()
    assert "給食" in before
    click(qtbot, first.view.source, "給食")
    first.wants_alternatives.setChecked(True)
    settle(qtbot, window)
    assert "給食" not in first.view.text.text() + first.alternatives.text()
    assert first.alternatives.text().startswith("2.")
    tab.unpin_button.click()
    settle(qtbot, window)
    assert first.view.text.text() == before

    tab.show_source("あ" * 1001)
    settle(qtbot, window)
    assert "1001" in first.view.text.text()

    sheet = screen.sheet
    screen.tabs.setCurrentWidget(sheet)
    sheet.length.setValue(24)
    sheet.editor.setPlainText(f"{LEAD}\n\n{OTHER}")
    qtbot.waitUntil(sheet.export_button.isEnabled, timeout=PATIENCE)
    assert sheet.view.text.text() == before
    sheet.refits.setChecked(False)
    click(qtbot, sheet.view.source, "給食")
    settle(qtbot, window)
    by_hand = before.replace("給食", "")
    sheet.length.setValue(4)
    settle(qtbot, window)
    questions = []
    monkeypatch.setattr(dialogs, "confirm", lambda _, question, action: bool(questions.append(question)))
    assert not window.close() and "not been copied or exported" in questions.pop()
    sheet.copy_button.click()
    assert screen.may_close() and not questions
    assert QApplication.clipboard().text().split("\n")[0] == by_hand

    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "out.csv")
    sheet.export_button.click()
    settle(qtbot, window)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        edited, fragment = csv.DictReader(file)
    assert (edited["source"], edited["compression"]) == (LEAD, by_hand)
    assert "Over the limit" in edited["warnings"]
    assert "fragment" in fragment["warnings"] and len(fragment["compression"]) <= 4

    click(qtbot, sheet.view.source, "給食")
    settle(qtbot, window)
    assert not screen.may_close()
    sheet.export_button.click()
    settle(qtbot, window)
    assert screen.may_close()

    (tmp_path / "in.csv").write_text(f"番号,原文,length\n7,{OTHER},20\n", encoding="cp932")
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [tmp_path / "in.csv"])
    sheet.open_button.click()
    settle(qtbot, window)
    assert sheet.view.count.text().endswith("/ 4")
    sheet.own_limits.click()
    settle(qtbot, window)
    assert sheet.view.count.text().endswith("/ 20")
    assert not window.errors


@pytest.mark.slow
def test_importing_references_and_outputs_and_scoring_them(
    open_window, project, qtbot, monkeypatch, tmp_path
):
    from gui.preferences import preferences

    preferences().setValue("systems_left_out", "sentei\ntree-base\nlstm\nleninit\nlenemb")
    reference = "県は県道の復旧工事を始める。"
    (tmp_path / "mine.csv").write_text(f"source,reference\n{OTHER},{reference}\n", encoding="utf-8")
    (tmp_path / "rival.csv").write_text(f"source,output\n{OTHER},{reference}\n", encoding="utf-8")
    window = open_window(project, "compare")
    tab = window.show_screen("compare").scores
    window.workspace.worker.stop()
    for name, button in (("mine.csv", tab.references_button), ("rival.csv", tab.outputs_button)):
        monkeypatch.setattr(dialogs, "choose_files", lambda *_, name=name: [tmp_path / name])
        button.click()
        qtbot.waitUntil(lambda: not window.workspace.jobs, timeout=PATIENCE)
    tab.score_button.click()
    qtbot.waitUntil(lambda: not window.workspace.jobs, timeout=PATIENCE)
    scores = {row[0]: row[tab.table.content.header.index("R-2")] for row in tab.table.content.rows}
    assert list(scores) == ["tail", "rival"] and scores["rival"] == "100.0"

    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "scores.md")
    tab.export_button.click()
    assert "| rival | 100.0" in (tmp_path / "scores.md").read_text(encoding="utf-8")
