"""Undo and redo, by changing which rows of `reviews` are in force."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update

from core.pairs.correction import DECIDED
from storage.conditions import is_among
from storage.corrections.reviews import IN_FORCE, review_steps, reviews, update_verdicts
from storage.project import Transaction


class Step(NamedTuple):
    id: int
    # How many reviews it made, and the article of the first.
    size: int
    article_id: int | None


def next_step(db: Transaction, annotator: str, *, undo: bool) -> Step | None:
    """The one that the annotator's next undo, or redo, is about."""
    steps = review_steps.c
    nearest = func.max(steps.id) if undo else func.min(steps.id)
    step_id = db.scalar(select(nearest).where(steps.annotator == annotator, steps.undone == (not undo)))
    if step_id is None:
        return None
    in_step = reviews.c.step_id == step_id
    size = db.execute(select(func.count()).where(in_step)).scalar_one()
    return Step(step_id, size, db.scalar(select(reviews.c.article_id).where(in_step).limit(1)))


def rows_of_step(db: Transaction, step_id: int, after: int, limit: int) -> Sequence[int]:
    query = select(reviews.c.id).where(reviews.c.step_id == step_id, reviews.c.id > after)
    return db.scalars(query.order_by(reviews.c.id).limit(limit)).all()


def undo_rows(db: Transaction, row_ids: Sequence[int]) -> None:
    """Passes over a row that a merge has replaced since, so that repeating it is harmless too."""
    retire = update(reviews).where(is_among(reviews.c.id, row_ids), reviews.c.in_force).values(in_force=False)
    retired = db.execute(retire.returning(reviews.c.article_id, reviews.c.replaces)).all()
    _set_in_force(db, [row.replaces for row in retired if row.replaces], True)
    update_verdicts(db, [row.article_id for row in retired])


def redo_rows(db: Transaction, row_ids: Sequence[int]) -> None:
    """Only where the review that a row once replaced is still the one in force."""
    undone = reviews.alias()
    present = select(reviews.c.id).where(
        IN_FORCE, reviews.c.article_id == undone.c.article_id, reviews.c.annotator == undone.c.annotator
    )
    query = select(*undone.c["id", "article_id", "replaces"]).where(
        is_among(undone.c.id, row_ids), undone.c.replaces.is_not_distinct_from(present.scalar_subquery())
    )
    rows = db.execute(query).all()
    _set_in_force(db, [row.replaces for row in rows if row.replaces], False)
    _set_in_force(db, [row.id for row in rows], True)
    update_verdicts(db, [row.article_id for row in rows])


def mark_step(db: Transaction, step_id: int, *, undone: bool) -> None:
    db.execute(update(review_steps).where(review_steps.c.id == step_id).values(undone=undone))


def recent_decisions(db: Transaction, annotator: str, steps: int) -> list[tuple[float, int]]:
    """The time and article of the annotator's last steps, oldest first, but for bulk actions and merges."""
    step, review = review_steps.c, reviews.c
    first = select(func.min(review.id)).where(review.step_id == step.id).correlate(review_steps)
    latest = (
        select(step.time, first.scalar_subquery().label("review_id"))
        .where(step.annotator == annotator, ~step.undone)
        .order_by(step.id.desc())
        .limit(steps)
        .subquery()
    )
    query = (
        select(review.time, review.article_id)
        .join_from(latest, reviews, review.id == latest.c.review_id)
        .where(review.time == latest.c.time, ~review.in_bulk, review.status.in_(DECIDED))
    )
    return sorted((time, article_id) for time, article_id in db.execute(query))


def _set_in_force(db: Transaction, row_ids: Sequence[int], in_force: bool) -> None:
    db.execute(update(reviews).where(is_among(reviews.c.id, row_ids)).values(in_force=in_force))
