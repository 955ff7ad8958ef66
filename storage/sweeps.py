"""What a sweep has found so far, by name. A resumed sweep does only what is not here."""

from typing import Any

from sqlalchemy import JSON, Column, ForeignKey, Table, Text, insert, select

from storage.jobs import jobs
from storage.project import Transaction
from storage.schema import metadata

sweep_results = Table(
    "sweep_results",
    metadata,
    Column("job_id", ForeignKey(jobs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)


def save_result(db: Transaction, job_id: int, name: str, value: object) -> None:
    db.execute(insert(sweep_results).prefix_with("OR REPLACE").values(job_id=job_id, name=name, value=value))


def read_results(db: Transaction, job_id: int) -> dict[str, Any]:
    query = select(sweep_results.c.name, sweep_results.c.value).where(sweep_results.c.job_id == job_id)
    return {row.name: row.value for row in db.execute(query)}
