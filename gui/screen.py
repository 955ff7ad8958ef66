from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gui.widgets.basics import label
from gui.workspace import Workspace


class Screen(QWidget):
    """A page of the window: a title with room for actions beside it, and `body` below."""

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__()
        self.workspace = workspace
        self.setAccessibleName(title)
        self.title = label(title, "title")
        self.header = QHBoxLayout()
        self.header.addWidget(self.title)
        self.header.addStretch()
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(18, 12, 18, 10)
        self.body.setSpacing(10)
        self.body.addLayout(self.header)
        self._stale = True
        workspace.changed.connect(self._refresh_when_visible)

    def refresh(self) -> None:
        """Reads the project again. Called before the first showing and after every change."""

    def show_item(self, item: object) -> None:
        """Shows what another screen sent the user here for."""

    def may_close(self) -> bool:
        """Asks first, if closing would lose work that is not in the project."""
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()

    def _refresh_when_visible(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
