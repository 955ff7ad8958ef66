"""The main window: a sidebar in the order of the work, and one screen at a time."""

import importlib
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMainWindow, QMessageBox, QStackedWidget

from core.i18n import set_language, tr, translatable
from gui.background import Job
from gui.menus import fill_menus
from gui.preferences import preferences, remember_project, remember_splitters
from gui.screen import Screen
from gui.theme import icon
from gui.translation import translate_qt
from gui.widgets import dialogs
from gui.widgets.basics import panel, row
from gui.widgets.job_bar import JobBar
from gui.workspace import Workspace
from storage.project import Project
from workflows.calls import Failed, failure_of
from workflows.log import log_fault
from workflows.teams.assignment import assigned_annotator

NOTICE_MILLISECONDS = 8000


@dataclass(frozen=True)
class Page:
    """The screen `gui.NAME.screen.NameScreen`, imported when first shown so that the window opens quickly."""

    name: str
    title: str
    icon: str


PAGES = (
    Page("corpus", translatable("Corpus"), "newspaper-variant-outline"),
    Page("pairs", translatable("Pairs"), "file-tree-outline"),
    Page("train", translatable("Train"), "chart-line"),
    Page("compare", translatable("Compare"), "content-cut"),
    Page("summaries", translatable("Summaries"), "text-short"),
    Page("studies", translatable("Studies"), "account-group-outline"),
)


class Window(QMainWindow):
    def __init__(self, project: Project, first_screen: str = "") -> None:
        super().__init__()
        self.resize(1280, 720)
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._show_project(project, first_screen or str(preferences().value("screen", PAGES[0].name)))

    def show_screen(self, name: str, item: object = None) -> Screen:
        if name not in self._screens:
            module = importlib.import_module(f"gui.{name}.screen")
            self._screens[name] = getattr(module, f"{name.capitalize()}Screen")(self.workspace)
            self._stack.addWidget(self._screens[name])
            remember_splitters(name, self._screens[name])
        screen = self._screens[name]
        self._stack.setCurrentWidget(screen)
        self._sidebar.blockSignals(True)
        self._sidebar.setCurrentRow([page.name for page in PAGES].index(name))
        self._sidebar.blockSignals(False)
        screen.setFocus()
        if item is not None:
            screen.show_item(item)
        return screen

    def open_project(self, path: Path, screen: str = "") -> None:
        """Creates the project if there is none at `path`."""
        if project := self._leave_for(path):
            self._show_project(project, screen or self._current_name)

    def switch_language(self, code: str) -> None:
        if project := self._leave_for(self.workspace.project.path):
            preferences().setValue("language", code)
            set_language(code)
            translate_qt()
            self._show_project(project, self._current_name)
        else:
            fill_menus(self, PAGES)

    def show_failure(self, failure: Failed) -> None:
        # A fault in painting, or a full disk, comes again with every event.
        if any(failure.message in box.text() for box in self.findChildren(QMessageBox) if box.isVisible()):
            return
        message = failure.message
        if failure.traceback:
            message = tr(
                "Sentei met an unexpected error. Your saved work is safe.\n\n"
                "{error}\n\nThe details are in {log}.",
                error=failure.message,
                log=log_fault(failure.traceback),
            )
        dialogs.show_error(self, message, failure.traceback)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
            return
        preferences().setValue("geometry", self.saveGeometry())
        preferences().setValue("screen", self._current_name)
        self.workspace.close()

    @property
    def _current_name(self) -> str:
        return PAGES[self._sidebar.currentRow()].name

    def _show_project(self, project: Project, screen: str) -> None:
        self.workspace = Workspace(project)
        self.workspace.failed.connect(self.show_failure)
        self.workspace.noticed.connect(self._show_notice)
        self.workspace.job_started.connect(self._show_job)
        self.workspace.screen_requested.connect(self.show_screen)
        self.workspace.isolation_requested.connect(self._isolate)
        self._screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self._sidebar = self._make_sidebar()
        layout = row(self._sidebar, self._stack)
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.setWindowTitle(f"{project.name} – Sentei")
        for bar in self.statusBar().findChildren(JobBar):
            bar.deleteLater()
        fill_menus(self, PAGES)
        remember_project(project.path)
        try:
            screen = "pairs" if assigned_annotator(project) else screen
            self.show_screen(screen if any(page.name == screen for page in PAGES) else PAGES[0].name)
        except Exception as error:
            # The screen is remembered, so a fault in it would otherwise stop every start.
            self.show_failure(failure_of(error))

    def _leave_for(self, path: Path) -> Project | None:
        """Closes the current project, but only once the next one is open."""
        project = self.workspace.attempt(Project.open_or_create, path) if self._may_leave() else None
        if project:
            self.workspace.close()
        return project

    def _make_sidebar(self) -> QListWidget:
        sidebar = QListWidget()
        sidebar.setObjectName("sidebar")
        sidebar.setIconSize(QSize(20, 20))
        sidebar.setAccessibleName(tr("Screens"))
        sidebar.setFixedWidth(140)
        for page in PAGES:
            item = QListWidgetItem(icon(page.icon, "accent"), tr(page.title), sidebar)
            item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))
        sidebar.currentRowChanged.connect(self._show_page)
        return sidebar

    def _show_page(self, number: int) -> None:
        self.show_screen(PAGES[number].name)

    def _show_notice(self, text: str) -> None:
        self.statusBar().showMessage(text, NOTICE_MILLISECONDS)

    def _show_job(self, job: Job) -> None:
        self.statusBar().addPermanentWidget(JobBar(job))

    def _isolate(self, isolated: bool) -> None:
        for part in (self._sidebar, self.menuBar(), self.statusBar()):
            part.setVisible(not isolated)
        self.menuBar().setEnabled(not isolated)

    def _may_leave(self) -> bool:
        if not all(screen.may_close() for screen in self._screens.values()):
            return False
        question = tr("A job is still running. Stop it? What it has done so far is kept.")
        return not self.workspace.jobs or dialogs.confirm(self, question, tr("Stop the job"))
