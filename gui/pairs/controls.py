"""Buttons that leave the keyboard with the picture."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from gui.widgets.basics import button, label


def quiet_button(
    text: str, action: Callable[[], object], icon_name: str = "", tip: str = "", role: str = "flat"
) -> QPushButton:
    made = button(text, action, icon_name, primary=role == "primary")
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolTip(tip)
    made.setAccessibleName(text or tip)
    return made


def yielding_label(role: str = "") -> QLabel:
    """One that is cut short rather than widen the window."""
    made = label(role=role)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
