"""Imported articles."""

from collections.abc import Iterable

from sqlalchemy import Column, Integer, LargeBinary, Table, Text, func, select
from sqlalchemy.dialects.sqlite import insert

from core.article import Article
from storage.project import Transaction
from storage.schema import metadata

articles = Table(
    "articles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", LargeBinary, nullable=False, unique=True),
    Column("own_id", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("publisher", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("headline", Text, nullable=False),
    # Last, so that reading the other columns never touches its overflow pages.
    Column("body", Text, nullable=False),
)


def add_articles(db: Transaction, new: Iterable[Article]) -> int:
    """How many were not there yet."""
    rows = [vars(article) | {"key": article.key} for article in new]
    return db.execute(insert(articles).on_conflict_do_nothing(), rows).rowcount if rows else 0


def count_articles(db: Transaction) -> int:
    return db.execute(select(func.count()).select_from(articles)).scalar_one()
