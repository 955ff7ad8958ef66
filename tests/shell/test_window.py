import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QListWidget, QMessageBox, QPushButton, QRadioButton, QSplitter

from core.i18n import language
from gui import start
from gui.preferences import preferences, recent_projects
from gui.theme import DARK, LIGHT, apply_theme
from gui.translation import translate_qt
from gui.widgets import dialogs
from gui.window import Window
from storage.project import Project
from workflows.pairs.statistics import project_threshold, set_threshold


@pytest.fixture(autouse=True)
def without_the_worker(monkeypatch):
    monkeypatch.setattr("gui.background.Worker.submit", lambda *_: None)


@pytest.fixture
def theme(themed_app):
    yield lambda colours: apply_theme(themed_app, colours)
    apply_theme(themed_app, LIGHT)


@pytest.fixture
def started(themed_app, qtbot, monkeypatch):
    """The window as `sentei open` leaves it, with real error dialogs."""
    windows = []
    monkeypatch.setattr(start, "QApplication", lambda _: themed_app)
    monkeypatch.setattr(start, "follow_system_theme", lambda _: None)
    monkeypatch.setattr(start, "Window", lambda *given: windows.append(Window(*given)) or windows[-1])
    monkeypatch.setattr(type(themed_app), "exec", lambda _: 0)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    preferences().setValue("language", "en")

    def start_on(path=None):
        start.start(path)
        qtbot.addWidget(windows[-1])
        return windows[-1]

    return start_on


def messages(window):
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]


def choose(window, text):
    menus = (menu.menu() for menu in window.menuBar().actions())
    next(action for menu in menus for action in menu.actions() if action.text() == text).trigger()


def colours_in(pixmap):
    image = pixmap.toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


def test_the_language_is_switched_in_place_and_remembered(open_window, sample):
    window = open_window(sample, "studies")
    choose(window, "日本語")
    assert window.menuBar().actions()[0].text().startswith("プロジェクト")
    assert window.show_screen("studies").title.text() == "人手評価"
    assert preferences().value("language") == "ja"
    choose(window, "English")
    assert window.show_screen("studies").title.text() == "Studies" and not window.errors
    translate_qt()


def test_declining_to_stop_a_job_leaves_the_language_alone(open_window, sample, monkeypatch):
    window = open_window(sample, "corpus")
    monkeypatch.setattr(dialogs, "confirm", lambda *_: False)
    with monkeypatch.context() as patch:
        patch.setattr(window.workspace, "jobs", ["running"])
        choose(window, "日本語")
    assert language() == "en" and preferences().value("language") is None


def test_projects_are_switched_and_a_refused_one_changes_nothing(
    open_window, sample, tmp_path, monkeypatch, qtbot
):
    window, new = open_window(sample, "pairs"), tmp_path / "新しい news.sentei"
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: new)
    choose(window, "New…")
    assert window.windowTitle() == "新しい news – Sentei" and recent_projects() == [new, sample.path]
    assert not list(tmp_path.glob("sample.sentei-*"))

    (tmp_path / "notes.sentei").write_text("メモ" * 100, encoding="utf-8")
    window.open_project(tmp_path / "notes.sentei")
    assert "not a Sentei project" in window.errors[0] and window.workspace.project.path == new
    window.open_project(sample.path)
    qtbot.waitUntil(lambda: window.show_screen("corpus").articles.text() == "129")


def test_size_screen_and_splitters_are_remembered(open_window, sample):
    def splitter_of(window):
        page = window.show_screen("studies").page
        page.tabs.setCurrentWidget(page.items_tab)
        return page.findChild(QSplitter)

    window = open_window(sample, "corpus")
    splitter = splitter_of(window)
    # The off-screen display is 800 pixels square, and Qt keeps a restored window within it.
    window.resize(QSize(790, 700).expandedTo(window.minimumSizeHint()))
    splitter.moveSplitter(200, 1)
    height, state = window.height(), splitter.saveState()
    window.close()

    again = open_window(Project.open(sample.path), "")
    assert again.findChild(QListWidget, "sidebar").currentItem().text() == "Studies"
    assert again.height() == height != 720
    assert splitter_of(again).saveState() == state


def test_icons_follow_a_live_theme_switch(open_window, sample, theme):
    window = open_window(sample, "pairs")
    pictures = [window.findChild(QListWidget, "sidebar").item(0).icon()]
    pictures += [each.icon() for each in window.findChildren(QPushButton) if not each.icon().isNull()]
    before = [colours_in(each.pixmap(48)) for each in pictures]
    theme(DARK)
    after = [colours_in(each.pixmap(48)) for each in pictures]
    assert (before[0], after[0]) == ({LIGHT.accent}, {DARK.accent}) and len(pictures) > 8
    assert all(old and new and not old & new for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_check_boxes_and_radio_buttons_stand_out(colours, theme, qtbot):
    theme(colours)
    for box in (QCheckBox(), QRadioButton()):
        qtbot.addWidget(box)
        ground = QColor(colours.surface).lightness()
        assert max(abs(QColor(each).lightness() - ground) for each in colours_in(box.grab())) > 100
        box.setChecked(True)
        assert colours.accent in colours_in(box.grab())


def test_a_fault_gives_one_dialog_and_a_log(started, sample):
    window = started(sample.path)
    faulty = QPushButton(window)
    faulty.clicked.connect(lambda: 1 / 0)
    faulty.click()
    faulty.click()
    (message,) = messages(window)
    assert "Traceback" in Path(message.rpartition(" are in ")[2].removesuffix(".")).read_text(
        encoding="utf-8"
    )
    assert "ZeroDivisionError" in message and window.isVisible()


def test_a_fault_in_the_remembered_screen_does_not_stop_the_start(started, sample, monkeypatch):
    monkeypatch.setattr("gui.corpus.screen.CorpusScreen.__init__", lambda *_: 1 / 0)
    window = started(sample.path)
    assert "ZeroDivisionError" in messages(window)[0]
    assert window.show_screen("studies").isVisible()


def test_the_last_project_opens_again_or_else_the_sample_with_the_reason(started, sample, tmp_path):
    path = shutil.copy(sample.path, tmp_path / "mine.sentei")
    window = started(path)
    set_threshold(window.workspace.project, 0.7)
    window.close()
    window = started()
    assert project_threshold(window.workspace.project) == 0.7
    window.close()
    path.write_bytes(b"damaged" * 1000)
    window = started()
    assert "Sample" in window.windowTitle() and "not a Sentei project" in messages(window)[0]
