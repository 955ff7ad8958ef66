"""Pairs chosen by filters and search, a page at a time."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from sqlalchemy import ColumnElement, Select, exists, func, or_, select

from core.language.grammar import FaultKind
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.shared_words import MatchKind
from storage.articles import Selection, articles, selection_conditions
from storage.conditions import are_many
from storage.pairs.encoding import KIND_BITS, failure_bits, pack_warnings
from storage.pairs.search import matches, pair_search
from storage.pairs.stored import is_analysed, pairs
from storage.project import Transaction

PAGE_SIZE = 200

# Further conditions on `pairs.c.article_id`, such as a review's status.
Conditions = Sequence[ColumnElement[bool]]


class Order(StrEnum):
    ARTICLE = "article"
    DOUBT = "doubt"


@dataclass(frozen=True)
class PairQuery:
    text: str = ""
    # None lists the filtered-out pairs too.
    threshold: float | None = None
    method: Method = DEFAULT_METHOD
    match_kind: MatchKind | None = None
    min_ratio: float = 0
    max_ratio: float = 1
    warning: FaultKind | None = None
    selection: Selection = field(default_factory=Selection)
    order: Order = Order.ARTICLE


def pair_ids(
    db: Transaction,
    query: PairQuery,
    conditions: Conditions = (),
    after: int | None = None,
    limit: int = PAGE_SIZE,
) -> list[int]:
    """`after` is the last id of the page before."""
    if query.order is Order.DOUBT:
        return list(db.scalars(_by_doubt(db, query, conditions, after).limit(limit)))
    statement = _searched(_filtered(db, query, conditions), query.text)
    # Ordered by its own rowid, the search index stops at the end of the page.
    position = pair_search.c.rowid if query.text.strip() else pairs.c.article_id
    if after is not None:
        statement = statement.where(position > after)
    elif query.selection.since:
        # Ids mostly follow dates, so the first page may lie a million rows in. Adding zero makes SQLite
        # look for it in the index of dates.
        first = select(func.min(articles.c.id + 0)).where(*selection_conditions(query.selection))
        statement = statement.where(position >= (db.scalar(first) or 0))
    return list(db.scalars(statement.order_by(position).limit(limit)))


def all_pair_ids(db: Transaction, query: PairQuery, conditions: Conditions = ()) -> "array[int]":
    """In article order, at eight bytes each, for a job that then reads them a page at a time."""
    return array(
        "q", db.scalars(_searched(_filtered(db, query, conditions), query.text).order_by(pairs.c.article_id))
    )


def count_pairs(db: Transaction, query: PairQuery, conditions: Conditions = ()) -> int:
    statement = _searched(_filtered(db, query, conditions), query.text)
    return db.execute(select(func.count()).select_from(statement.subquery())).scalar_one()


def passes_filters(method: Method, threshold: float) -> ColumnElement[bool]:
    high_enough = pairs.c.ratio > threshold if threshold < 1 else pairs.c.ratio == 1
    return high_enough & (pairs.c.failed.bitwise_and(failure_bits(method)) == 0)


def _filtered(db: Transaction, query: PairQuery, conditions: Conditions) -> Select[int]:
    wanted = [is_analysed() if query.threshold is None else passes_filters(query.method, query.threshold)]
    if (query.min_ratio, query.max_ratio) != (0, 1):
        wanted.append(pairs.c.ratio.between(query.min_ratio, query.max_ratio))
    if query.match_kind:
        wanted.append(pairs.c.match_kinds.bitwise_and(KIND_BITS[query.match_kind]) != 0)
    if query.warning:
        wanted += [pairs.c.warnings != "", func.instr(pairs.c.warnings, pack_warnings([query.warning])) > 0]
    statement = select(pairs.c.article_id).where(*wanted, *conditions)
    if not (selected := selection_conditions(query.selection)):
        return statement
    hits = select(articles.c.id).where(*selected)
    if are_many(db, hits):
        return statement.where(hits.where(articles.c.id == pairs.c.article_id).exists())
    return statement.where(pairs.c.article_id.in_(hits))


def _searched(statement: Select[int], text: str) -> Select[int]:
    if not text.strip():
        return statement
    # Adding zero keeps SQLite from scanning the pairs and searching once for each.
    return statement.join(pair_search, pair_search.c.rowid + 0 == pairs.c.article_id).where(matches(text))


def _by_doubt(db: Transaction, query: PairQuery, conditions: Conditions, after: int | None) -> Select[int]:
    statement = _filtered(db, query, conditions)
    if query.text.strip() and are_many(db, select(pair_search.c.rowid).where(matches(query.text))):
        statement = statement.where(
            exists().where(matches(query.text), pair_search.c.rowid == pairs.c.article_id)
        )
    else:
        statement = _searched(statement, query.text)
    if after is not None:
        doubt = db.scalar(select(pairs.c.doubt).where(pairs.c.article_id == after))
        statement = statement.where(
            pairs.c.doubt <= doubt, or_(pairs.c.doubt < doubt, pairs.c.article_id > after)
        )
    return statement.order_by(pairs.c.doubt.desc(), pairs.c.article_id)
