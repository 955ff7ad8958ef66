"""Small pieces that give every screen the same look. Text given to them is never read as markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gui.theme import icon

W = TypeVar("W", bound=QWidget)
TYPING_PAUSE_MILLISECONDS = 250
# In a row or column, None is stretchable space.
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: title, heading, sentence, muted, warning, error, success."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(
    text: str, action: Callable[[], object], icon_name: str = "", *, primary: bool = False
) -> QPushButton:
    made = QPushButton(without_shortcut(text))
    made.setProperty("role", "primary" if primary else "")
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    made.clicked.connect(lambda: action())
    return made


def named(widget: W, name: str) -> W:
    """With the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def selectable(text: QLabel) -> QLabel:
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return text


def show_or_hide(place: QLabel, text: str) -> None:
    """Without text, a label with a background would still show as a bar."""
    place.setText(text)
    place.setVisible(bool(text))


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def pause_before(
    action: Callable[[], object], parent: QObject, milliseconds: int = TYPING_PAUSE_MILLISECONDS
) -> QTimer:
    """Each `start` puts the action off again."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer


def without_shortcut(text: str) -> str:
    """In a button or a menu, Qt takes & for the mark of a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so plain text has to be made into markup."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"


def row(*parts: Part) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def tab_column(*parts: Part) -> QBoxLayout:
    """With room below the tab bar."""
    layout = column(*parts)
    layout.setContentsMargins(0, 10, 0, 0)
    return layout


def fill_dialog(dialog: QDialog, title: str, *parts: Part) -> None:
    layout = column(*parts)
    layout.setContentsMargins(16, 14, 16, 14)
    dialog.setLayout(layout)
    dialog.setWindowTitle(title)


def card(heading: str, *parts: Part) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = column(label(heading, "heading"), *parts) if heading else column(*parts)
    layout.setContentsMargins(14, 10, 14, 12)
    frame.setLayout(layout)
    return frame


def panel(layout: QLayout) -> QWidget:
    """A layout as a widget, for a tab, a splitter or a stack."""
    made = QWidget()
    made.setLayout(layout)
    return made


def empty_state(icon_name: str, heading: str, advice: str, *actions: QPushButton) -> QWidget:
    """Says what to do next, and has the buttons for it."""
    texts = (label(heading, "heading"), label(advice, "muted", wrap=True))
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return panel(column(None, _Emblem(icon_name), *texts, row(None, *actions, None), None))


class _Emblem(QWidget):
    def __init__(self, icon_name: str) -> None:
        super().__init__()
        self._icon = icon(icon_name, "muted")
        self.setFixedHeight(56)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def _filled(layout: QBoxLayout, parts: tuple[Part, ...]) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
