from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QToolButton,
    QWidget,
)

from core.compress.systems import DEFAULT_SYSTEM, SYSTEMS
from core.i18n import tr
from core.pairs.filters import THRESHOLDS
from core.pairs.methods import DEFAULT_METHOD, Method
from gui.theme import icon
from gui.train.settings_form import DecimalBox, SettingsForm, add_number, number_form
from gui.widgets.basics import button, column, label, named, panel
from gui.widgets.choice import Choice
from gui.widgets.selection import SelectionBox
from gui.workspace import Workspace
from storage.models import PARSER
from workflows.corpus.articles import article_facets
from workflows.models import LONGEST_NAME
from workflows.pairs.examples import ExampleChoice
from workflows.pairs.final import Origin
from workflows.pairs.statistics import project_threshold
from workflows.training.data import describe_data
from workflows.training.plan import TRAINABLE_KINDS, TrainingPlan, default_settings, describe_kind

WIDTH = 320


class TrainingForm(QFrame):
    submitted = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._project_threshold: float | None = None
        self.kind = Choice(tr("System"), {kind: kind for kind in TRAINABLE_KINDS})
        self.name = named(QLineEdit(placeholderText=tr("Automatic"), maxLength=LONGEST_NAME), tr("Name"))
        origins = {
            Origin.BOTH: tr("Automatic and corrected"),
            Origin.AUTOMATIC: tr("Automatic only"),
            Origin.CORRECTED: tr("Corrected only"),
        }
        self.origin = Choice(tr("Pairs"), origins)
        self.method = Choice(tr("Method"), {method: method.value for method in Method})
        self.method.choose(DEFAULT_METHOD)
        self.threshold = Choice(tr("Threshold"), {each: f"{each:.1f}" for each in THRESHOLDS})
        self.selection = SelectionBox()
        self.from_shipped = QCheckBox(tr("Start from the shipped model"))
        self.from_shipped.setChecked(True)
        self.most = QSpinBox(maximum=10**9, singleStep=1000)
        self.most.setSpecialValueText(tr("All"))
        self.weight = DecimalBox()
        self.weight.setRange(1, 100)
        self.weight.setValue(ExampleChoice().corrected_weight)
        self.settings = {kind: SettingsForm(default_settings(kind)) for kind in TRAINABLE_KINDS}
        self.more = QToolButton(autoRaise=True)
        self.more.setText(tr("Settings"))
        self.more.setCheckable(True)
        self.summary, self.refusal = label("", "muted", wrap=True), label("", "warning", wrap=True)
        self.train_button = button(tr("Start training"), self.submit, "play", primary=True)
        self._description = label("", "muted", wrap=True)
        self._lay_out()
        self._fit_kind()

        self.kind.currentIndexChanged.connect(self._fit_kind)
        self.more.toggled.connect(self._fit_kind)
        for choice in (self.kind, self.origin, self.method, self.threshold):
            choice.currentIndexChanged.connect(self._count)
        self.most.valueChanged.connect(self._count)
        self.selection.changed.connect(self._count)

    def refresh(self) -> None:
        project = self.workspace.project
        self.selection.show_facets(article_facets(project))
        if (threshold := project_threshold(project)) != self._project_threshold:
            self._project_threshold = threshold
            self.threshold.choose(min(THRESHOLDS, key=lambda each: abs(each - threshold)))
        self._fit_kind()
        self._count()

    def plan(self) -> TrainingPlan:
        kind, selection = self.kind.value, self.selection.selection()
        pairs = ExampleChoice(
            self.origin.value,
            self.method.value,
            self.threshold.value,
            selection,
            self.most.value() or None,
            self.weight.value(),
        )
        from_scratch = kind == DEFAULT_SYSTEM and not self.from_shipped.isChecked()
        return TrainingPlan(kind, self.settings[kind].values(), pairs, from_scratch, self.name.text().strip())

    def submit(self) -> None:
        self.submitted.emit(self.plan())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the form, and never changes a setting that passes under the pointer."""
        if event.type() is QEvent.Type.Wheel:
            event.ignore()
            return True
        return False

    def _lay_out(self) -> None:
        self.setProperty("role", "card")
        self.setFixedWidth(WIDTH)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if isinstance(choices := self.selection.layout(), QBoxLayout):
            choices.setDirection(QBoxLayout.Direction.TopToBottom)
        self._rows = QFormLayout()
        self._rows.addRow(tr("System"), self.kind)
        self._rows.addRow(self._description)
        for control in (self.name, self.origin, self.method, self.threshold):
            self._rows.addRow(control.accessibleName(), control)
        self._rows.addRow(self.from_shipped)
        sampling = QWidget()
        numbers = number_form(sampling)
        add_number(numbers, tr("Pairs at most"), self.most)
        add_number(numbers, tr("Weight of a corrected pair"), self.weight)
        self._folded = panel(column(*self.settings.values(), sampling))
        content = panel(column(self._rows, self.selection, self.more, self._folded, None))
        content.setContentsMargins(0, 0, 8, 0)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(content)
        content.setAutoFillBackground(False)
        foot = column(self.summary, self.refusal, self.train_button)
        foot.setContentsMargins(0, 0, 8, 0)
        layout = column(label(tr("New training"), "heading"), scroller, foot)
        layout.setContentsMargins(14, 10, 6, 12)
        self.setLayout(layout)
        self.refusal.hide()
        for box in (*self.findChildren(QAbstractSpinBox), *self.findChildren(QComboBox)):
            box.installEventFilter(self)

    def _fit_kind(self) -> None:
        kind, is_open = self.kind.value, self.more.isChecked()
        self._description.setText(describe_kind(kind))
        for control in (self.origin, self.method, self.threshold):
            self._rows.setRowVisible(control, kind in SYSTEMS)
        self._rows.setRowVisible(self.from_shipped, kind == DEFAULT_SYSTEM)
        self.selection.setVisible(kind != PARSER and self.selection.has_choices)
        self.more.setVisible(kind in SYSTEMS)
        self.more.setIcon(icon("chevron-down" if is_open else "chevron-right"))
        self._folded.setVisible(kind in SYSTEMS and is_open)
        for each, form in self.settings.items():
            form.setVisible(each == kind)

    def _count(self) -> None:
        self.summary.setText(tr("Counting…"))
        project = self.workspace.project
        self.workspace.ask(describe_data, project, self.plan(), then=self._show_count, otherwise=self._refuse)

    def _show_count(self, text: str) -> None:
        self.summary.setText(text)
        self._allow(True)

    def _refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self._allow(False)

    def _allow(self, allowed: bool) -> None:
        self.summary.setVisible(allowed)
        self.refusal.setVisible(not allowed)
        self.train_button.setEnabled(allowed)
