"""The record of a project's long jobs, from which they are resumed."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Column, Integer, Table, Text, delete, insert, select, update

from storage.project import Transaction
from storage.schema import metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("state", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("created", Text, nullable=False),
    sqlite_autoincrement=True,
)


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"
    # Never stored: a running job whose process is gone.
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class JobRecord:
    id: int
    kind: str
    settings: dict[str, Any]
    state: JobState
    message: str
    created: str


def now() -> str:
    """How every time is stored."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def add_job(db: Transaction, kind: str, settings: dict[str, Any]) -> int:
    values = {"kind": kind, "settings": settings, "state": JobState.QUEUED, "message": "", "created": now()}
    return int(db.execute(insert(jobs).values(values).returning(jobs.c.id)).scalar_one())


def set_job_state(db: Transaction, job_id: int, state: JobState, message: str = "") -> None:
    db.execute(update(jobs).where(jobs.c.id == job_id).values(state=state, message=message))


def read_jobs(db: Transaction) -> list[JobRecord]:
    rows = db.execute(select(jobs).order_by(jobs.c.id))
    return [JobRecord(r.id, r.kind, r.settings, JobState(r.state), r.message, r.created) for r in rows]


def remove_job(db: Transaction, job_id: int) -> None:
    db.execute(delete(jobs).where(jobs.c.id == job_id))
