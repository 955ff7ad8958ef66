"""Imported articles. They are never changed or removed, so ids run from 1 without gaps."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    select,
)
from sqlalchemy.dialects.sqlite import insert

from core.article import Article
from storage.project import Transaction
from storage.schema import metadata

articles = Table(
    "articles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", LargeBinary, nullable=False, unique=True),
    Column("own_id", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("publisher", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("headline", Text, nullable=False),
    # Last, so that reading the other columns never touches its overflow pages.
    Column("body", Text, nullable=False),
    # Answers any selection without reading a body.
    Index(None, "date", "publisher", "section"),
)

# What there is to select by, kept up to date so that no screen has to scan the articles.
article_groups = Table(
    "article_groups",
    metadata,
    Column("publisher", Text, primary_key=True),
    Column("section", Text, primary_key=True),
    Column("first_date", Text),
    Column("last_date", Text),
)

# A column of free text, taken for the section, would otherwise fill a menu with millions of names.
MOST_FACETS = 1000

ArticleRow = tuple[bytes | str, ...]

_FIELDS = [articles.c[field.name] for field in fields(Article)]


@dataclass(frozen=True)
class Selection:
    """An empty field selects everything. Dates are ISO and inclusive, and leave out undated articles."""

    since: str = ""
    until: str = ""
    publisher: str = ""
    section: str = ""
    own_id: str = ""


@dataclass(frozen=True)
class Facets:
    publishers: tuple[str, ...]
    sections: tuple[str, ...]
    first_date: str
    last_date: str


def selection_conditions(selection: Selection) -> list[ColumnElement[bool]]:
    column = articles.c
    conditions = (
        (selection.since, column.date >= selection.since),
        # "~" sorts after every digit, so that until 2004 takes in all of 2004.
        (selection.until, column.date.between("0", f"{selection.until}~")),
        (selection.publisher, column.publisher == selection.publisher),
        (selection.section, column.section == selection.section),
        (selection.own_id, column.own_id == selection.own_id),
    )
    return [condition for value, condition in conditions if value]


def add_articles(db: Transaction, new: Iterable[Article]) -> int:
    """How many were not there yet."""
    return add_article_rows(db, [article_row(article) for article in new])


def article_row(article: Article) -> ArticleRow:
    """Working out the key is the slow part, so a large import does it outside its transactions."""
    return (article.key, *vars(article).values())


def add_article_rows(db: Transaction, rows: list[ArticleRow]) -> int:
    if not rows:
        return 0
    before = count_articles(db)
    # Straight to the driver: SQLAlchemy's handling of each row would take as long as the insert.
    names = ", ".join(column.name for column in _FIELDS)
    db.exec_driver_sql(
        f"INSERT OR IGNORE INTO articles (key, {names}) VALUES (?{', ?' * len(_FIELDS)})", rows
    )
    _update_groups(db, before)
    return count_articles(db) - before


def count_articles(db: Transaction, selection: Selection | None = None) -> int:
    if selection and (conditions := selection_conditions(selection)):
        return db.execute(select(func.count()).select_from(articles).where(*conditions)).scalar_one()
    return db.execute(select(func.max(articles.c.id))).scalar() or 0


def read_articles(db: Transaction, ids: Collection[int]) -> dict[int, Article]:
    return _read(db, select(articles.c.id, *_FIELDS).where(articles.c.id.in_(ids)))


def page_of_articles(
    db: Transaction, selection: Selection | None = None, after: int = 0, limit: int = 1000
) -> dict[int, Article]:
    """In id order. `after` is the last id of the page before."""
    conditions = selection_conditions(selection or Selection())
    query = select(articles.c.id, *_FIELDS).where(articles.c.id > after, *conditions)
    return _read(db, query.order_by(articles.c.id).limit(limit))


def read_facets(db: Transaction) -> Facets:
    groups = article_groups.c
    publishers, sections = (
        tuple(db.scalars(select(name).distinct().where(name != "").order_by(name).limit(MOST_FACETS)))
        for name in (groups.publisher, groups.section)
    )
    first, last = db.execute(select(func.min(groups.first_date), func.max(groups.last_date))).one()
    return Facets(publishers, sections, first or "", last or "")


def _read(db: Transaction, query: Executable) -> dict[int, Article]:
    return {row[0]: Article(*row[1:]) for row in db.execute(query)}


def _update_groups(db: Transaction, after: int) -> None:
    date = func.nullif(articles.c.date, "")
    group = (articles.c.publisher, articles.c.section)
    added = select(*group, func.min(date), func.max(date)).where(articles.c.id > after).group_by(*group)
    upsert = insert(article_groups).from_select(article_groups.c.keys(), added)
    old, new = article_groups.c, upsert.excluded
    # SQLite's min and max of two values are NULL when either is.
    widened = {
        name: func.coalesce(extreme(old[name], new[name]), old[name], new[name])
        for name, extreme in (("first_date", func.min), ("last_date", func.max))
    }
    db.execute(upsert.on_conflict_do_update(set_=widened))
