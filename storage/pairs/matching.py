"""Finds the articles and pairs that another file speaks of, by their content."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from sqlalchemy import bindparam, select, update

from core.pairs.methods import Method
from core.spans import Spans
from storage.articles import articles
from storage.conditions import is_among
from storage.pairs.encoding import SPAN_COLUMNS, pack_spans
from storage.pairs.stored import analyses
from storage.project import Transaction


class SourceIndex:
    """Every pair's source key, at twenty bytes each."""

    def __init__(self, db: Transaction) -> None:
        rows = map(tuple, db.execute(select(analyses.c.source_key, analyses.c.article_id)))
        found = np.fromiter(rows, [("key", "S12"), ("id", np.int64)])
        order = found["key"].argsort(kind="stable")
        self._keys, self._ids = found["key"][order], found["id"][order]

    def __len__(self) -> int:
        return len(self._ids)

    def article_ids(self, source_key: bytes) -> list[int]:
        first, stop = self._keys.searchsorted(source_key), self._keys.searchsorted(source_key, "right")
        return list(map(int, self._ids[first:stop]))


def find_articles(db: Transaction, keys: Collection[bytes]) -> dict[bytes, int]:
    return dict(db.execute(select(articles.c.key, articles.c.id).where(articles.c.key.in_(keys))).all())


def read_article_keys(db: Transaction, article_ids: Sequence[int]) -> dict[int, bytes]:
    query = select(articles.c.id, articles.c.key).where(is_among(articles.c.id, article_ids))
    return dict(db.execute(query).all())


def replace_compressions(db: Transaction, method: Method, kept: Mapping[int, Spans]) -> None:
    """By article id, until those pairs are next built."""
    if rows := [{"article": key, SPAN_COLUMNS[method]: pack_spans(spans)} for key, spans in kept.items()]:
        db.execute(update(analyses).where(analyses.c.article_id == bindparam("article")), rows)
