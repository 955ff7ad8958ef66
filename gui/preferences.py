"""What the window remembers between starts. Nothing here belongs to a project."""

from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings

MOST_RECENT_PROJECTS = 8


def preferences() -> QSettings:
    return QSettings(str(user_config_path("sentei") / "window.ini"), QSettings.Format.IniFormat)


def recent_projects() -> list[Path]:
    names = str(preferences().value("recent", "")).splitlines()
    return [path for path in map(Path, names) if path.is_file()]


def remember_project(path: Path) -> None:
    paths = [path, *(other for other in recent_projects() if other != path)]
    preferences().setValue("recent", "\n".join(map(str, paths[:MOST_RECENT_PROJECTS])))
