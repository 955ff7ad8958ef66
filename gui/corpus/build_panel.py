"""Says what is left to build, and builds it."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from gui.background import Job
from gui.widgets.basics import button, column, label, row
from gui.widgets.selection import SelectionBox
from gui.workspace import Workspace
from storage.articles import Selection
from storage.jobs import JobRecord, JobState
from workflows.calls import Outcome, Succeeded
from workflows.corpus.overview import Overview
from workflows.pairs.build import Rebuild, build_pairs, resume_build

MILLISECONDS_BETWEEN_LOOKS = 1500


class BuildPanel(QWidget):
    # A running build has saved more pairs.
    advanced = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.job: Job | None = None
        self._stopped: JobRecord | None = None
        self._more_imported = False
        self.status = label(wrap=True)
        self.selection = SelectionBox()
        self.build_button = button(tr("Build pairs"), self.build, "play", primary=True)
        self.resume_button = button(tr("Resume"), self._resume, "play-pause")
        self.rebuild_button = button(tr("Rebuild"), self._rebuild, "refresh")
        self.rebuild_button.setToolTip(tr("Your corrections stand."))
        show_pairs = partial(workspace.screen_requested.emit, "pairs", None)
        self.review_button = button(tr("Review the pairs"), show_pairs, "arrow-right")
        self._timer = QTimer(self, interval=MILLISECONDS_BETWEEN_LOOKS)
        self._timer.timeout.connect(self.advanced)
        actions = row(
            self.status, self.rebuild_button, self.resume_button, self.build_button, self.review_button
        )
        actions.setStretch(0, 1)
        self.setLayout(column(actions, self.selection))

    def show_overview(self, overview: Overview) -> None:
        unfinished, missing = overview.unfinished_build, overview.statistics.missing
        is_running = bool(self.job or (unfinished and unfinished.state is JobState.RUNNING))
        self._stopped = None if is_running else unfinished
        if is_running:
            self.status.setText(tr("Building… Articles to go: {count:,}", count=missing))
            self._timer.start()
        else:
            self.status.setText(self._what_is_left(overview))
            self._timer.stop()
        is_stopped = self._stopped is not None
        self.resume_button.setVisible(is_stopped)
        self.build_button.setVisible(bool(missing) and not is_running)
        self.review_button.setVisible(bool(overview.statistics.built) and (is_running or not missing))
        self.rebuild_button.setVisible(bool(overview.stale) and not is_running)
        self.selection.show_facets(overview.facets)
        self.selection.setVisible(
            self.selection.has_choices and bool(missing or overview.stale) and not is_running
        )

    def build(self) -> None:
        self._start(self.selection.selection(), Rebuild.NOTHING)

    def build_imported(self) -> None:
        self._more_imported = self.job is not None
        if not self.job:
            self._start(Selection(), Rebuild.NOTHING)

    def _what_is_left(self, overview: Overview) -> str:
        missing = overview.statistics.missing
        if self._stopped:
            return tr("The last build did not finish. Articles to go: {count:,}", count=missing)
        if missing:
            return tr("Articles not yet analysed: {count:,}", count=missing)
        if overview.stale:
            return tr("Pairs from an earlier parser or dictionary: {count:,}", count=overview.stale)
        return "✓ " + tr("Every article has been analysed.")

    def _rebuild(self) -> None:
        self._start(self.selection.selection(), Rebuild.STALE)

    def _start(self, selection: Selection, rebuild: Rebuild) -> None:
        project = self._workspace.project
        self._follow(
            self._workspace.start_job(tr("Building pairs"), build_pairs, project, selection, rebuild)
        )

    def _resume(self) -> None:
        project = self._workspace.project
        self._follow(self._workspace.start_job(tr("Building pairs"), resume_build, project, self._stopped))

    def _follow(self, job: Job) -> None:
        self.job = job
        job.ended.connect(self._finish)
        self.advanced.emit()

    def _finish(self, outcome: Outcome) -> None:
        self.job = None
        if isinstance(outcome, Succeeded):
            self._workspace.noticed.emit(tr("Articles analysed: {count:,}", count=outcome.result))
            if self._more_imported:
                self.build_imported()
        self.advanced.emit()
