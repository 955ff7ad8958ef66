"""What every screen works through: the open project, and the ways to write, ask and run jobs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from core.errors import SenteiError
from core.i18n import tr
from gui.background import Job, Worker
from storage.project import Project
from workflows.calls import Call, Failed, Outcome, Succeeded

P = ParamSpec("P")
R = TypeVar("R")


class Workspace(QObject):
    # The project's content changed. The visible screen refreshes now, the others when next shown.
    changed = Signal()
    failed = Signal(object)
    noticed = Signal(str)
    job_started = Signal(object)
    # A screen's name, and something for its `show_item`, or None.
    screen_requested = Signal(str, object)
    # True hides everything but the current screen, as when a rater is at the keyboard.
    isolation_requested = Signal(bool)

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.jobs: list[Job] = []
        self.worker = Worker()

    def attempt(self, action: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R | None:
        """Runs something quick in this process. A refusal is shown, and gives None."""
        try:
            return action(*args, **kwargs)
        except SenteiError as error:
            self.failed.emit(Failed(str(error)))
            return None

    def write(self, action: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R | None:
        """`attempt`, after which the screens refresh from what was committed."""
        result = self.attempt(action, *args, **kwargs)
        self.changed.emit()
        return result

    def ask(
        self,
        function: Callable[..., R],
        *args: Any,
        then: Callable[[R], None],
        otherwise: Callable[[str], None] | None = None,
    ) -> None:
        """Runs `function` where the models are loaded. Of asks with one `then`, the last is answered."""

        def answer(outcome: Outcome) -> None:
            if isinstance(outcome, Succeeded):
                then(outcome.result)
            elif isinstance(outcome, Failed) and otherwise and not outcome.traceback:
                otherwise(outcome.message)
            else:
                self.failed.emit(outcome)

        self.worker.submit(then, Call(function, args, {}), answer)

    def start_job(self, title: str, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Job:
        """Runs `function(*args, **kwargs, progress=...)` in a child process, shown in the status bar."""
        job = Job(title, Call(function, args, kwargs))
        job.ended.connect(self._forget_ended_job)
        self.jobs.append(job)
        self.job_started.emit(job)
        return job

    def export(self, write: Callable[[Path], object], target: Path) -> None:
        """`attempt` for a small file, which then says where it is."""

        def write_and_say() -> None:
            write(target)
            self._say_saved(target)

        self.attempt(write_and_say)

    def start_export(self, function: Callable[..., Any], *args: Any, target: Path) -> Job:
        """`export` as a job, for a file of any size. `function` takes `target` after `args`."""
        job = self.start_job(tr("Exporting"), function, *args, target)
        job.succeeded.connect(lambda _: self._say_saved(target))
        return job

    def close(self) -> None:
        for job in self.jobs:
            job.abandon()
        self.jobs.clear()
        self.worker.stop()
        self.project.close()

    def _say_saved(self, target: Path) -> None:
        self.noticed.emit(tr("Saved {path}", path=target))

    def _forget_ended_job(self, outcome: Outcome) -> None:
        for job in [job for job in self.jobs if job.outcome is outcome]:
            self.jobs.remove(job)
        self.changed.emit()
        if isinstance(outcome, Failed):
            self.failed.emit(outcome)
