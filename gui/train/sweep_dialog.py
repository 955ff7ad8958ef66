"""The paper's experiment in one click: plan it, see how long it will take, run it, export its table."""

from PySide6.QtWidgets import QDialog, QWidget

from core.errors import SenteiError
from core.i18n import tr
from core.progress import Message, Report
from gui.background import Job
from gui.train.sweep_form import SweepForm
from gui.widgets import dialogs
from gui.widgets.basics import (
    button,
    card,
    column,
    empty_state,
    fill_dialog,
    label,
    pause_before,
    row,
    show_or_hide,
)
from gui.widgets.job_bar import JobBar
from gui.widgets.table import Table
from gui.workspace import Workspace
from storage.jobs import JobState
from workflows.corpus.articles import article_facets
from workflows.evaluation.references import list_reference_sets
from workflows.evaluation.table import ScoreTable
from workflows.sweep.estimate import Estimate, estimate_sweep
from workflows.sweep.plan import SweepPlan
from workflows.sweep.record import add_sweep, can_resume, latest_sweep, plan_of, sweep_table
from workflows.sweep.running import run_sweep

MILLISECONDS_BEFORE_ESTIMATING = 600
ROW_HEIGHT = 24


class SweepDialog(QDialog):
    """Closing it leaves the sweep running, and opening it again finds it."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace, self.project = workspace, workspace.project
        self.scores: ScoreTable | None = None
        self.job: Job | None = None
        last = latest_sweep(self.project)
        plan = (last and workspace.attempt(plan_of, last)) or SweepPlan()
        self.form = SweepForm(list_reference_sets(self.project), article_facets(self.project), plan)
        self.status = label("", "muted", wrap=True)
        self.problem = label("", "warning", wrap=True)
        self.start_button = button(tr("Start the sweep"), self._start, "play", primary=True)
        self.resume_button = button(tr("Resume"), self._resume)
        self.export_button = button(tr("Export…"), self._export, "export")
        self.table = Table(tr("Results"))
        self.table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.nothing_yet = empty_state(
            "table-large",
            tr("No results yet"),
            tr("Rows appear here as they are finished. Each row's best model is kept in the project."),
        )
        self.notes = label("", "muted", wrap=True)
        self._actions = row(self.resume_button, self.start_button)
        self._pause = pause_before(self._estimate, self, MILLISECONDS_BEFORE_ESTIMATING)
        self.form.changed.connect(self._check_plan)
        self._lay_out()
        self._show_scores(None)
        if running := next((job for job in workspace.jobs if job.title == tr("Threshold sweep")), None):
            self._follow(running)
        self._refresh()

    def done(self, result: int) -> None:
        self._pause.stop()
        super().done(result)

    def _lay_out(self) -> None:
        self.resize(1080, 660)
        about = tr(
            "Trains each system at each threshold, chooses the threshold by dev ROUGE-2, "
            "and scores that model on the test set."
        )
        close = button(tr("Close"), self.reject)
        for each in (self.resume_button, self.export_button, close):
            each.setAutoDefault(False)
        progress = row(self.status, self.problem, self._actions)
        progress.setStretch(0, 1)
        progress.setStretch(1, 1)
        results = column(self.table, self.nothing_yet)
        layout = column(label(about, "muted", wrap=True), card("", self.form, progress), results, self.notes)
        layout.setStretchFactor(results, 1)
        fill_dialog(self, tr("Threshold sweep"), layout, row(self.export_button, None, close))

    def _refresh(self) -> None:
        last = latest_sweep(self.project)
        self.form.setEnabled(not self.job)
        self.start_button.setVisible(not self.job)
        self.resume_button.setVisible(not self.job and can_resume(last))
        if self.job:
            self._say(tr("You may close this window: the sweep goes on."))
        elif last and last.state is JobState.RUNNING:
            self._refuse(tr("This job is already running in another window or command."))
        else:
            self._check_plan()
        self._ask_for_scores()

    def _check_plan(self) -> None:
        try:
            self.form.plan()
        except SenteiError as error:
            self._pause.stop()
            self._refuse(str(error))
            return
        self._say(tr("Estimating the time"))
        self._pause.start()

    def _estimate(self) -> None:
        plan = self.form.plan()
        self.workspace.ask(
            estimate_sweep, self.project, plan, then=self._show_estimate, otherwise=self._show_refusal
        )

    @property
    def _awaits_estimate(self) -> bool:
        """Not if the form has changed since the question was put."""
        return not (self.job or self._pause.isActive() or self.problem.text())

    def _show_estimate(self, estimate: Estimate) -> None:
        if self._awaits_estimate:
            self._say(str(estimate))
            self.start_button.setEnabled(True)

    def _show_refusal(self, message: str) -> None:
        if self._awaits_estimate:
            self._refuse(message)

    def _say(self, status: str, problem: str = "") -> None:
        show_or_hide(self.status, status)
        show_or_hide(self.problem, problem)
        self.start_button.setEnabled(False)

    def _refuse(self, problem: str) -> None:
        self._say("", problem)

    def _start(self) -> None:
        if job_id := self.workspace.attempt(add_sweep, self.project, self.form.plan()):
            self._run(job_id)

    def _resume(self) -> None:
        if last := latest_sweep(self.project):
            self._run(last.id)

    def _run(self, job_id: int) -> None:
        self._pause.stop()
        self._follow(self.workspace.start_job(tr("Threshold sweep"), run_sweep, self.project, job_id))
        self._refresh()

    def _follow(self, job: Job) -> None:
        self.job = job
        self._actions.addWidget(JobBar(job))
        job.reported.connect(self._show_report)
        job.ended.connect(self._job_ended)

    def _show_report(self, report: Report) -> None:
        if isinstance(report, Message):
            self._say(report.text)
            self._ask_for_scores()

    def _job_ended(self) -> None:
        self.job = None
        self._refresh()

    def _ask_for_scores(self) -> None:
        if last := latest_sweep(self.project):
            self.workspace.ask(sweep_table, self.project, last.id, then=self._show_scores)

    def _show_scores(self, scores: ScoreTable | None) -> None:
        self.scores = scores
        self.export_button.setEnabled(scores is not None)
        self.table.show_rows(*((scores.header, scores.rows) if scores else ((), ())))
        self.table.setVisible(scores is not None)
        self.nothing_yet.setVisible(scores is None)
        self.notes.setText(" ".join(scores.notes) if scores else "")

    def _export(self) -> None:
        target = dialogs.choose_target(self, tr("Export the table"), "sweep", dialogs.RESULT_KINDS)
        if target and self.scores:
            self.workspace.export(self.scores.write, target)
