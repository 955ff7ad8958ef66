"""Named sets of reference compressions, and other systems' outputs for them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    delete,
    exists,
    func,
    select,
    update,
)
from sqlalchemy.dialects.sqlite import insert

from core.article import content_key
from core.errors import SenteiError
from core.evaluate.references import Output, Reference, Role, Source
from core.i18n import tr
from storage.articles import articles
from storage.jobs import now
from storage.project import Transaction
from storage.schema import metadata

reference_sets = Table(
    "reference_sets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    sqlite_autoincrement=True,
)

reference_sources = Table(
    "reference_sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("set_id", ForeignKey(reference_sets.c.id, ondelete="CASCADE"), nullable=False),
    Column("key", LargeBinary, nullable=False),
    Column("own_id", Text, nullable=False),
    Column("article_id", ForeignKey(articles.c.id)),
    Column("added", Text, nullable=False),
    Column("text", Text, nullable=False),
    UniqueConstraint("set_id", "text"),
)

reference_texts = Table(
    "reference_texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", ForeignKey(reference_sources.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
)

imported_outputs = Table(
    "imported_outputs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("set_id", ForeignKey(reference_sets.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("system", Text, nullable=False),
    Column("length", Integer),
    Column("source", Text, nullable=False),
    Column("text", Text, nullable=False),
)


@dataclass(frozen=True)
class ReferenceSet:
    id: int
    name: str
    role: Role
    sources: int
    references: int
    authors: tuple[str, ...]
    imported_systems: tuple[str, ...]
    # When its newest sentence came. A model trained before that may have seen it.
    last_added: str


def ensure_set(db: Transaction, name: str, role: Role) -> int:
    """The id of the set with this name. `role` applies only if the set is new."""
    if not (name := name.strip()):
        raise SenteiError(tr("A reference set needs a name."))
    db.execute(insert(reference_sets).values(name=name, role=role).on_conflict_do_nothing())
    return int(db.execute(select(reference_sets.c.id).where(reference_sets.c.name == name)).scalar_one())


def set_role(db: Transaction, set_id: int, role: Role) -> None:
    db.execute(update(reference_sets).where(reference_sets.c.id == set_id).values(role=role))


def delete_set(db: Transaction, set_id: int) -> None:
    db.execute(delete(reference_sets).where(reference_sets.c.id == set_id))


def read_sets(db: Transaction) -> list[ReferenceSet]:
    rows = db.execute(select(reference_sets).order_by(reference_sets.c.id)).all()
    return [_described(db, row.id, row.name, Role(row.role)) for row in rows]


def find_set(db: Transaction, name: str) -> ReferenceSet:
    sets = {each.name: each for each in read_sets(db)}
    if name not in sets:
        raise SenteiError(
            tr(
                "There is no reference set named {name}. The project has: {names}",
                name=name,
                names=", ".join(sets) or "-",
            )
        )
    return sets[name]


def add_sources(db: Transaction, set_id: int, sources: Iterable[Source]) -> int:
    """Adds to whatever references each sentence has already. Returns how many references were new."""
    added, texts = 0, reference_texts.c
    for source in sources:
        row = insert(reference_sources).values(
            set_id=set_id,
            key=content_key(source.text),
            own_id=source.own_id,
            article_id=source.article_id,
            added=now(),
            text=source.text,
        )
        article_id = func.coalesce(reference_sources.c.article_id, row.excluded.article_id)
        upsert = row.on_conflict_do_update(set_={"article_id": article_id})
        source_id = db.execute(upsert.returning(reference_sources.c.id)).scalar_one()
        stored = select(texts.text, texts.author).where(texts.source_id == source_id)
        # Counted, since two unnamed people may well write the same reference.
        new = Counter(source.references) - Counter(Reference(*each) for each in db.execute(stored))
        if new:
            db.execute(
                insert(reference_texts), [{"source_id": source_id, **vars(each)} for each in new.elements()]
            )
        added += new.total()
    return added


def remove_reference(db: Transaction, set_id: int, source: str, reference: Reference) -> None:
    """A sentence leaves the set with its last reference."""
    is_source = (reference_sources.c.set_id == set_id) & (reference_sources.c.text == source)
    texts = reference_texts.c
    newest = select(func.max(texts.id)).where(
        texts.source_id.in_(select(reference_sources.c.id).where(is_source)),
        texts.author == reference.author,
        texts.text == reference.text,
    )
    db.execute(delete(reference_texts).where(texts.id == db.scalar(newest)))
    has_references = exists().where(texts.source_id == reference_sources.c.id)
    db.execute(delete(reference_sources).where(is_source, ~has_references))


def read_sources(db: Transaction, set_id: int, text: str | None = None) -> list[Source]:
    """In the order of adding; with `text`, only that sentence."""
    source, reference = reference_sources.c, reference_texts.c
    query = (
        select(source.text, source.own_id, source.article_id, reference.text, reference.author)
        .join_from(reference_sources, reference_texts)
        .where(source.set_id == set_id, *([] if text is None else [source.text == text]))
        .order_by(source.id, reference.id)
    )
    return [
        Source(sentence, tuple(Reference(*row[3:]) for row in rows), own_id, article_id)
        for (sentence, own_id, article_id), rows in groupby(db.execute(query), lambda row: row[:3])
    ]


def reference_keys(db: Transaction) -> set[bytes]:
    """The `content_key` of every sentence that training must leave out."""
    return set(db.scalars(select(reference_sources.c.key)))


def reference_roles(db: Transaction) -> dict[bytes, Role]:
    """By `content_key`. A sentence in both a dev and a test set counts as test."""
    query = select(reference_sources.c.key, reference_sets.c.role).join(reference_sets)
    return {key: Role(role) for key, role in db.execute(query.order_by(reference_sets.c.role == Role.TEST))}


def replace_outputs(db: Transaction, set_id: int, system: str, outputs: Iterable[Output]) -> None:
    column = imported_outputs.c
    db.execute(delete(imported_outputs).where(column.set_id == set_id, column.system == system))
    rows = [
        {"set_id": set_id, "system": system, "length": each.limit, "source": each.source, "text": each.text}
        for each in outputs
    ]
    if rows:
        db.execute(insert(imported_outputs), rows)


def read_outputs(db: Transaction, set_id: int) -> list[Output]:
    column = imported_outputs.c
    query = select(column.system, column.source, column.text, column.length).where(column.set_id == set_id)
    return [Output(*row) for row in db.execute(query.order_by(column.id))]


def _described(db: Transaction, set_id: int, name: str, role: Role) -> ReferenceSet:
    in_set = reference_sources.c.set_id == set_id
    author, system = reference_texts.c.author, imported_outputs.c.system
    by_author = db.execute(
        select(author, func.count()).join(reference_sources).where(in_set).group_by(author).order_by(author)
    ).all()
    systems = select(system).distinct().where(imported_outputs.c.set_id == set_id).order_by(system)
    return ReferenceSet(
        set_id,
        name,
        role,
        sources=db.execute(select(func.count()).select_from(reference_sources).where(in_set)).scalar_one(),
        references=sum(count for _, count in by_author),
        authors=tuple(each for each, _ in by_author if each),
        imported_systems=tuple(db.scalars(systems)),
        last_added=db.scalar(select(func.max(reference_sources.c.added)).where(in_set)) or "",
    )
