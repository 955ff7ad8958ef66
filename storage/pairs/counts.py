"""Counts of pairs and of vocabulary, kept up to date by the build so that reading them costs nothing."""

from collections import Counter

from sqlalchemy import Column, Float, Integer, Table, func, select
from sqlalchemy.dialects.sqlite import insert

from core.pairs.filters import THRESHOLDS
from core.pairs.methods import Method
from core.pairs.statistics import PairStatistics, Tally
from storage.articles import count_articles
from storage.pairs.encoding import UNANALYSED, unpack_failed
from storage.pairs.stored import builds
from storage.project import Transaction
from storage.schema import metadata
from storage.settings import read_setting

VOCABULARY_SIZES = "vocabulary_sizes"

pair_counts = Table(
    "pair_counts",
    metadata,
    Column("build_id", Integer, primary_key=True),
    Column("ratio", Float, primary_key=True),
    Column("failed", Integer, primary_key=True),
    Column("articles", Integer, nullable=False),
    sqlite_with_rowid=False,
)


def change_counts(db: Transaction, changes: Counter[tuple[int, float, int]]) -> None:
    """By build, ratio and failed filters."""
    rows = [dict(zip(pair_counts.c.keys(), (*key, change), strict=True)) for key, change in changes.items()]
    upsert = insert(pair_counts)
    total = pair_counts.c.articles + upsert.excluded.articles
    db.execute(upsert.on_conflict_do_update(set_={"articles": total}), rows)
    db.execute(pair_counts.delete().where(pair_counts.c.articles == 0))


def read_statistics(db: Transaction) -> PairStatistics:
    keys = pair_counts.c.ratio, pair_counts.c.failed
    rows = db.execute(select(*keys, func.sum(pair_counts.c.articles)).group_by(*keys)).all()
    sizes = read_setting(db, VOCABULARY_SIZES, {})
    return PairStatistics(
        count_articles(db),
        sum(count for _, failed, count in rows if failed == UNANALYSED),
        tuple(
            Tally(ratio, unpack_failed(failed), count)
            for ratio, failed, count in rows
            if failed != UNANALYSED
        ),
        {method: tuple(sizes.get(method, [0] * len(THRESHOLDS))) for method in Method},
    )


def count_other_versions(db: Transaction, version: str) -> int:
    query = select(func.coalesce(func.sum(pair_counts.c.articles), 0)).where(
        pair_counts.c.build_id == builds.c.id, builds.c.version != version
    )
    return int(db.execute(query).scalar_one())
