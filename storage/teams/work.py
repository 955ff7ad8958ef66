"""Who was handed which pairs, and when each piece of their work last changed."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Float, ForeignKey, Table, Text, exists, func, insert, select

from core.pairs.correction import DECIDED, Review, ReviewStatus
from storage.articles import articles
from storage.conditions import is_among
from storage.corrections.reviews import IN_FORCE, review_from_row, review_steps, reviews, verdicts
from storage.pairs.stored import pairs
from storage.project import Transaction
from storage.schema import metadata

handed_out = Table(
    "handed_out",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("annotator", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# In a slice, the last edit, even one that left nothing behind such as an undo. Elsewhere, the last merged.
edit_times = Table(
    "edit_times",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("annotator", Text, primary_key=True),
    Column("reference_set", Text, primary_key=True),
    Column("time", Float, nullable=False),
    sqlite_with_rowid=False,
)


class Work(NamedTuple):
    """One person's references for an article in one set, or with no set named, their review of it."""

    article_id: int
    annotator: str
    reference_set: str = ""


def record_hand_out(db: Transaction, annotator: str, article_ids: Iterable[int]) -> None:
    rows = [{"article_id": article_id, "annotator": annotator} for article_id in article_ids]
    db.execute(insert(handed_out).prefix_with("OR IGNORE"), rows)


def is_handed_out() -> ColumnElement[bool]:
    return exists().where(handed_out.c.article_id == pairs.c.article_id)


def read_team(db: Transaction) -> list[tuple[str, int, int]]:
    """Each annotator, with how many pairs they were handed and how many of those they have decided."""
    handed, review = handed_out.c, reviews.c
    theirs = (review.article_id == handed.article_id) & (review.annotator == handed.annotator)
    query = (
        select(handed.annotator, func.count(), func.count(review.id))
        .outerjoin_from(handed_out, reviews, theirs & IN_FORCE & review.status.in_(DECIDED))
        .group_by(handed.annotator)
    )
    return [(name, given, decided) for name, given, decided in db.execute(query)]


def read_edit_times(db: Transaction, article_ids: Sequence[int]) -> dict[Work, float]:
    query = select(edit_times).where(is_among(edit_times.c.article_id, article_ids))
    return {Work(*row[:3]): row.time for row in db.execute(query)}


def save_edit_times(db: Transaction, times: Mapping[Work, float]) -> None:
    if rows := [{**work._asdict(), "time": time} for work, time in times.items()]:
        db.execute(insert(edit_times).prefix_with("OR REPLACE"), rows)


def conflict_ids(db: Transaction) -> Sequence[int]:
    query = select(verdicts.c.article_id).where(verdicts.c.status == ReviewStatus.CONFLICT)
    return db.scalars(query.order_by(verdicts.c.article_id)).all()


def ids_reviewed_twice(db: Transaction) -> Sequence[int]:
    query = select(reviews.c.article_id).where(IN_FORCE).group_by(reviews.c.article_id)
    return db.scalars(query.having(func.count() > 1)).all()


def read_independent_reviews(db: Transaction, article_ids: Sequence[int]) -> list[list[Review]]:
    """By article, each person's last decision made alone, even where they have since settled a conflict."""
    review = reviews.c
    latest = (
        select(func.max(review.id))
        .join_from(reviews, review_steps)
        .where(is_among(review.article_id, article_ids), ~review.settles, ~review_steps.c.undone)
        .group_by(review.article_id, review.annotator)
    )
    query = select(reviews).where(review.id.in_(latest), review.status.in_(DECIDED), ~review.in_bulk)
    found = map(review_from_row, db.execute(query.order_by(review.article_id, review.annotator)))
    return [list(group) for _, group in groupby(found, lambda each: each.article_id)]
