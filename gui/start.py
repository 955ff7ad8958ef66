"""Starts the application."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from core.errors import SenteiError
from core.i18n import set_language
from gui.preferences import preferences, recent_projects
from gui.theme import follow_system_theme, icon
from gui.translation import translate_qt
from gui.window import Window
from storage.project import Project
from workflows.calls import failure_of


def start(path: Path | None) -> int:
    # Python would hold Ctrl+C back until the next event, and then report it as a fault.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = QApplication(["Sentei"])
    set_language(str(preferences().value("language", QLocale.system().uiLanguages()[0])))
    translate_qt()
    follow_system_theme(app)
    app.setWindowIcon(icon("content-cut", "accent"))
    window = Window(Project.open(path)) if path else _window_on_last_project()

    def show_fault(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        window.show_failure(failure_of(error))

    sys.excepthook = show_fault
    window.show()
    return app.exec()


def _window_on_last_project() -> Window:
    refusal = None
    for path in recent_projects()[:1]:
        try:
            return Window(Project.open(path))
        except SenteiError as error:
            refusal = failure_of(error)

    from workflows.sample import sample_project

    window = Window(Project.open(sample_project()), "pairs")
    if refusal:
        window.show_failure(refusal)
    return window
