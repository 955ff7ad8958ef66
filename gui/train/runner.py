from PySide6.QtCore import QObject, Signal

from core.i18n import tr
from core.progress import Report, Status
from gui.background import Job
from gui.workspace import Workspace
from storage.jobs import JobState
from workflows.training.queue import list_trainings, queue_again
from workflows.training.running import Trained, run_training


class Runner(QObject):
    """Works through the project's queue, one process at a time."""

    advanced = Signal()
    # There is more in the log or the curves.
    recorded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.current: int | None = None
        self.status: Status | None = None
        self.is_cancelling = False
        self._job: Job | None = None
        # A process that dies at once leaves its training waiting, and it must not be started for ever.
        self._tried: set[int] = set()

    def resume(self, job_id: int) -> None:
        self._tried.discard(job_id)
        self.workspace.attempt(queue_again, self.workspace.project, job_id)
        self.start_next()

    def cancel(self) -> None:
        if self._job:
            self.is_cancelling = True
            self._job.cancel()

    def start_next(self) -> None:
        project = self.workspace.project
        trainings = [] if self._job else self.workspace.attempt(list_trainings, project) or []
        waiting = (each for each in trainings if each.state is JobState.QUEUED and each.id not in self._tried)
        if training := next(waiting, None):
            self._tried.add(training.id)
            self.current, self.status, self.is_cancelling = training.id, None, False
            title = tr("Training {name}", name=training.plan.name)
            self._job = self.workspace.start_job(title, run_training, project, training.id)
            self._job.reported.connect(self._relay)
            self._job.succeeded.connect(self._announce)
            self._job.ended.connect(self._go_on)
        self.workspace.changed.emit()

    def _relay(self, report: Report) -> None:
        if isinstance(report, Status):
            self.status = report
            self.advanced.emit()
        else:
            self.recorded.emit()

    def _announce(self, trained: Trained) -> None:
        self.workspace.noticed.emit(trained.verdict)

    def _go_on(self) -> None:
        self._job = self.current = self.status = None
        self.start_next()
