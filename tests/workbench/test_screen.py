import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from core.evaluate.references import Reference
from core.pairs.correction import ReviewStatus as Status
from gui.pairs.annotator import annotator_name
from gui.pairs.audit_dialog import AuditDialog
from gui.pairs.keys import KeySheet
from gui.pairs.reference_task_dialog import TaskDialog
from gui.widgets import dialogs
from storage.corrections.reviews import review_statuses
from storage.project import Project
from storage.references import find_set, read_sources, reference_keys
from workflows.corrections.editing import parse_headlines
from workflows.corrections.reference_writing import ReferenceTask
from workflows.corrections.review import read_guideline

Key = Qt.Key
AUTOMATIC = "青葉市は図書館を開館した。"


def statuses(project):
    with project.reading() as db:
        return review_statuses(db)


def test_one_key_decides_and_goes_on_and_undo_comes_back_after_a_restart(built, bench, open_bench):
    bench.press(Key.Key_Return, Key.Key_Delete, "b", Key.Key_Return)
    assert statuses(built) == {1: Status.ACCEPTED, 2: Status.REJECTED, 3: Status.CORRECTED}
    bench.window.close()
    again = open_bench(Project.open(built.path))
    assert again.screen.queue.current == 4
    again.control(Key.Key_Z)
    again.control(Key.Key_Z)
    assert (again.screen.queue.current, again.status) == (2, "Unreviewed")
    again.control(Key.Key_Y)
    assert (again.screen.queue.current, again.status) == (2, "Rejected")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("d", "青葉市は3日、図書館を開館した。"),
        ("1f", "青葉市は駅前の広場で図書館を開館した。"),
        ("2cb", "青葉は図書館を開館した。"),
        ("2cB", "は図書館を開館した。"),
        ("5c", "青葉市は3日、図書館を開館した。"),
        ("6af", "青葉市は広場で図書館を開館した。"),
        ("8ha", "図書館を開館した。"),
        ("d0", AUTOMATIC),
        ("d=", AUTOMATIC),
    ],
)
def test_a_fix_takes_three_keys_at_most(bench, keys, expected):
    bench.press(keys)
    assert bench.text == expected


def test_tree_edits_by_key(bench):
    bench.press("3df", "4ca")
    assert bench.draft.source.tree.heads == (1, 9, 3, 9, 6, 6, 9, 8, 9, -1)
    assert bench.status == "Corrected"


def test_a_refusal_shows_beside_the_picture(built, bench):
    bench.press("3fa")
    assert bench.message == "The head of “広場で” must come after it."
    assert (bench.window.errors, statuses(built)) == ([], {})


def test_delete_inside_a_tool_unlinks_and_never_rejects(built, bench):
    bench.press("3", Key.Key_Delete)
    assert statuses(built) == {}
    links = len(bench.draft.pair.shared)
    bench.press("6a", Key.Key_Delete)
    assert (len(bench.draft.pair.shared), bench.screen.queue.current) == (links - 1, 1)


def test_a_warning_is_live_and_one_key_fixes_it(bench):
    bench.press("b")
    assert "compound particle" in bench.screen.desk.fixes[0].text()
    bench.press(".")
    assert bench.text.startswith("地元紙によると、")
    assert not bench.screen.desk.fixes[0].isVisible()


def test_full_width_and_keypad_keys_work_and_no_input_method_is_asked_for(bench):
    assert not bench.picture.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    none, keypad = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier
    # The last but one is D under Caps Lock.
    presses = [
        (0, none, "１"),
        (0, none, "ｆ"),
        (Key.Key_1, keypad, "1"),
        (0, none, "ｂ"),
        (0, none, "ｇ"),
        (Key.Key_D, none, "D"),
    ]
    for press in (*presses, (Key.Key_Enter, keypad, "\r"), (Key.Key_Up, none, "")):
        QApplication.sendEvent(bench.window.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, *press))
    assert (bench.text, bench.status) == (bench.draft.source.text, "Corrected")


def test_the_cursor_explains_and_toggles_a_word(bench):
    bench.press(Key.Key_Right)
    assert bench.message == "地元 · Dropped: no shared word needs it"
    bench.press(Key.Key_Space)
    assert bench.text == "地元" + AUTOMATIC


def test_search_and_filters(built, bench, qtbot):
    queue = bench.screen.queue
    bench.press(Key.Key_Return, "/")
    for text, found in (("地震", [4]), ("<b>", [4]), ("%", [])):
        queue.filters.search.setText(text)
        qtbot.waitUntil(lambda found=found: queue.model.ids == found)
        assert bench.window.focusWidget() is queue.filters.search
    queue.filters.search.clear()
    bench.press(Key.Key_Return)
    assert (bench.window.focusWidget(), len(statuses(built))) == (bench.picture, 1)
    queue.filters.status.choose(Status.UNREVIEWED)
    bench.press(Key.Key_Return)
    assert (queue.model.ids, queue.current) == ([2, 3, 4], 3)
    qtbot.waitUntil(lambda: queue.progress.text() == "2 of 4 reviewed")
    bench.screen.show_item(1)
    assert bench.text == AUTOMATIC


