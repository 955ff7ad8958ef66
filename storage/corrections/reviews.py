"""People's reviews of pairs. Each edit adds a row, and so keeps its annotator and time."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Row,
    Table,
    Text,
    bindparam,
    delete,
    false,
    func,
    insert,
    select,
    true,
    update,
)

from core.pairs.correction import DECIDED, Correction, Link, Review, ReviewStatus, verdict_of
from core.pairs.shared_words import MatchKind
from storage.articles import articles
from storage.conditions import is_among
from storage.pairs.encoding import pack_spans, pack_tree, unpack_spans, unpack_tree
from storage.project import Transaction
from storage.schema import metadata

# What one undo takes back.
review_steps = Table(
    "review_steps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("annotator", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("undone", Boolean, nullable=False, default=False),
    Index(None, "annotator", "undone"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("step_id", ForeignKey(review_steps.c.id), nullable=False, index=True),
    # The row that was in force before this one, and whether this one is now.
    Column("replaces", Integer),
    Column("in_force", Boolean, nullable=False),
    # The row that made this decision, where this one only changes a note or flag.
    Column("repeats", Integer),
    Column("article_id", ForeignKey(articles.c.id), nullable=False),
    Column("annotator", Text, nullable=False),
    Column("time", Float, nullable=False),
    Column("status", Text, nullable=False),
    Column("flagged", Boolean, nullable=False, default=False),
    Column("in_bulk", Boolean, nullable=False, default=False),
    Column("settles", Boolean, nullable=False, default=False),
    Column("own_tree", Boolean, nullable=False, default=False),
    Column("source_start", Integer, nullable=False),
    Column("source_end", Integer, nullable=False),
    Column("tree", LargeBinary, nullable=False),
    Column("kept", LargeBinary, nullable=False),
    Column("keeps", LargeBinary, nullable=False, default=b""),
    Column("drops", LargeBinary, nullable=False, default=b""),
    Column("root", Integer),
    Column("links", Text),
    Column("note", Text, nullable=False, default=""),
)
# SQLite uses a partial index only for a query that has the very same test.
IN_FORCE, ONE_BY_ONE = reviews.c.in_force == true(), reviews.c.in_bulk == false()
Index("ix_reviews_one_by_one", reviews.c.annotator, sqlite_where=ONE_BY_ONE)
Index("ix_reviews_in_force", reviews.c.article_id, reviews.c.annotator, unique=True, sqlite_where=IN_FORCE)

# `verdict_of` each article that somebody has decided on, kept up to date for filters and exports.
verdicts = Table(
    "verdicts",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("status", Text, nullable=False, index=True),
    Column("review_id", Integer),
)


def add_step(db: Transaction, annotator: str, time: float) -> int:
    """Starts a step of the annotator's history. What they had undone can no longer be redone."""
    undone = select(review_steps.c.id).where(review_steps.c.annotator == annotator, review_steps.c.undone)
    db.execute(delete(reviews).where(reviews.c.step_id.in_(undone)))
    db.execute(delete(review_steps).where(review_steps.c.id.in_(undone)))
    added = insert(review_steps).values(annotator=annotator, time=time).returning(review_steps.c.id)
    return int(db.execute(added).scalar_one())


def save_reviews(db: Transaction, step_id: int, new: Sequence[Review]) -> None:
    """Each takes the place of its annotator's earlier review of that article."""
    retire = (
        update(reviews)
        .where(
            IN_FORCE, reviews.c.article_id == bindparam("article"), reviews.c.annotator == bindparam("who")
        )
        .values(in_force=False)
        .returning(reviews)
    )
    for review in new:
        row = {"step_id": step_id, **_columns(review)}
        if old := db.execute(retire, {"article": review.article_id, "who": review.annotator}).first():
            is_remark = (old.note, old.flagged) != (review.note, review.flagged) and review.repeats(
                review_from_row(old)
            )
            row |= {"replaces": old.id, "repeats": (old.repeats or old.id) if is_remark else None}
        db.execute(insert(reviews), row)
    update_verdicts(db, [review.article_id for review in new])


