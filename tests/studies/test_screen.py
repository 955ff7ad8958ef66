import json
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from core.errors import SenteiError
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Draft, Plan, Protocol
from core.evaluate.studies.study import Channel
from core.progress import SILENT
from gui.studies import rater_mode
from gui.widgets import dialogs
from gui.workspace import Workspace
from workflows.calls import Succeeded
from workflows.studies.handing_out import HandOut, hand_out

Key = Qt.Key


@pytest.fixture
def screen_of(open_window):
    return lambda project: open_window(project, "studies").show_screen("studies")


@pytest.fixture
def jobs_in_process(monkeypatch):
    """Starting a child for each job would take most of these tests' time."""

    def signal(value):
        return SimpleNamespace(connect=lambda receiver: getattr(receiver, "emit", receiver)(value))

    def start_job(workspace, title, function, *args, **kwargs):
        result = workspace.write(function, *args, **kwargs, progress=SILENT)
        return SimpleNamespace(succeeded=signal(result), ended=signal(Succeeded(result)))

    monkeypatch.setattr(Workspace, "start_job", start_job)


def press(qtbot, *keys):
    for key in keys:
        (qtbot.keyClicks if isinstance(key, str) else qtbot.keyClick)(QApplication.focusWidget(), key)


def sit_down(qtbot, screen, name="sato"):
    screen.page.rate_button.click()
    press(qtbot, name, Key.Key_Tab, Key.Key_Space, Key.Key_Return)
    return screen.rater_mode.page


def visible_text(screen):
    widgets = [*screen.window().findChildren(QLabel), *screen.window().findChildren(QAbstractButton)]
    return " ".join(each.text() for each in widgets if each.isVisible())


def rate_task(qtbot, bench, view):
    scores = [score for text in view.sitting.tasks[view.number].texts for score in bench.scores_for(text)]
    assert len(scores) == 6
    press(qtbot, "".join(map(str, scores)), Key.Key_Return)


def test_rating_by_keyboard_alone_leads_to_table_3_and_a_csv(qtbot, bench, screen_of, monkeypatch):
    study = bench.create()
    screen = screen_of(bench.project)
    view = sit_down(qtbot, screen)
    for _ in study.assignments[0].tasks:
        screen.workspace.changed.emit()
        assert not any(name in visible_text(screen) for name in (*study.systems, "Reference", "Studies"))
        assert not screen.window().menuBar().isVisible()
        rate_task(qtbot, bench, view)
    assert "Thank you" in visible_text(screen) and "leninit" not in visible_text(screen)
    press(qtbot, Key.Key_Space)
    assert screen.window().menuBar().isVisible()
    means = [[cell[:4] for cell in row[1:3]] for row in screen.page.results_tab.tables[0].content.rows]
    assert means == [["5.00", "4.00"], ["4.00", "3.00"], ["2.00", "1.00"]]
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: bench.folder / "window.csv")
    with qtbot.waitSignal(screen.workspace.noticed, timeout=60_000):
        screen.page.export_ratings()
    assert bench.read(bench.folder / "window.csv") == bench.check_export(12)


def test_each_score_is_on_disk_at_once_and_a_rater_resumes_by_name(qtbot, bench, screen_of):
    study = bench.create()
    screen = screen_of(bench.project)
    rate_task(qtbot, bench, sit_down(qtbot, screen))
    press(qtbot, "432", Key.Key_Return)
    assert bench.reload(study).answers[1].scores == (4, 3, 2, None, None, None)
    press(qtbot, Key.Key_Escape, Key.Key_Space)
    assert sit_down(qtbot, screen, "other").number == 0
    screen.rater_mode.welcome()
    screen.rater_mode.page.name.setText(" ＳＡＴＯ")
    press(qtbot, Key.Key_Return)
    assert (screen.rater_mode.page.number, screen.rater_mode.page.cell) == (1, 3)


def test_a_score_that_could_not_be_saved_is_not_shown(qtbot, bench, screen_of, monkeypatch):
    def refuse(*_):
        raise SenteiError("The disk is full")

    monkeypatch.setattr(rater_mode, "save_answer", refuse)
    bench.create()
    screen = screen_of(bench.project)
    view = sit_down(qtbot, screen)
    view.scales[0].buttons[4].click()
    assert (view.cell, view.scales[0].buttons[4].isChecked()) == (0, False)
    assert screen.window().errors == ["The disk is full"]


def test_an_input_method_full_width_digits_and_the_keypad_give_the_score(qtbot, bench, screen_of):
    bench.create()
    view = sit_down(qtbot, screen_of(bench.project))
    committed = QInputMethodEvent()
    committed.setCommitString("３")
    plain, keypad = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier
    QApplication.sendEvent(view, committed)
    for key, modifiers, text in (
        (0, plain, "２"),
        (Key.Key_5, keypad, "5"),
        (Key.Key_End, keypad, ""),
        (Key.Key_4, plain, "う"),
    ):
        QApplication.sendEvent(view, QKeyEvent(QEvent.Type.KeyPress, key, modifiers, text))
    press(qtbot, "09x")
    assert view.answer.scores == (3, 2, 5, 1, 4, None)
    assert not view.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    press(qtbot, Key.Key_Backspace, "221", Key.Key_Enter, Key.Key_Backspace)
    assert view.answer.scores == (3, 2, 5, 1, 2, 2)


