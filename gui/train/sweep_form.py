"""What to sweep."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.evaluate.references import Role
from core.i18n import tr
from gui.widgets.basics import label, row
from gui.widgets.selection import SelectionBox
from storage.articles import Facets
from storage.references import ReferenceSet
from workflows.sweep.plan import MOST_SEEDS, PAPER_METHODS, SweepPlan, usual_plan

T = TypeVar("T")


class Ticks(QWidget, Generic[T]):
    changed = Signal()

    def __init__(self, options: Iterable[T]) -> None:
        super().__init__()
        self.boxes = {option: QCheckBox(str(option)) for option in options}
        for box in self.boxes.values():
            box.toggled.connect(self.changed)
        self.setLayout(row(*self.boxes.values(), None))

    @property
    def ticked(self) -> tuple[T, ...]:
        return tuple(option for option, box in self.boxes.items() if box.isChecked())

    def tick(self, options: Sequence[T]) -> None:
        for option, box in self.boxes.items():
            box.setChecked(option in options)


class SweepForm(QWidget):
    changed = Signal()

    def __init__(self, sets: Sequence[ReferenceSet], facets: Facets, plan: SweepPlan) -> None:
        super().__init__()
        everything = SweepPlan()
        self.paper = QCheckBox(
            tr("Reproduce the paper: uncorrected pairs, training from scratch, one limit a sentence")
        )
        self.systems = Ticks(everything.systems)
        self.methods = Ticks(everything.methods)
        self.thresholds = Ticks(sorted({*everything.thresholds, *plan.thresholds}))
        self.dev = _set_chooser(tr("Dev set"), sets, Role.DEV, plan.dev)
        self.test = _set_chooser(tr("Test set"), sets, Role.TEST, plan.test)
        self.seeds = QSpinBox(minimum=1, maximum=MOST_SEEDS, value=plan.seeds)
        self.seeds.setAccessibleName(tr("Seeds"))
        self.most = QSpinBox(maximum=10**8, singleStep=1000, value=plan.most_pairs or 0)
        self.most.setSpecialValueText(tr("All"))
        self.most.setAccessibleName(tr("Pairs at most"))
        self.settings = QLineEdit(" ".join(f"{name}={value}" for name, value in plan.settings.items()))
        self.settings.setPlaceholderText(tr("The defaults, or for example: epochs=10 hidden=128 layers=1"))
        self.articles = SelectionBox()
        self.articles.show_facets(facets)
        self.paper.setChecked(plan.paper)
        self._tick(plan)
        self.thresholds.tick(plan.thresholds)
        self._lay_out()

        self.paper.toggled.connect(lambda paper: self._tick(usual_plan(paper)))
        for signal in (
            *(ticks.changed for ticks in (self.systems, self.methods, self.thresholds)),
            *(chooser.currentIndexChanged for chooser in (self.dev, self.test)),
            *(number.valueChanged for number in (self.seeds, self.most)),
            self.paper.toggled,
            self.articles.changed,
            self.settings.textChanged,
        ):
            signal.connect(self.changed)

    def plan(self) -> SweepPlan:
        """Raises SenteiError if the choices make none."""
        return SweepPlan(
            systems=self.systems.ticked,
            methods=self.methods.ticked,
            thresholds=self.thresholds.ticked,
            seeds=self.seeds.value(),
            paper=self.paper.isChecked(),
            selection=self.articles.selection(),
            most_pairs=self.most.value() or None,
            settings=dict(each.partition("=")[::2] for each in self.settings.text().split()),
            dev=self.dev.currentText(),
            test=self.test.currentText(),
        )

    def _tick(self, plan: SweepPlan) -> None:
        self.systems.tick(plan.systems)
        self.methods.tick(plan.methods)
        for method, box in self.methods.boxes.items():
            box.setEnabled(method in PAPER_METHODS or not plan.paper)

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setHorizontalSpacing(16)
        form.addRow(self.paper)
        form.addRow(tr("Systems"), self.systems)
        form.addRow(tr("Pair methods"), self.methods)
        form.addRow(tr("Thresholds"), self.thresholds)
        numbers = (label(tr("Seeds")), self.seeds, label(tr("Pairs at most")), self.most)
        form.addRow(tr("Dev set"), row(self.dev, label(tr("Test set")), self.test, *numbers, None))
        if self.articles.has_choices:
            form.addRow(tr("Articles"), self.articles)
        form.addRow(tr("Settings"), self.settings)


def _set_chooser(name: str, sets: Sequence[ReferenceSet], role: Role, chosen: str) -> QComboBox:
    chooser = QComboBox()
    chooser.setAccessibleName(name)
    chooser.setMinimumContentsLength(10)
    chooser.addItems(
        [each.name for each in sorted(sets, key=lambda each: -each.sources) if each.role is role]
    )
    chooser.setCurrentText(chosen)
    return chooser
