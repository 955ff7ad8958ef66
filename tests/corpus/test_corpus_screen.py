from dataclasses import asdict

from PySide6.QtCore import QDate, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from core.article import Article
from core.pairs.methods import Method
from gui.widgets import dialogs
from gui.widgets.selection import SelectionBox
from storage.articles import Facets, Selection, add_articles
from storage.jobs import JobState, add_job, set_job_state
from workflows.pairs.build import resume_build
from workflows.pairs.statistics import pair_statistics, project_threshold

PATIENCE = 120_000
NEWS = """題,中身
海鳴市が新駅を開業,海鳴市は1日、通勤客の増加に対応するため、市の北部で建設を進めてきた新駅を開業した。
<b>本文なし,
"""


def drop(screen, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    event = QDropEvent(QPointF(), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    screen.dropEvent(event)
    assert event.dropAction() is Qt.DropAction.CopyAction


def test_a_dropped_file_is_previewed_imported_and_built(open_window, project, qtbot, tmp_path):
    (tmp_path / "a.csv").write_bytes(NEWS.encode("cp932"))
    window = open_window(project, "corpus")
    screen = window.show_screen("corpus")
    assert not screen.slider.isVisible()

    drop(screen, tmp_path / "a.csv")
    dialog = screen.import_dialog
    qtbot.waitUntil(lambda: "No column was found" in dialog.problem.text(), timeout=PATIENCE)
    assert not dialog.import_button.isEnabled()
    qtbot.keyClick(dialog.fields["headline"], Qt.Key.Key_Down)
    for _ in range(2):
        qtbot.keyClick(dialog.fields["body"], Qt.Key.Key_Down)
    qtbot.waitUntil(dialog.import_button.isEnabled, timeout=PATIENCE)
    assert [row[0] for row in dialog.table.content.rows] == ["海鳴市が新駅を開業", "⚠ Skipped: Line 3"]

    dialog.import_button.click()
    qtbot.waitUntil(lambda: screen.pairs.text() == "1" and not window.workspace.jobs, timeout=PATIENCE)
    assert "Every article" in screen.build_panel.status.text()
    screen.skipped_button.click()
    assert screen.skipped_dialog.table.content.rows == [("a.csv", "3", "中身 is empty.")]
    assert not window.errors


def test_the_threshold_follows_a_drag_and_is_saved_at_its_end(open_window, sample, qtbot):
    screen = open_window(sample, "corpus").show_screen("corpus")
    slider, statistics = screen.slider, pair_statistics(sample)
    assert screen.note.isVisible()
    screen.method.setCurrentText(Method.ROOTED)

    at = QPoint(round(slider.x_of(8)), 20)
    qtbot.mousePress(slider, Qt.MouseButton.LeftButton, pos=at)
    assert screen.pairs.text() == str(statistics.pairs(Method.ROOTED, 0.8)) == str(sum(slider.bins[8:]))
    assert screen.funnel.steps[-1].left == statistics.pairs(Method.ROOTED, 0.8)
    assert project_threshold(sample) == 0.5
    qtbot.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=at)
    assert project_threshold(sample) == 0.8
    qtbot.keyClick(slider, Qt.Key.Key_Left)
    assert project_threshold(sample) == 0.7


def test_table_one_is_exported(open_window, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "table.md")
    open_window(sample, "corpus").show_screen("corpus").export_button.click()
    first = pair_statistics(sample).pairs(Method.ROOTED, 0.1)
    assert f"| rooted | Pairs | {first} |" in (tmp_path / "table.md").read_text(encoding="utf-8")


def test_a_killed_build_is_offered_for_resuming(open_window, project, monkeypatch):
    with project.writing() as db:
        add_articles(db, [Article("新駅が開業", "駅が開業した。")])
        settings = {"selection": asdict(Selection()), "rebuild": "nothing", "first_build": 1}
        set_job_state(db, add_job(db, "build", settings), JobState.RUNNING)
    window, started = open_window(project, "corpus"), []
    panel = window.show_screen("corpus").build_panel
    assert "did not finish" in panel.status.text()
    assert panel.resume_button.isVisible()

    monkeypatch.setattr(window.workspace, "start_job", lambda _, *call: started.append(call))
    monkeypatch.setattr(panel, "_follow", lambda job: None)
    panel.resume_button.click()
    assert [(function, job.settings) for function, _, job in started] == [(resume_build, settings)]


def test_a_selection_outlasts_new_articles(themed_app, qtbot):
    box = SelectionBox()
    qtbot.addWidget(box)
    box.show_facets(Facets((), (), "", ""))
    assert not box.has_choices
    box.show_facets(Facets(("甲",), ("社会", "経済"), "2004", "2005-06-30"))
    assert box.selection() == Selection()

    with qtbot.waitSignal(box.changed):
        box.since.setDate(QDate(2005, 1, 1))
    box.section.setCurrentText("経済")
    box.show_facets(Facets(("乙", "甲"), ("国際", "社会", "経済"), "1999-01-01", "2010-01-01"))
    assert box.selection() == Selection(since="2005-01-01", section="経済")