def read_reviews(db: Transaction, article_ids: Sequence[int]) -> dict[int, list[Review]]:
    """Every annotator's latest, ready for `verdict_of`. Articles without any are left out."""
    return {key: list(found.values()) for key, found in _reviews_by_id(db, article_ids).items()}


def review_statuses(db: Transaction, article_ids: Sequence[int] | None = None) -> dict[int, ReviewStatus]:
    """Unreviewed articles are left out."""
    query = select(verdicts.c.article_id, verdicts.c.status)
    if article_ids is not None:
        query = query.where(is_among(verdicts.c.article_id, article_ids))
    return {article_id: ReviewStatus(status) for article_id, status in db.execute(query)}


def read_reviewed(db: Transaction, article_ids: Sequence[int]) -> dict[int, Review]:
    """The review that counts. Articles that are unreviewed or in conflict are left out."""
    query = _counting().where(is_among(verdicts.c.article_id, article_ids))
    return {row.article_id: review_from_row(row) for row in db.execute(query)}


def read_own_trees(db: Transaction) -> list[Review]:
    """The approved reviews whose tree a person has changed."""
    query = _counting().where(verdicts.c.status == ReviewStatus.CORRECTED, reviews.c.own_tree)
    return [review_from_row(row) for row in db.execute(query.order_by(verdicts.c.article_id))]


def update_verdicts(db: Transaction, article_ids: Sequence[int]) -> None:
    db.execute(delete(verdicts).where(is_among(verdicts.c.article_id, article_ids)))
    decided = (
        select(reviews.c.article_id)
        .where(IN_FORCE, reviews.c.status.in_(DECIDED), is_among(reviews.c.article_id, article_ids))
        .group_by(reviews.c.article_id)
    )
    # An only review is its own verdict, which keeps bulk actions inside SQLite.
    alone = decided.add_columns(reviews.c.status, reviews.c.id).having(func.count() == 1)
    db.execute(insert(verdicts).from_select(verdicts.c.keys(), alone))
    for article_id, found in _reviews_by_id(db, db.scalars(decided.having(func.count() > 1)).all()).items():
        status, counted = verdict_of(list(found.values()))
        review_id = next((key for key, review in found.items() if review is counted), None)
        db.execute(insert(verdicts), {"article_id": article_id, "status": status, "review_id": review_id})


def _counting() -> Any:
    return select(reviews).join_from(verdicts, reviews, verdicts.c.review_id == reviews.c.id)


def _reviews_by_id(db: Transaction, article_ids: Sequence[int]) -> dict[int, dict[int, Review]]:
    found: dict[int, dict[int, Review]] = defaultdict(dict)
    rows = db.execute(select(reviews).where(IN_FORCE, is_among(reviews.c.article_id, article_ids)))
    for row in sorted(rows, key=lambda row: row.repeats or row.id):
        found[row.article_id][row.id] = review_from_row(row)
    return found


def _columns(review: Review) -> dict[str, object]:
    correction = review.correction
    return {
        **{name: value for name, value in vars(review).items() if name != "correction"},
        "in_force": True,
        "source_start": correction.span[0],
        "source_end": correction.span[1],
        "tree": pack_tree(correction.tree),
        "kept": pack_spans(correction.kept),
        "own_tree": correction.own_tree,
        "links": None if correction.links is None else json.dumps(correction.links),
        "root": correction.root,
        "keeps": pack_spans(correction.keeps),
        "drops": pack_spans(correction.drops),
    }


def review_from_row(row: Row[Any]) -> Review:
    links = None
    if row.links is not None:
        links = tuple(Link(MatchKind(kind), tuple(a), tuple(b)) for kind, a, b in json.loads(row.links))
    correction = Correction(
        (row.source_start, row.source_end),
        unpack_tree(row.tree),
        unpack_spans(row.kept),
        row.own_tree,
        links,
        row.root,
        unpack_spans(row.keeps),
        unpack_spans(row.drops),
    )
    marks = (row.note, row.flagged, row.in_bulk, row.settles)
    return Review(row.article_id, row.annotator, row.time, ReviewStatus(row.status), correction, *marks)
