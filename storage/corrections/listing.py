"""Picks pairs by what people have said of them, and decides on many at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, exists, insert, literal, or_, select

from core.pairs.correction import ReviewStatus
from core.pairs.methods import DEFAULT_METHOD
from storage.conditions import are_many, is_among
from storage.corrections.history import redo_rows
from storage.corrections.reviews import IN_FORCE, ONE_BY_ONE, review_steps, reviews, verdicts
from storage.pairs.encoding import SPAN_COLUMNS
from storage.pairs.stored import analyses, pairs
from storage.project import Transaction

_KEPT = analyses.c[SPAN_COLUMNS[DEFAULT_METHOD]]


@dataclass(frozen=True)
class ReviewFilter:
    """An empty field selects everything."""

    status: ReviewStatus | None = None
    annotator: str = ""
    flagged: bool = False
    with_note: bool = False


def review_conditions(db: Transaction, wanted: ReviewFilter) -> list[ColumnElement[bool]]:
    """For `pair_ids` and `count_pairs`."""
    conditions = []
    if wanted.status is ReviewStatus.UNREVIEWED:
        conditions.append(~is_reviewed())
    elif wanted.status:
        having_status = select(verdicts.c.article_id).where(verdicts.c.status == wanted.status)
        conditions.append(_is_in(db, having_status))
    tests = (
        (wanted.annotator, reviews.c.annotator == wanted.annotator),
        (wanted.flagged, reviews.c.flagged),
        (wanted.with_note, reviews.c.note != ""),
    )
    if chosen := [test for value, test in tests if value]:
        conditions.append(_is_in(db, select(reviews.c.article_id).where(IN_FORCE, *chosen)))
    return conditions


def _is_in(db: Transaction, article_ids: Select[int]) -> ColumnElement[bool]:
    """After a bulk action there are so many that trying each pair fills a page sooner."""
    if not are_many(db, article_ids):
        return pairs.c.article_id.in_(article_ids)
    return article_ids.where(article_ids.selected_columns[0] == pairs.c.article_id).exists()


def is_reviewed() -> ColumnElement[bool]:
    return exists().where(verdicts.c.article_id == pairs.c.article_id)


def read_annotators(db: Transaction) -> list[str]:
    """Those who edited here, and those whose reviews were merged in."""
    looked_at = select(reviews.c.annotator).where(ONE_BY_ONE, IN_FORCE)
    return sorted(db.scalars(looked_at.union(select(review_steps.c.annotator))))


def find_untouched(db: Transaction, article_ids: Sequence[int], status: ReviewStatus) -> Sequence[int]:
    """Those that nobody has edited, flagged, noted or decided. An empty compression can only be rejected."""
    review = reviews.c
    touched = exists().where(
        IN_FORCE,
        review.article_id == analyses.c.article_id,
        or_(review.status != ReviewStatus.UNREVIEWED, review.flagged, review.note != "", review.drops != b""),
    )
    query = select(analyses.c.article_id).where(is_among(analyses.c.article_id, article_ids), ~touched)
    return db.scalars(query.where(_KEPT != b"") if status is ReviewStatus.ACCEPTED else query).all()


def decide_in_bulk(
    db: Transaction,
    step_id: int,
    article_ids: Sequence[int],
    annotator: str,
    time: float,
    status: ReviewStatus,
) -> None:
    """Copies each automatic pair into its review, as when it is accepted by hand."""
    earlier = select(reviews.c.id).where(
        IN_FORCE, reviews.c.article_id == analyses.c.article_id, reviews.c.annotator == annotator
    )
    given = {"step_id": step_id, "annotator": annotator, "time": time, "status": status.value}
    # They go in as if undone, so that one function puts rows in force.
    given |= {"in_bulk": True, "in_force": False}
    copied = analyses.c["article_id", "source_start", "source_end", "tree"]
    rows = select(*map(literal, given.values()), earlier.scalar_subquery(), _KEPT, *copied)
    added = insert(reviews).from_select(
        [*given, "replaces", "kept", *copied.keys()], rows.where(is_among(analyses.c.article_id, article_ids))
    )
    redo_rows(db, db.scalars(added.returning(reviews.c.id)).all())
