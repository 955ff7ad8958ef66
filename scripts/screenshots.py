"""Remakes the manual's images from the sample: python -m scripts.screenshots"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from core.i18n import speaking, tr
from gui.pairs.annotator import remember_annotator
from gui.pairs.headline_trees import PAUSE_MILLISECONDS
from gui.theme import LIGHT, apply_theme
from gui.window import Window
from storage.project import Project
from workflows.sample import ARTICLES, create_sample, read_rows, source_of

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Numbered from 1, as in the sample project.
PAIR_ARTICLE = 2
COMPARED_ARTICLE = 1


@contextmanager
def new_users_window(language: str) -> Iterator[Window]:
    with (
        TemporaryDirectory() as folder,
        patch("gui.preferences.user_config_path", return_value=Path(folder)),
        speaking(language),
    ):
        path = Path(folder) / "sample.sentei"
        create_sample(path)
        remember_annotator(tr("Annotator"))
        window = Window(Project.open(path), "pairs")
        window.show()
        try:
            yield window
        finally:
            window.close()


def save_when_answered(window: Window, name: str) -> None:
    """A screen asks the worker after a pause, and an answer may lead to another question."""
    busy_at = time.monotonic()
    while time.monotonic() - busy_at < 5 * PAUSE_MILLISECONDS / 1000:
        QApplication.processEvents()
        time.sleep(0.02)
        if not window.workspace.worker.is_idle:
            busy_at = time.monotonic()
    window.grab().save(str(IMAGES / name))


def begin_rating(window: Window) -> None:
    studies = window.show_screen("studies")
    studies.page.rate_button.click()
    consent = studies.rater_mode.page
    consent.name.setText("rater")
    consent.questions[0].button(1).click()
    consent.agreed.emit()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    apply_theme(QApplication([]), LIGHT)
    with new_users_window("ja") as window:
        window.show_screen("pairs", PAIR_ARTICLE)
        save_when_answered(window, "pairs.ja.png")
    with new_users_window("en") as window:
        window.show_screen("pairs", PAIR_ARTICLE)
        save_when_answered(window, "pairs.png")
        window.show_screen("compare", source_of(read_rows(ARTICLES)[COMPARED_ARTICLE - 1]))
        save_when_answered(window, "compare.png")
        begin_rating(window)
        save_when_answered(window, "rating.png")


if __name__ == "__main__":
    main()
