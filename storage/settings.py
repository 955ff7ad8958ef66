"""A project's small named values, as JSON."""

from typing import Any

from sqlalchemy import JSON, Column, Table, Text, select
from sqlalchemy.dialects.sqlite import insert

from storage.project import Transaction
from storage.schema import metadata

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)


def read_setting(db: Transaction, name: str, default: Any = None) -> Any:
    value = db.scalar(select(settings.c.value).where(settings.c.name == name))
    return default if value is None else value


def write_setting(db: Transaction, name: str, value: object) -> None:
    db.execute(insert(settings).prefix_with("OR REPLACE").values(name=name, value=value))
