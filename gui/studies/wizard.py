"""Designing a study in three steps. Every step has defaults, so it can be created from any of them."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from core.evaluate.studies.plan import Draft, Plan
from core.i18n import tr
from gui.studies.wizard_items import ItemsStep
from gui.studies.wizard_questions import QuestionsStep
from gui.studies.wizard_raters import RatersStep
from gui.widgets.basics import button, fill_dialog, label, row
from gui.workspace import Workspace
from workflows.studies.creation import checked_plan, create_sampled_study, create_study, unused_name


class Wizard(QDialog):
    # With the study's id.
    created = Signal(object)

    def __init__(self, workspace: Workspace, draft: Draft | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._draft = workspace, draft
        self._start = (draft.plan if draft else Plan(unused_name(workspace.project))).with_defaults()
        self.resize(900, 620)
        self.items = ItemsStep(workspace, self._start, draft)
        self.questions = QuestionsStep(self._start)
        self.raters = RatersStep(workspace, self._start)
        self.steps = QTabWidget()
        self.steps.addTab(self.items, tr("1  Items and systems"))
        self.steps.addTab(self.questions, tr("2  Questions"))
        self.steps.addTab(self.raters, tr("3  Raters and cost"))
        self._back = button(tr("Back"), lambda: self.steps.setCurrentIndex(self.steps.currentIndex() - 1))
        self._next = button(tr("Next"), lambda: self.steps.setCurrentIndex(self.steps.currentIndex() + 1))
        self.create_button = button(tr("Create the study"), self._create, primary=True)
        self.create_button.setDefault(True)
        self.create_button.setEnabled(self.items.has_material)
        note = label(tr("Outputs are frozen when the study is created."), "muted")
        cancel = button(tr("Cancel"), self.reject)
        fill_dialog(
            self,
            tr("New study"),
            self.steps,
            row(note, None, cancel, self._back, self._next, self.create_button),
        )
        self.steps.currentChanged.connect(self._show_step)
        self.raters.changed.connect(self._show_forecast)
        self._show_step(0)

    @property
    def plan(self) -> Plan:
        named = replace(self._start, name=self.items.name.text(), seed=self.items.seed.value())
        return self.raters.applied_to(self.questions.applied_to(named))

    def _show_step(self, step: int) -> None:
        self._back.setEnabled(step > 0)
        self._next.setEnabled(step < self.steps.count() - 1)
        if self.steps.currentWidget() is self.raters:
            self._show_forecast()

    def _show_forecast(self) -> None:
        self.raters.show_forecast(self.plan, self.items.workload)

    def _create(self) -> None:
        workspace, title = self._workspace, tr("Creating the study")
        if plan := workspace.attempt(checked_plan, workspace.project, self.plan):
            if self._draft:
                job = workspace.start_job(title, create_study, workspace.project, plan, self._draft.items)
            else:
                job = workspace.start_job(
                    title, create_sampled_study, workspace.project, plan, self.items.sampling
                )
            job.succeeded.connect(self.created)
            self.accept()
