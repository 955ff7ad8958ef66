"""Jobs that outlive a crash: recorded in the project, and guarded by a lock that dies with the process."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_cache_path

from core.errors import Cancelled, SenteiError
from core.i18n import tr
from storage.jobs import JobRecord, JobState, read_jobs, set_job_state
from storage.project import Project
from workflows.processes import bound_kernel_cache

# Long enough to outlast another process's look at the lock.
SECONDS_TO_WAIT_FOR_LOCK = 1


@contextmanager
def running(project: Project, job_id: int) -> Iterator[None]:
    """Records how the block ends. Entering again with the same id is how a job is resumed."""
    try:
        held = _lock(project, job_id).acquire(timeout=SECONDS_TO_WAIT_FOR_LOCK)
    except Timeout:
        raise SenteiError(tr("This job is already running in another window or command.")) from None
    bound_kernel_cache()
    with held:
        _record(project, job_id, JobState.RUNNING)
        try:
            yield
        except (Cancelled, KeyboardInterrupt):
            _record(project, job_id, JobState.CANCELLED)
            raise
        except Exception as error:
            _record(project, job_id, JobState.FAILED, str(error))
            raise
        _record(project, job_id, JobState.DONE)


def list_jobs(project: Project, *kinds: str) -> list[JobRecord]:
    with project.reading() as db:
        records = [job for job in read_jobs(db) if not kinds or job.kind in kinds]
    return [
        replace(job, state=JobState.INTERRUPTED)
        if job.state is JobState.RUNNING and not _is_alive(project, job.id)
        else job
        for job in records
    ]


def _record(project: Project, job_id: int, state: JobState, message: str = "") -> None:
    with project.writing() as db:
        set_job_state(db, job_id, state, message)


def _is_alive(project: Project, job_id: int) -> bool:
    try:
        with _lock(project, job_id).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(project: Project, job_id: int) -> BaseFileLock:
    # Away from the project, which stays one file and may lie where locks do not work.
    name = hashlib.blake2b(bytes(project.path), digest_size=8).hexdigest()
    return FileLock(user_cache_path("sentei", ensure_exists=True) / f"{name}-{job_id}.lock")
