"""The build's side of the project file: which articles are waiting, and saving a batch of them."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    func,
    insert,
    or_,
    select,
)

from core.article import content_key
from core.language.sentence import Tree
from core.pairs.record import PairRecord
from core.spans import Span
from storage.articles import Selection, articles, selection_conditions
from storage.conditions import is_among
from storage.pairs.counts import change_counts
from storage.pairs.encoding import (
    SPAN_COLUMNS,
    UNANALYSED,
    pack_failed,
    pack_kinds,
    pack_spans,
    pack_tree,
    pack_warnings,
    unpack_tree,
)
from storage.pairs.search import add_to_search, remove_from_search, search_terms
from storage.pairs.stored import analyses, builds, pairs, read_pairs, unanalysed
from storage.project import Transaction
from storage.schema import metadata

# Trees from another parser. They are the user's data: every build takes them in place of its own.
imported_trees = Table(
    "imported_trees",
    metadata,
    Column("article_id", ForeignKey(articles.c.id), primary_key=True),
    Column("source_start", Integer, nullable=False),
    Column("source_end", Integer, nullable=False),
    Column("tree", LargeBinary, nullable=False),
    # The last build before it came, whose pair is thereby out of date.
    Column("after_build", Integer, nullable=False),
)


class ImportedTree(NamedTuple):
    span: Span
    tree: Tree


class WaitingArticle(NamedTuple):
    id: int
    headline: str
    body: str
    imported: ImportedTree | None


@dataclass(frozen=True)
class Waiting:
    """Selected articles with no pair, or whose pair predates a build, a version or an imported tree."""

    selection: Selection
    built_before: int = 0
    version: str | None = None


@dataclass
class BuiltBatch:
    """Rows ready to insert, so that the workers do the packing and the write is short."""

    build_id: int
    pairs: list[tuple[Any, ...]] = field(default_factory=list)
    analyses: list[tuple[Any, ...]] = field(default_factory=list)
    unanalysed: list[tuple[Any, ...]] = field(default_factory=list)
    terms: dict[int, str] = field(default_factory=dict)

    def add(self, record: PairRecord) -> None:
        marks = pack_failed(record.failed), pack_kinds(record.match_kinds), pack_warnings(record.warnings)
        # Rounded, so that a batch adds to few places in the index.
        self.pairs.append((record.article_id, self.build_id, record.ratio, *marks, round(record.doubt, 3)))
        kept = [pack_spans(record.spans[method]) for method in SPAN_COLUMNS]
        key = content_key(record.source)
        self.analyses.append((record.article_id, *record.span, key, pack_tree(record.tree), *kept))
        self.terms[record.article_id] = search_terms(record.headline, record.source)

    def add_failure(self, article_id: int, reason: str) -> None:
        self.pairs.append((article_id, self.build_id, 0.0, UNANALYSED, 0, "", 0.0))
        self.unanalysed.append((article_id, reason))


def add_build(db: Transaction, version: str) -> int:
    return int(db.execute(insert(builds).values(version=version).returning(builds.c.id)).scalar_one())


def waiting_ids(db: Transaction, waiting: Waiting) -> Sequence[int]:
    build_id = pairs.c.build_id
    reasons = [build_id.is_(None), build_id < waiting.built_before, build_id <= imported_trees.c.after_build]
    if waiting.version:
        reasons.append(build_id.in_(select(builds.c.id).where(builds.c.version != waiting.version)))
    query = (
        select(articles.c.id)
        .outerjoin(pairs, pairs.c.article_id == articles.c.id)
        .outerjoin(imported_trees, imported_trees.c.article_id == articles.c.id)
        .where(or_(*reasons), *selection_conditions(waiting.selection))
    )
    return array("q", db.scalars(query.order_by(articles.c.id)))


def read_waiting(db: Transaction, article_ids: Sequence[int]) -> list[WaitingArticle]:
    query = (
        select(*articles.c["id", "headline", "body"], *imported_trees.c["source_start", "source_end", "tree"])
        .outerjoin_from(articles, imported_trees)
        .where(is_among(articles.c.id, article_ids))
    )
    return [
        WaitingArticle(
            article_id, headline, body, ImportedTree((start, end), unpack_tree(tree)) if tree else None
        )
        for article_id, headline, body, start, end, tree in db.execute(query.order_by(articles.c.id))
    ]


def save_batch(db: Transaction, batch: BuiltBatch) -> bool:
    """Whether it replaced any earlier result."""
    ids = [row[0] for row in batch.pairs]
    counted = select(*pairs.c["build_id", "ratio", "failed"]).where(is_among(pairs.c.article_id, ids))
    replaced = [tuple(row) for row in db.execute(counted)]
    changes = Counter(row[1:4] for row in batch.pairs)
    changes.subtract(replaced)
    change_counts(db, changes)
    _update_search(db, batch.terms, read_pairs(db, ids) if replaced else ())
    for table, rows in ((pairs, batch.pairs), (analyses, batch.analyses), (unanalysed, batch.unanalysed)):
        if replaced:
            db.execute(table.delete().where(is_among(table.c.article_id, ids)))
        if rows:
            db.exec_driver_sql(f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(table.c))})", rows)
    return bool(replaced)


def save_imported_trees(db: Transaction, trees: Mapping[int, ImportedTree]) -> None:
    """By article id. The next build makes those articles' pairs again."""
    rows = [
        {"article_id": article_id, "source_start": start, "source_end": end, "tree": pack_tree(tree)}
        for article_id, ((start, end), tree) in trees.items()
    ]
    if rows:
        last_build = db.scalar(select(func.max(builds.c.id))) or 0
        db.execute(insert(imported_trees).prefix_with("OR REPLACE").values(after_build=last_build), rows)


def _update_search(db: Transaction, terms: Mapping[int, str], replaced: Iterable[PairRecord]) -> None:
    before = {record.article_id: search_terms(record.headline, record.source) for record in replaced}
    remove_from_search(db, sorted(before.items() - terms.items()))
    add_to_search(db, [entry for entry in terms.items() if before.get(entry[0]) != entry[1]])
