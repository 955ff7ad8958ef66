"""The layout that the wizard's steps share."""

from PySide6.QtWidgets import QLayout, QWidget

from gui.widgets.basics import row


def side_by_side(left: QWidget | QLayout, right: QWidget | QLayout) -> QLayout:
    layout = row(left, right)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    layout.setContentsMargins(0, 12, 0, 4)
    return layout
