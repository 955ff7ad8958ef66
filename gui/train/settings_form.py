from dataclasses import fields

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QGridLayout, QSpinBox, QWidget

from core.compress.settings import Settings
from core.i18n import tr
from gui.widgets.basics import label

FIELD_WIDTH = 104


class DecimalBox(QDoubleSpinBox):
    """Shows 0.001 rather than 0.001000."""

    def __init__(self) -> None:
        super().__init__()
        self.setDecimals(6)
        self.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())


class SettingsForm(QWidget):
    """A box for each field of a system's settings, from the field's own label, range and default."""

    def __init__(self, defaults: Settings) -> None:
        super().__init__()
        self.boxes: dict[str, QSpinBox | DecimalBox] = {}
        layout = number_form(self)
        for field in fields(defaults):
            value = getattr(defaults, field.name)
            box = self.boxes[field.name] = QSpinBox() if isinstance(value, int) else DecimalBox()
            box.setRange(field.metadata["least"], field.metadata["most"])
            box.setValue(value)
            box.setToolTip(f"--set {field.name}={value}")
            add_number(layout, tr(field.metadata["label"]), box)

    def values(self) -> dict[str, float]:
        return {name: box.value() for name, box in self.boxes.items()}


def number_form(parent: QWidget) -> QGridLayout:
    layout = QGridLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setColumnStretch(0, 1)
    return layout


def add_number(layout: QGridLayout, name: str, box: QAbstractSpinBox) -> None:
    box.setAccessibleName(name)
    box.setFixedWidth(FIELD_WIDTH)
    place = layout.count() // 2
    layout.addWidget(label(name, wrap=True), place, 0)
    layout.addWidget(box, place, 1)
