"""Parts of queries that keep them quick on millions of rows."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from storage.project import Transaction

# With more hits than this, trying each pair in turn fills a page sooner than sorting the hits.
MOST_HITS_SORTED = 60_000


def is_among(column: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """One parameter however many values, since SQLite limits their number."""
    listed = func.json_each(json.dumps(list(values), ensure_ascii=False)).table_valued("value")
    return column.in_(select(listed.c.value))


def are_many(db: Transaction, hits: Select[int]) -> bool:
    return db.scalar(hits.offset(MOST_HITS_SORTED).limit(1)) is not None
