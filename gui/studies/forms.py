"""Pieces that the wizard's steps share."""

from PySide6.QtWidgets import QFormLayout, QLayout, QSpinBox, QWidget

from gui.widgets.basics import row


def number_box(value: int, least: int, most: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    box.setValue(value)
    return box


def form(*lines: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setVerticalSpacing(10)
    for name, field in lines:
        layout.addRow(name, field)
    return layout


def side_by_side(left: QWidget | QLayout, right: QWidget | QLayout) -> QLayout:
    layout = row(left, right)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    layout.setContentsMargins(0, 12, 0, 4)
    return layout
