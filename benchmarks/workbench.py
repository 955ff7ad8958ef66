"""The Pairs screen, from a key press to the repainted window, with each edit on disk."""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.corpora import varied_articles
from benchmarks.timing import Timing, seconds_of
from core.pairs.correction import ReviewStatus
from recipes.data import PublicData
from storage.articles import add_articles
from storage.project import Project
from workflows.corrections.editing import find_step, replay_step
from workflows.corrections.review import Queue, decide_queue
from workflows.pairs.build import build_pairs

ARTICLES = 10_000
PAIRS_VISITED = 60
TARGET_MILLISECONDS = 50
# The keys that lead up to the one that is timed, and that one.
ACTIONS = {
    "keep or drop a bunsetsu": ("", "B"),
    "merge two bunsetsu": ("5", "A"),
    "undo": ("", "Ctrl+Z"),
    "accept and go on": ("", "Return"),
    "next pair": ("", "Down"),
}


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    folder = TemporaryDirectory()
    with folder, Project.create(Path(folder.name) / "workbench.sentei") as project:
        with project.writing() as db:
            add_articles(db, varied_articles(data, max(round(ARTICLES * scale), 60)))
        build_pairs(project)
        yield from time_keys(project, max(round(PAIRS_VISITED * min(scale, 1)), 5))
        yield from _time_bulk(project)


def time_keys(project: Project, pairs: int) -> Iterator[Timing]:
    """On the head of the queue, where the longest sentences are."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from gui.pairs.screen import PairsScreen
    from gui.theme import LIGHT, apply_theme
    from gui.workspace import Workspace

    app = QApplication.instance() or QApplication([])
    assert isinstance(app, QApplication)
    apply_theme(app, LIGHT)
    workspace = Workspace(project)
    screen = PairsScreen(workspace)
    screen.resize(1140, 670)
    screen.show()

    def press(name: str) -> None:
        combination = QKeySequence(name)[0]  # type: ignore[index]
        QTest.keyClick(screen.editor.picture, combination.key(), combination.keyboardModifiers())
        app.processEvents()

    app.processEvents()
    times: dict[str, list[float]] = {name: [] for name in ACTIONS}
    for _ in range(pairs):
        for name, (first, last) in ACTIONS.items():
            if first:
                press(first)
            times[name].append(1000 * seconds_of(lambda: press(last)))  # noqa: B023
    screen.close()
    workspace.close()
    for name, found in times.items():
        yield Timing(f"Pairs screen: {name}", median(found), "ms", target=TARGET_MILLISECONDS)
    slow = quantiles([each for found in times.values() for each in found], n=20)[-1]
    yield Timing("Pairs screen: any key, 95th percentile", slow, "ms", target=TARGET_MILLISECONDS)


def _time_bulk(project: Project) -> Iterator[Timing]:
    seconds = seconds_of(lambda: decide_queue(project, "bulk", Queue(), ReviewStatus.ACCEPTED))
    step = find_step(project, "bulk", undo=True)
    yield Timing("Bulk accept", step.size / seconds, "/s")
    yield Timing(
        "Undo of a bulk accept", step.size / seconds_of(lambda: replay_step(project, step, undo=True)), "/s"
    )
