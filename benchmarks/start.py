"""How long the command line and the window take to start."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import MAIN, Timing, seconds_of
from gui.window import PAGES
from recipes.data import PublicData
from workflows.sample import create_sample

REPEATS = 3
_FIRST_PAINT = """
import os, pathlib, sys
from PySide6.QtWidgets import QApplication
from gui.theme import LIGHT, apply_theme
from gui.window import Window
from storage.project import Project
app = QApplication([])
apply_theme(app, LIGHT)
window = Window(Project.open(pathlib.Path(sys.argv[1])), sys.argv[2])
window.show()
window.grab()
os._exit(0)
"""


def seconds_to_open(project: Path, screen: str) -> float:
    """From starting Python to the first paint."""
    return _seconds_to_run("-c", _FIRST_PAINT, str(project), screen)


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    yield Timing("`sentei --help`", _seconds_to_run(str(MAIN), "--help"), "s", target=0.3)
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.sentei")
        create_sample(sample)
        slowest, screen = max((seconds_to_open(sample, page.name), page.title) for page in PAGES)
        yield Timing(f"Window ready on the sample, slowest screen ({screen})", slowest, "s", target=1.5)


def _seconds_to_run(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": home}
        command = [sys.executable, *arguments]
        return seconds_of(
            lambda: subprocess.run(
                command, cwd=MAIN.parent, env=environment, stdout=subprocess.DEVNULL, check=True
            ),
            REPEATS,
        )