def test_the_list_loads_lazily(many, open_bench, qtmodeltester):
    bench = open_bench(many)
    model = bench.screen.queue.model
    assert len(model.ids) == 200
    bench.screen.show_item(300)
    qtmodeltester.check(model)
    while model.canFetchMore():
        model.fetchMore()
    assert sorted(model.ids) == list(range(1, 451))


@pytest.mark.parametrize("most_at_once", [5000, pytest.param(1, marks=pytest.mark.slow)], ids=["here", "job"])
def test_bulk_accept_has_one_undo(built, bench, monkeypatch, qtbot, most_at_once):
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    monkeypatch.setattr("gui.pairs.review_desk.MOST_PAIRS_AT_ONCE", most_at_once)
    bench.screen.more_button.menu().actions()[0].trigger()
    qtbot.waitUntil(lambda: bench.status == "Accepted", timeout=30_000)
    assert len(statuses(built)) == 4
    bench.control(Key.Key_Z)
    qtbot.waitUntil(lambda: bench.status == "Unreviewed", timeout=30_000)
    assert statuses(built) == {}


def test_name_note_flag_and_guideline(built, bench, monkeypatch):
    answers = iter(["<b>葵 & co", "要確認"])
    monkeypatch.setattr(dialogs, "ask_line", lambda *_: next(answers))
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "日付は削る")
    bench.screen.name_button.click()
    bench.press("#!")
    bench.screen.guideline_button.click()
    assert bench.screen.review_desk.remarks.text() == "⚑ <b>葵 & co · <b>葵 & co: 要確認"
    assert (annotator_name(), read_guideline(built)) == ("<b>葵 & co", "日付は削る")


def test_the_key_sheet_fits_the_window(bench):
    bench.press("?")
    sheet = bench.screen.findChild(KeySheet)
    assert sheet.isVisible()
    assert sheet.width() <= 1280
    assert sheet.height() <= 720


def test_an_audit_from_sample_to_interval(bench):
    dialog = AuditDialog(bench.window.workspace, bench.screen)
    dialog.count.setValue(3)
    dialog.draw_button.click()
    bench.screen.review_audit(dialog.report)
    bench.press(Key.Key_Return, Key.Key_Delete, Key.Key_Return)
    assert "last pair" in bench.message
    rows = AuditDialog(bench.window.workspace, bench.screen).table.content.rows
    assert rows[0] == ("0.1", 4, 3, 3, "67% (2)", "21% – 94%")


def test_references_are_written_from_blank_within_their_limits(built, bench):
    bench.screen.write_references(ReferenceTask("mine", lengths="１０、50%"))
    sample = bench.screen.queue.sample
    assert sorted(sample.ids) == [1, 2, 3, 4]
    bench.screen.show_item(1)
    assert bench.draft.compression == ""
    assert bench.picture.scene.bare
    bench.press("chi", Key.Key_Return)
    assert bench.message == "That is 3 characters over the limit."
    bench.control(Key.Key_Z)
    bench.press("ci", Key.Key_Return, "chi", Key.Key_Return)
    assert sorted(sample.find_waiting()) == [2, 3, 4]
    with built.reading() as db:
        [source] = read_sources(db, find_set(db, "mine").id)
        assert len(reference_keys(db)) == 1
    texts = ("図書館を開館した。", "青葉市は図書館を開館した。")
    assert source.references == tuple(Reference(text, annotator_name()) for text in texts)
    assert statuses(built) == {}
    bench.screen.show_item(1)
    bench.press("]")
    assert bench.text == texts[1]
    bench.screen.queue.leave_button.click()
    assert bench.text == AUTOMATIC


def test_unreadable_lengths_keep_the_dialog_open(bench):
    dialog = TaskDialog(bench.window.workspace, bench.screen)
    dialog.lengths.setText("0.5")
    dialog.accept()
    assert dialog.result() != TaskDialog.DialogCode.Accepted


def test_the_worker_gives_the_headlines_tree_and_a_longer_source(built, open_window, qtbot):
    screen = open_window(built, "pairs").show_screen("pairs", 1)
    qtbot.keyClicks(screen.editor.picture, "9")
    qtbot.keyClick(screen.editor.picture, Key.Key_Right)
    qtbot.waitUntil(lambda: screen.desk.draft.source.text.endswith("十万冊に上る。"), timeout=60_000)
    qtbot.waitUntil(lambda: screen.editor.picture.scene.headline_tree is not None, timeout=60_000)
    assert len(screen.editor.picture.scene.headline_tree.ends) > 1


def test_an_empty_project_points_to_the_corpus(project, open_window, build):
    window = open_window(project, "pairs")
    screen = window.show_screen("pairs")
    assert not screen.editor.isVisible()
    build(project)
    window.workspace.changed.emit()
    assert screen.editor.isVisible()


def test_a_space_in_a_headline_ends_a_bunsetsu(project):
    headline = "瀬戸浜市教委 給食費を無償化へ"
    assert parse_headlines(project, [headline])[headline].ends == (7, 11, 15)
