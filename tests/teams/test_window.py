import json

import pytest
from PySide6.QtCore import Qt

from core.pairs.correction import ReviewStatus
from gui.teams.agreement_dialog import AgreementDialog
from gui.teams.conflicts_dialog import ConflictsDialog
from gui.teams.export_dialog import ExportDialog, Form
from gui.teams.hand_out_dialog import HandOutDialog
from gui.widgets import dialogs
from storage.corrections.reviews import review_statuses
from storage.project import Project
from workflows.teams.merging import merge_slices


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr("gui.pairs.headline_trees.PAUSE_MILLISECONDS", 600_000)


def statuses(project):
    with project.reading() as db:
        return review_statuses(db)


def finish_jobs(qtbot, window):
    qtbot.waitUntil(lambda: not window.workspace.jobs, timeout=20_000)


def test_hand_out_work_and_merge(built, open_window, qtbot, monkeypatch, tmp_path):
    window = open_window(built, "pairs")
    screen = window.show_screen("pairs")
    screen.team.hand_out()
    dialog = screen.findChild(HandOutDialog)
    dialog.names.setText("青木、井上")
    dialog.overlap.setValue(100)
    monkeypatch.setattr(dialogs, "choose_folder", lambda *_: tmp_path / "out")
    dialog.write_button.click()
    finish_jobs(qtbot, window)
    paths = sorted((tmp_path / "out").iterdir())
    for path, key in zip(paths, (Qt.Key.Key_Return, Qt.Key.Key_Delete), strict=True):
        theirs = open_window(Project.open(path), "")
        qtbot.keyClick(theirs.focusWidget(), key)
    monkeypatch.setattr(dialogs, "choose_files", lambda *_, several: paths)
    screen.team.merge()
    qtbot.waitUntil(lambda: screen.findChild(AgreementDialog) is not None, timeout=20_000)
    report = screen.findChild(AgreementDialog)
    assert report.members.content.rows == [("井上", 30, 1), ("青木", 30, 1)]
    report.settle_button.click()
    assert len(screen.findChild(ConflictsDialog).versions) == 2
    assert not window.errors


def test_conflicts_are_settled_by_keyboard(built, team, open_window, qtbot):
    for article_id in (1, 2, 3):
        team[0].accept(article_id)
        team[1].toggle(article_id, 5)
    merge_slices(built, [each.project.path for each in team])
    screen = open_window(built, "pairs").show_screen("pairs")
    screen.team.settle_conflicts()
    dialog = screen.findChild(ConflictsDialog)
    assert [each.reviews[0].annotator for each in dialog.versions] == ["井上", "青木"]
    for key in (Qt.Key.Key_Return, Qt.Key.Key_3, Qt.Key.Key_2, Qt.Key.Key_Down, Qt.Key.Key_1):
        qtbot.keyClick(dialog, key)
    assert list(statuses(built).values()) == [
        ReviewStatus.ACCEPTED,
        ReviewStatus.CONFLICT,
        ReviewStatus.CORRECTED,
    ]
    qtbot.keyClick(dialog, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert dialog.position.text() == "2 / 2"
    qtbot.keyClick(dialog, Qt.Key.Key_Delete)
    qtbot.keyClicks(dialog, "e1")
    assert (screen.desk.pair.article_id, screen.desk.pair.review.settles) == (2, True)
    assert list(statuses(built).values()) == [
        ReviewStatus.ACCEPTED,
        ReviewStatus.CORRECTED,
        ReviewStatus.REJECTED,
    ]


def test_export_offsets_and_import_them(built, open_window, qtbot, monkeypatch, tmp_path):
    window, target = open_window(built, "pairs"), tmp_path / "out.jsonl"
    screen = window.show_screen("pairs")
    screen.team.export_button.click()
    dialog = screen.findChild(ExportDialog)
    dialog.form.choose(Form.OFFSETS)
    dialog.dev.setValue(50)
    dialog.test.setValue(50)
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: target)
    dialog.export_button.click()
    finish_jobs(qtbot, window)
    assert {json.loads(line)["split"] for line in target.read_text().splitlines()} == {"dev", "test"}
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [target])
    with qtbot.waitSignal(window.workspace.noticed, timeout=20_000) as notice:
        screen.team.import_offsets()
    assert "30 pairs taken" in notice.args[0]
