"""Picks pairs by what people have said of them, and decides on many at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, exists, insert, literal, select

from core.pairs.correction import ReviewStatus
from core.pairs.methods import DEFAULT_METHOD
from storage.corrections import IN_FORCE, review_steps, reviews, verdicts
from storage.corrections_history import redo_rows
from storage.pairs import analyses, is_among, pairs
from storage.pairs_encoding import SPAN_COLUMNS
from storage.project import Transaction


@dataclass(frozen=True)
class ReviewFilter:
    """An empty field selects everything."""

    status: ReviewStatus | None = None
    annotator: str = ""
    flagged: bool = False
    with_note: bool = False


def review_conditions(wanted: ReviewFilter) -> list[ColumnElement[bool]]:
    """For `pair_ids` and `count_pairs`."""
    conditions = []
    if wanted.status is ReviewStatus.UNREVIEWED:
        conditions.append(~is_reviewed())
    elif wanted.status:
        having_status = select(verdicts.c.article_id).where(verdicts.c.status == wanted.status)
        conditions.append(pairs.c.article_id.in_(having_status))
    tests = (
        (wanted.annotator, reviews.c.annotator == wanted.annotator),
        (wanted.flagged, reviews.c.flagged),
        (wanted.with_note, reviews.c.note != ""),
    )
    if chosen := [test for value, test in tests if value]:
        conditions.append(pairs.c.article_id.in_(select(reviews.c.article_id).where(IN_FORCE, *chosen)))
    return conditions


def is_reviewed() -> ColumnElement[bool]:
    return exists().where(verdicts.c.article_id == pairs.c.article_id)


def read_annotators(db: Transaction) -> list[str]:
    """Those who edited here, and those whose reviews were merged in."""
    looked_at = select(reviews.c.annotator).where(IN_FORCE, ~reviews.c.in_bulk)
    return sorted(db.scalars(looked_at.union(select(review_steps.c.annotator))))


def decide_in_bulk(
    db: Transaction,
    step_id: int,
    article_ids: Sequence[int],
    annotator: str,
    time: float,
    status: ReviewStatus,
) -> int:
    """How many it decided. It passes over what anyone has edited, flagged, noted or decided."""
    analysis, review = analyses.c, reviews.c
    kept = analysis[SPAN_COLUMNS[DEFAULT_METHOD]]
    own = and_(IN_FORCE, review.article_id == analysis.article_id)
    is_blank = and_(
        review.status == ReviewStatus.UNREVIEWED, ~review.flagged, review.note == "", review.kept == kept
    )
    blank = select(review.id).where(own, review.annotator == annotator).scalar_subquery()
    given = {
        "step_id": step_id,
        "annotator": annotator,
        "time": time,
        "status": status.value,
        "in_bulk": True,
    }
    copied = analysis["article_id", "source_start", "source_end", "tree"]
    untouched = select(*map(literal, given.values()), literal(False), blank, kept, *copied).where(
        is_among(analysis.article_id, article_ids), ~exists().where(own, ~is_blank)
    )
    if status is ReviewStatus.ACCEPTED:
        untouched = untouched.where(kept != b"")
    names = [*given, "in_force", "replaces", "kept", *copied.keys()]
    added = db.scalars(insert(reviews).from_select(names, untouched).returning(review.id)).all()
    redo_rows(db, added)
    return len(added)
