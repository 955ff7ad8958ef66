"""The automatic result for each article. People's corrections are stored apart, where no rebuild reaches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Row,
    Table,
    Text,
    select,
)

from core.pairs.record import PairRecord
from storage.articles import articles
from storage.conditions import is_among
from storage.pairs.encoding import (
    SPAN_COLUMNS,
    UNANALYSED,
    unpack_failed,
    unpack_kinds,
    unpack_spans,
    unpack_tree,
    unpack_warnings,
)
from storage.project import Transaction
from storage.schema import metadata

# One run of the build, with the parser, dictionary and abbreviations that it used.
builds = Table(
    "builds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version", Text, nullable=False),
    sqlite_autoincrement=True,
)

# Only what lists filter and sort by, so that scanning two million rows is quick.
pairs = Table(
    "pairs",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("build_id", ForeignKey(builds.c.id), nullable=False),
    Column("ratio", Float, nullable=False),
    Column("failed", Integer, nullable=False),
    Column("match_kinds", Integer, nullable=False),
    Column("warnings", Text, nullable=False),
    Column("doubt", Float, nullable=False),
)
Index(
    "ix_pairs_doubt",
    pairs.c.doubt.desc(),
    *pairs.c["article_id", "ratio", "failed", "match_kinds", "warnings"],
)

analyses = Table(
    "analyses",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    # The first sentence, in code points of the body, and its content key.
    Column("source_start", Integer, nullable=False),
    Column("source_end", Integer, nullable=False),
    Column("source_key", LargeBinary, nullable=False),
    Column("tree", LargeBinary, nullable=False),
    *(Column(name, LargeBinary, nullable=False) for name in SPAN_COLUMNS.values()),
)

unanalysed = Table(
    "unanalysed",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("reason", Text, nullable=False),
)


@dataclass(frozen=True)
class StoredPair(PairRecord):
    own_id: str


def read_pairs(db: Transaction, article_ids: Sequence[int]) -> list[StoredPair]:
    """In the order asked for, without the articles that have no pair."""
    rows = db.execute(
        select(pairs, *analyses.c[1:], *articles.c["own_id", "headline", "body"])
        .join_from(pairs, analyses, pairs.c.article_id == analyses.c.article_id)
        .join(articles, pairs.c.article_id == articles.c.id)
        .where(is_among(pairs.c.article_id, article_ids))
    )
    found = {row.article_id: _stored_pair(row) for row in rows}
    return [found[article_id] for article_id in article_ids if article_id in found]


def read_source_keys(db: Transaction, article_ids: Sequence[int]) -> dict[int, bytes]:
    query = select(*analyses.c["article_id", "source_key"]).where(
        is_among(analyses.c.article_id, article_ids)
    )
    return dict(db.execute(query).all())


def read_unanalysed(db: Transaction, limit: int) -> list[tuple[str, str, str]]:
    """The own id, the headline and the reason."""
    query = select(*articles.c["own_id", "headline"], unanalysed.c.reason).join_from(unanalysed, articles)
    return [tuple(row) for row in db.execute(query.order_by(unanalysed.c.article_id).limit(limit))]


def is_analysed() -> ColumnElement[bool]:
    return pairs.c.failed != UNANALYSED


def _stored_pair(row: Row[Any]) -> StoredPair:
    field = row._mapping
    start, end = field["source_start"], field["source_end"]
    return StoredPair(
        field["article_id"],
        field["headline"],
        field["body"][start:end],
        (start, end),
        unpack_tree(field["tree"]),
        field["ratio"],
        unpack_failed(field["failed"]),
        {method: unpack_spans(field[name]) for method, name in SPAN_COLUMNS.items()},
        unpack_kinds(field["match_kinds"]),
        unpack_warnings(field["warnings"]),
        field["doubt"],
        field["own_id"],
    )
