"""What the window remembers between starts. Nothing here belongs to a project."""

from functools import partial
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

MOST_RECENT_PROJECTS = 8


def preferences() -> QSettings:
    return QSettings(str(user_config_path("sentei") / "window.ini"), QSettings.Format.IniFormat)


def recent_projects() -> list[Path]:
    names = str(preferences().value("recent", "")).splitlines()
    return [path for path in map(Path, names) if path.is_file()]


def remember_project(path: Path) -> None:
    paths = [path, *(other for other in recent_projects() if other != path)]
    preferences().setValue("recent", "\n".join(map(str, paths[:MOST_RECENT_PROJECTS])))


def remember_splitters(name: str, screen: QWidget) -> None:
    """Puts them where the user last left them, and notes each move from now on."""
    for number, splitter in enumerate(screen.findChildren(QSplitter)):
        key = f"splitters/{name}-{number}"
        if isinstance(state := preferences().value(key), QByteArray):
            splitter.restoreState(state)
        splitter.splitterMoved.connect(partial(_save_splitter, key, splitter))


def _save_splitter(key: str, splitter: QSplitter, *_: int) -> None:
    preferences().setValue(key, splitter.saveState())
