"""The menu bar."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMessageBox

from core.i18n import LANGUAGES, language, tr
from gui.preferences import recent_projects
from gui.widgets import dialogs
from gui.widgets.basics import without_shortcut
from resources import RESOURCES

if TYPE_CHECKING:
    from gui.window import Page, Window


def fill_menus(window: "Window", pages: Sequence["Page"]) -> None:
    bar = window.menuBar()
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    bar.clear()

    project = bar.addMenu(tr("&Project"))
    _add(project, tr("New…"), partial(_new_project, window), "Ctrl+N")
    _add(project, tr("Open…"), partial(_open_project, window), "Ctrl+O")
    recent = project.addMenu(tr("Open recent"))
    for path in recent_projects():
        _add(recent, without_shortcut(str(path)), partial(window.open_project, path))
    recent.setEnabled(not recent.isEmpty())
    _add(project, tr("Open the sample"), partial(_open_sample, window))
    project.addSeparator()
    _add(project, tr("Quit"), window.close, "Ctrl+Q")

    view = bar.addMenu(tr("&View"))
    for number, page in enumerate(pages, start=1):
        _add(view, tr(page.title), partial(window.show_screen, page.name), f"Ctrl+{number}")
    view.addSeparator()
    for code, name in LANGUAGES.items():
        choice = _add(view, name, partial(window.switch_language, code))
        choice.setCheckable(True)
        choice.setChecked(code == language())

    _add(bar.addMenu(tr("&Help")), tr("About Sentei"), partial(_about, window))


def _add(menu: QMenu, text: str, act: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(keys)
    action.triggered.connect(lambda: act())
    return action


def _project_files() -> dialogs.FileKinds:
    return {tr("Sentei project"): "sentei"}


def _new_project(window: "Window") -> None:
    if path := dialogs.choose_target(window, tr("New project"), "news", _project_files()):
        window.open_project(path, "corpus")


def _open_project(window: "Window") -> None:
    for path in dialogs.choose_files(window, tr("Open a project"), _project_files()):
        window.open_project(path)


def _open_sample(window: "Window") -> None:
    from workflows.sample import sample_project

    if path := window.workspace.attempt(sample_project):
        window.open_project(path)


def _about(window: "Window") -> None:
    text = tr(
        "Sentei {version}: Japanese sentence compression.\n\nThe shipped models were made from Japanese "
        "Wikinews, the Wikipedia Annotated Corpus, the KNB Corpus and Japanese WordNet. "
        "Credits and licences are in {folder}.",
        version=version("sentei"),
        folder=RESOURCES / "licences",
    )
    QMessageBox.about(window, tr("About Sentei"), text)
