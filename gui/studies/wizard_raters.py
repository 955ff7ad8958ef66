"""The wizard's last step: who rates how much, what that can detect, and what it costs."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from core.evaluate.studies.crossed import Variances
from core.evaluate.studies.plan import MOST_ITEMS, MOST_PRACTICE_ITEMS, MOST_RATERS_PER_ITEM, Plan
from core.evaluate.studies.power import (
    HOURLY_PAY,
    WANTED_POWER,
    Forecast,
    Question,
    Workload,
    forecast,
    smallest_design,
    usual_difference,
)
from core.i18n import tr
from gui.studies.forms import side_by_side
from gui.widgets.basics import card, column, label, row
from gui.widgets.choice import Choice
from gui.widgets.forms import form, number_box
from gui.workspace import Workspace
from workflows.studies.management import list_studies
from workflows.studies.planning import FORECAST_FIGURES, forecast_figures, measure_pilot


class ForecastTiles(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = [label(role="title") for _ in FORECAST_FIGURES]
        layout = row()
        for figure, name in zip(self.figures, FORECAST_FIGURES, strict=True):
            tile = column(figure, label(tr(name), "muted"))
            tile.setSpacing(0)
            layout.addLayout(tile, 1)
        self.setLayout(layout)

    def show_forecast(self, expected: Forecast | None) -> None:
        for figure, text in zip(self.figures, forecast_figures(expected), strict=True):
            figure.setText(text)


class RatersStep(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        super().__init__()
        self._workspace, self._protocol = workspace, plan.protocol
        self._variances: Variances | None = None
        self.raters_per_item = number_box(plan.raters_per_item, 1, MOST_RATERS_PER_ITEM)
        self.items_per_rater = number_box(plan.items_per_rater, 1, MOST_ITEMS)
        self.practice = number_box(plan.practice_items, 0, MOST_PRACTICE_ITEMS)
        self.checks = QCheckBox(tr("Damaged outputs and repeated items"))
        self.checks.setChecked(plan.checks)
        self.difference = QDoubleSpinBox(minimum=0.01, maximum=4, singleStep=0.05)
        self.difference.setValue(usual_difference(plan.protocol))
        self.pay = number_box(HOURLY_PAY, 0, 1_000_000)
        self.pilot = Choice[int | None](tr("Spread of scores"), {None: tr("Assumed")})
        studies = workspace.attempt(list_studies, workspace.project) or {}
        self.pilot.add({study_id: tr("As in {name}", name=name) for study_id, name in studies.items()})
        self.expected, self.needed = ForecastTiles(), ForecastTiles()
        design = form(
            (tr("Raters per item"), self.raters_per_item),
            (tr("Items per rater, at most"), self.items_per_rater),
            (tr("Practice items"), self.practice),
            (tr("Attention checks"), self.checks),
        )
        wish = form(
            (tr("Difference to detect"), self.difference),
            (tr("Spread of scores"), self.pilot),
            (tr("Pay per hour"), self.pay),
        )
        advice = tr("More raters with fewer items each detect more than a few raters who rate everything.")
        self.setLayout(
            column(
                side_by_side(card(tr("Raters"), design, None), card(tr("Assumptions"), wish, None)),
                card(tr("This design"), self.expected),
                card(tr("The smallest study with a chance of {power:.0%}", power=WANTED_POWER), self.needed),
                label(advice, "muted", wrap=True),
                None,
            )
        )
        for box in (self.raters_per_item, self.items_per_rater, self.practice, self.difference, self.pay):
            box.valueChanged.connect(self.changed)
        self.checks.toggled.connect(self.changed)
        self.pilot.currentIndexChanged.connect(self._measure_pilot)

    def applied_to(self, plan: Plan) -> Plan:
        return replace(
            plan,
            raters_per_item=self.raters_per_item.value(),
            items_per_rater=self.items_per_rater.value(),
            practice_items=self.practice.value(),
            checks=self.checks.isChecked(),
        )

    def show_forecast(self, plan: Plan, workload: Workload) -> None:
        if plan.protocol is not self._protocol:
            self._protocol = plan.protocol
            self.difference.setValue(usual_difference(plan.protocol))
        question = Question(self.difference.value(), self.pay.value(), self._variances)
        self.expected.show_forecast(forecast(plan, workload, question))
        self.needed.show_forecast(smallest_design(plan, workload, question))

    def _measure_pilot(self) -> None:
        workspace, study_id = self._workspace, self.pilot.value
        self._variances = workspace.attempt(measure_pilot, workspace.project, study_id) if study_id else None
        if self._variances is None:
            self.pilot.choose(None)
        self.changed.emit()
