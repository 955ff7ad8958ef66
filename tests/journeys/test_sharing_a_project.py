"""Two windows, a window and a command, and a project that has lost its models or its disk."""

import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFileDialog

from gui.pairs.annotator import remember_annotator
from gui.preferences import preferences
from gui.widgets import dialogs
from storage.corrections.reviews import review_statuses
from storage.project import Project
from workflows.jobs import list_jobs
from workflows.pairs.statistics import pair_statistics

pytestmark = pytest.mark.usefixtures("without_the_worker")


def decide(qtbot, screen, key):
    article_id = screen.queue.current
    qtbot.keyClick(screen.editor.picture, key)
    return article_id


def statuses(project):
    with project.reading() as db:
        return review_statuses(db)


def test_two_windows_keep_each_others_work(open_window, sample, qtbot):
    remember_annotator("佐藤")
    first, second = (open_window(Project.open(sample.path), "pairs") for _ in range(2))
    one, other = first.show_screen("pairs"), second.show_screen("pairs")
    other.queue.step(10)
    expected = {}
    for _ in range(3):
        expected[decide(qtbot, one, Qt.Key.Key_Return)] = "accepted"
        expected[decide(qtbot, other, Qt.Key.Key_Delete)] = "rejected"
    first.close()
    expected[decide(qtbot, other, Qt.Key.Key_Delete)] = "rejected"
    second.close()
    assert statuses(sample) == expected and len(expected) == 7 and not first.errors
    sample.close()
    assert list(sample.path.parent.glob("sample.*")) == [sample.path]


def test_decisions_made_while_a_command_rebuilds_all_stand(open_window, sample, qtbot, terminal):
    window = open_window(sample, "pairs")
    screen, expected = window.show_screen("pairs"), {}
    command = terminal.start("build", sample.path, "--rebuild", "--jobs", "1")
    qtbot.waitUntil(lambda: bool(list_jobs(sample)) or command.poll() is not None, timeout=120_000)
    while len(expected) < 50 and (len(expected) < 3 or command.poll() is None):
        expected[decide(qtbot, screen, Qt.Key.Key_Delete)] = "rejected"
        qtbot.wait(50)
    code, _, err = terminal.finish(command)
    assert code == 0 and "Analysed 129" in err, err
    assert statuses(sample) == expected and pair_statistics(sample).built == 129 and not window.errors


def test_a_copy_without_its_models_works_with_the_shipped_ones(open_window, sample, sentei, tmp_path):
    assert sentei("train", sample.path, "--system", "tree-base", "--name", "自前").code == 0
    assert sentei("models", "default", sample.path, "自前").code == 0
    sample.close()
    path = shutil.copy(sample.path, tmp_path / "複製.sentei")

    refused = sentei("compress", "--project", path, "--system", "自前", stdin="駅が開業した。")
    assert refused.code == 1 and "missing" in refused.err
    ran = sentei("compress", "--project", path, stdin="駅が開業した。")
    assert ran.out == "駅が開業した。\n" and "自前" in ran.err

    window = open_window(Project.open(path), "train")
    assert "missing" in window.show_screen("train").models.entries[0].status.lower()
    menu = window.show_screen("compare").systems
    assert menu.chosen[0].name == "sentei" and "自前 (missing)" in [
        each.text() for each in menu.menu().actions()
    ]
    assert not window.errors


def test_a_full_disk_is_named_and_the_decision_is_not_shown_as_made(open_window, sample, qtbot, monkeypatch):
    def fill_up(*_):
        with sample.writing() as db:
            db.exec_driver_sql("PRAGMA max_page_count = 1").close()
            db.exec_driver_sql("CREATE TABLE filler AS SELECT zeroblob(10000000)")

    window = open_window(sample, "pairs")
    screen = window.show_screen("pairs")
    with monkeypatch.context() as patch:
        patch.setattr("workflows.corrections.editing._save", lambda *_, **__: fill_up())
        article_id = decide(qtbot, screen, Qt.Key.Key_Return)
    assert "disk is full" in " ".join([*window.errors, screen.editor.message.text()])
    assert screen.queue.current == article_id and not statuses(sample)


@pytest.mark.parametrize("damage", ["no project", "cut short"])
def test_an_unusable_project_is_refused_by_commands_and_untouched(sample, sentei, tmp_path, damage):
    sample.close()
    before = sample.path.read_bytes()[:20_000] if damage == "cut short" else "見出し,本文\n".encode() * 50
    sample.path.write_bytes(before)
    (tmp_path / "a.csv").write_text("見出し,本文\n新駅が開業,駅が開業した。\n", encoding="utf-8")
    for command, *rest in (
        ["import", tmp_path / "a.csv"],
        ["build"],
        ["train"],
        ["export", "pairs", tmp_path / "b.csv"],
    ):
        ran = sentei(command, sample.path, *rest)
        assert ran.code == 1 and ran.err.count("\n") == 1
        assert ("damaged" if damage == "cut short" else "not a Sentei project") in ran.err
    assert sample.path.read_bytes() == before


def test_a_file_dialog_on_the_projects_folder_does_not_cut_the_window_off(
    open_window, sample, qtbot, terminal
):
    window = open_window(sample, "pairs")
    screen = window.show_screen("pairs")
    expected = {decide(qtbot, screen, Qt.Key.Key_Return): "accepted"}
    preferences().setValue("folder", str(sample.path.parent))

    def read_and_cancel():
        dialog = window.findChild(QFileDialog)
        try:
            statuses(sample)
            for file in sample.path.parent.iterdir():
                file.read_bytes()
        finally:
            dialog.reject()

    QTimer.singleShot(300, read_and_cancel)
    assert dialogs.choose_files(window, "Import", {"CSV": "csv"}) == []
    assert window.findChild(QFileDialog) is None
    assert terminal.run("dictionary", "add", sample.path, "北浜みらい館")[0] == 0
    expected[decide(qtbot, screen, Qt.Key.Key_Return)] = "accepted"
    terminal.run("export", sample.path, "pairs", sample.path.with_name("out.jsonl"), "--reviewed")
    assert (
        len(sample.path.with_name("out.jsonl").read_bytes().splitlines()) == 2
        and statuses(sample) == expected
    )


def test_the_project_is_refused_as_an_input_file(sample, sentei):
    ran = sentei("dictionary", "import", sample.path, "words", sample.path)
    assert ran.code == 1 and "is a Sentei project" in ran.err