def test_nobody_starts_without_a_name_and_the_screening_answers(qtbot, bench, screen_of):
    study = bench.create()
    screen = screen_of(bench.project)
    screen.page.rate_button.click()
    press(qtbot, Key.Key_Return, "sato", Key.Key_Return)
    assert screen.rater_mode.page.problem.isVisible()
    assert not bench.reload(study).raters


def test_markup_is_shown_as_typed_and_a_rater_is_excluded_and_counted_again(bench, screen_of):
    study = bench.rate(bench.create(bench.items(4, "<b>&")), "<i>甲</i>", lambda text: (5, 5))
    page = screen_of(bench.project).page
    page.tabs.setCurrentWidget(page.items_tab)
    page.items_tab.table.selectRow(3)
    labels = page.items_tab.detail.findChildren(QLabel)
    assert study.items[page.items_tab.table.content.rows[3][0] - 1].source in [each.text() for each in labels]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    assert page.raters_tab.table.content.rows[0][1] == "<i>甲</i>"
    assert "1 doubtful" in page.tabs.tabText(2)
    page.raters_tab.reason.setText("asleep")
    page.raters_tab.toggle.click()
    assert "R001 (asleep)" in page.method.toPlainText() and not page.results_tab.tables
    page.raters_tab.toggle.click()
    assert page.results_tab.tables


def test_a_draft_of_summaries_becomes_a_yes_or_no_study(qtbot, project, screen_of):
    screen = screen_of(project)
    assert "No studies yet" in visible_text(screen)
    items = [Item("記事の本文。" * 60, tuple(Output("paper", f"候補{n}", n) for n in (1, 2)))]
    screen.workspace.screen_requested.emit(
        "studies", Draft(Plan("titles", Protocol.TITLES, practice_items=0), items)
    )
    wizard = screen.wizard
    wizard.questions.add_criterion()
    wizard.questions.dialog.name.setText("簡潔さ")
    wizard.questions.dialog.accept()
    wizard.steps.setCurrentWidget(wizard.raters)
    wizard.raters.raters_per_item.setValue(1)
    wizard.raters.checks.setChecked(False)
    assert [each.text() for each in wizard.raters.expected.figures[:2]] == ["1", "1"]
    with qtbot.waitSignal(wizard.created, timeout=60_000):
        wizard.create_button.click()
    qtbot.waitUntil(lambda: not screen.workspace.jobs)
    screen.window().activateWindow()
    qtbot.waitUntil(screen.window().isActiveWindow)
    sit_down(qtbot, screen)
    press(qtbot, "y04113", Key.Key_Return, Key.Key_Space)
    assert screen.page.results.study.answers[0].scores == (1, 0, 4, 1, 1, 3)
    assert [row[2] for row in screen.page.results_tab.tables[1].content.rows] == [
        "2/2 (100.0%)",
        "1/2 (50.0%)",
    ]


def test_the_wizard_draws_from_the_sample(sample, screen_of, jobs_in_process):
    screen = screen_of(sample)
    screen.open_wizard()
    step = screen.wizard.items
    assert step.sampling.reference_set == "sample-test"
    assert set(step.sampling.systems) == {"reference", "leninit", "tree-base"}
    for line in map(step.systems.item, range(1, step.systems.count())):
        line.setCheckState(Qt.CheckState.Checked if line.text() == "tail" else Qt.CheckState.Unchecked)
    step.count.setValue(3)
    screen.wizard.create_button.click()
    study = screen.page.results.study
    assert (study.plan.name, study.systems, len(study.items)) == ("Study 2", ("reference", "tail"), 3)


def test_handing_out_says_what_leaves_and_writes_the_files(bench, screen_of, jobs_in_process, monkeypatch):
    bench.create()
    page = screen_of(bench.project).page
    page.hand_out()
    assert "4 sources" in visible_text(page.dialog)
    page.dialog.raters.setValue(2)
    monkeypatch.setattr(dialogs, "choose_folder", lambda *_: bench.folder)
    page.dialog.write_button.click()
    assert len(list(bench.folder.glob("rating-*.html"))) == 2
    assert "not handed out: 1" in visible_text(page)


def test_collecting_asks_for_unknown_columns_and_offers_to_settle_conflicts(
    bench, screen_of, jobs_in_process, monkeypatch
):
    study = bench.create(checks=False)
    task = bench.read(hand_out(bench.project, study.id, bench.folder, HandOut(Channel.CROWD)).files[0])[0][
        "task"
    ]
    (results := bench.folder / "results.json").write_text(
        json.dumps([{"task": task, "who": "w", "q1": n} for n in (4, 2)])
    )
    monkeypatch.setattr(dialogs, "choose_files", lambda *_, **__: [results])
    page = screen_of(bench.project).page
    page.collect()
    assert page.dialog.columns["task"].currentText() == "task"
    page.dialog.columns["rater"].setCurrentText("who")
    page.dialog.columns["output1_readability"].setCurrentText("q1")
    page.dialog.read_button.click()
    assert "gave 4 and 2" in page.dialog.details.toPlainText()
    page.dialog.replace_button.click()
    assert page.results.study.answers[0].scores[0] == 2
