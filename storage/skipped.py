"""The rows that imports left out."""

from collections.abc import Sequence

from sqlalchemy import Column, Integer, Table, Text, delete, func, insert, select

from storage.formats.records import SkippedRow
from storage.project import Transaction
from storage.schema import metadata

skipped_rows = Table(
    "skipped_rows",
    metadata,
    Column("id", Integer, primary_key=True),
    # The file or folder that was imported, in full.
    Column("origin", Text, nullable=False),
    Column("file", Text, nullable=False),
    Column("line", Integer, nullable=False),
    Column("reason", Text, nullable=False),
)


def add_skipped(db: Transaction, origin: str, rows: Sequence[SkippedRow]) -> None:
    if rows:
        db.execute(insert(skipped_rows).values(origin=origin), [row._asdict() for row in rows])


def forget_skipped(db: Transaction, origin: str) -> None:
    db.execute(delete(skipped_rows).where(skipped_rows.c.origin == origin))


def count_skipped(db: Transaction) -> int:
    return db.execute(select(func.count()).select_from(skipped_rows)).scalar_one()


def page_of_skipped(db: Transaction, after: int, limit: int) -> dict[int, SkippedRow]:
    query = select(*skipped_rows.c["id", "file", "line", "reason"]).where(skipped_rows.c.id > after)
    rows = db.execute(query.order_by(skipped_rows.c.id).limit(limit))
    return {row.id: SkippedRow(row.file, row.line, row.reason) for row in rows}
