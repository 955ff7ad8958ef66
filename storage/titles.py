"""The user's decisions on title patterns, and on which titles are factual."""

from typing import NamedTuple

from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text, delete, select
from sqlalchemy.dialects.sqlite import insert

from storage.articles import Selection, articles, selection_conditions
from storage.project import Transaction
from storage.schema import metadata

# By name, so that a pattern stays off in every model that has it.
disabled_patterns = Table("disabled_patterns", metadata, Column("name", Text, primary_key=True))

title_rulings = Table(
    "title_rulings",
    metadata,
    Column("article_id", Integer, ForeignKey("articles.id"), primary_key=True),
    Column("is_factual", Boolean, nullable=False),
)


class StoredTitle(NamedTuple):
    article_id: int
    text: str
    # None where the user has left it to the rule.
    ruling: bool | None


def read_disabled_patterns(db: Transaction) -> frozenset[str]:
    return frozenset(db.scalars(select(disabled_patterns.c.name)))


def write_pattern_switch(db: Transaction, name: str, is_on: bool) -> None:
    if is_on:
        db.execute(delete(disabled_patterns).where(disabled_patterns.c.name == name))
    else:
        db.execute(insert(disabled_patterns).values(name=name).on_conflict_do_nothing())


def write_ruling(db: Transaction, article_id: int, is_factual: bool | None) -> None:
    db.execute(delete(title_rulings).where(title_rulings.c.article_id == article_id))
    if is_factual is not None:
        db.execute(insert(title_rulings).values(article_id=article_id, is_factual=is_factual))


def read_rulings(db: Transaction, selection: Selection) -> dict[int, bool]:
    query = select(title_rulings).join(articles).where(*selection_conditions(selection))
    return {row.article_id: row.is_factual for row in db.execute(query)}


def page_of_titles(
    db: Transaction, selection: Selection, text: str, after: int, limit: int
) -> list[StoredTitle]:
    """Those that contain `text`, in id order from the one after `after`."""
    conditions = [articles.c.id > after, *selection_conditions(selection)]
    if text:
        conditions.append(articles.c.headline.contains(text, autoescape=True))
    query = select(articles.c.id, articles.c.headline, title_rulings.c.is_factual).outerjoin(title_rulings)
    return [
        StoredTitle(*row) for row in db.execute(query.where(*conditions).order_by(articles.c.id).limit(limit))
    ]
