"""Fields, and the ways in which they are set beside their names."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QSpinBox, QWidget

from core.i18n import tr
from gui.widgets.basics import label, named

LARGEST_SEED = 999_999


def number_box(value: int, least: int, most: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setValue(value)
    return box


def seed_box(seed: int = 0) -> QSpinBox:
    return named(number_box(seed, 0, LARGEST_SEED), tr("Seed"))


def form(*lines: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setVerticalSpacing(10)
    for name, field in lines:
        layout.addRow(name, field)
    return layout


def captioned(*fields: QWidget) -> list[QWidget]:
    """For a row: each field after its accessible name."""
    return [part for field in fields for part in (label(field.accessibleName(), "muted"), field)]


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons
