from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.language.sentence import Tree
from gui.widgets.basics import pause_before
from gui.workspace import Workspace
from workflows.corrections.editing import parse_headlines

HEADLINES_AHEAD = 16
MOST_KEPT = 2000
# Lets the window draw itself before the worker starts to load the parser.
PAUSE_MILLISECONDS = 200


class HeadlineTrees(QObject):
    """A build has no use for the headline's tree, so the worker parses those that are about to be shown."""

    arrived = Signal()

    def __init__(self, workspace: Workspace, upcoming: Callable[[int], list[str]], screen: QWidget) -> None:
        super().__init__(screen)
        self._workspace, self._upcoming, self._screen = workspace, upcoming, screen
        self._trees: dict[str, Tree] = {}
        self._pause = pause_before(self._ask, self, PAUSE_MILLISECONDS)

    def tree_of(self, headline: str) -> Tree | None:
        """None until it has `arrived`."""
        self._pause.start()
        return self._trees.get(headline)

    def _ask(self) -> None:
        # A hidden screen's project may have closed.
        if not self._screen.isVisible():
            return
        if missing := [text for text in self._upcoming(HEADLINES_AHEAD) if text and text not in self._trees]:
            workspace = self._workspace
            workspace.ask(
                parse_headlines, workspace.project, missing, then=self._keep, otherwise=workspace.noticed.emit
            )

    def _keep(self, trees: dict[str, Tree]) -> None:
        self._trees = (self._trees if len(self._trees) < MOST_KEPT else {}) | trees
        self.arrived.emit()
