from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit

from gui.widgets.basics import pause_before

LINES = 3


class SourceEditor(QPlainTextEdit):
    """A few lines to type or paste into. `read` is called when the typing pauses."""

    def __init__(self, name: str, placeholder: str, read: Callable[[], None]) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFixedHeight(LINES * self.fontMetrics().lineSpacing() + 16)
        self.pause = pause_before(read, self)
        self.textChanged.connect(self.pause.start)
