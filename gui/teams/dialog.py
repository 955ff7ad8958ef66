from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gui.widgets.basics import Part, column
from gui.workspace import Workspace


class TeamDialog(QDialog):
    """A column of parts, deleted when it closes."""

    def __init__(self, workspace: Workspace, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fill(self, *parts: Part) -> None:
        layout = column(*parts)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(10)
        self.setLayout(layout)
