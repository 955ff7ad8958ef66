"""How often each word occurs per method and threshold, from which the vocabulary's sizes follow."""

import numpy as np
from sqlalchemy import Column, LargeBinary, Table, Text, select

from core.pairs.methods import Method
from core.pairs.vocabulary import COUNTS_SHAPE, FEWEST_OCCURRENCES, WordCounts
from storage.conditions import is_among
from storage.pairs.counts import VOCABULARY_SIZES
from storage.project import Transaction
from storage.schema import metadata
from storage.settings import read_setting, write_setting

_OUTDATED = "vocabulary_outdated"
_NEVER_SEEN = np.zeros(COUNTS_SHAPE, np.uint8).tobytes()

word_counts = Table(
    "word_counts",
    metadata,
    Column("word", Text, primary_key=True),
    Column("counts", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)


def add_word_counts(db: Transaction, new: WordCounts) -> None:
    query = select(word_counts.c.word, word_counts.c.counts).where(is_among(word_counts.c.word, new.words))
    stored: dict[str, bytes] = dict(db.execute(query).all())
    packed = b"".join([stored.get(word, _NEVER_SEEN) for word in new.words])
    before = np.frombuffer(packed, np.uint8).reshape(new.counts.shape)
    after = (before + new.counts).clip(max=FEWEST_OCCURRENCES)
    changed = [(new.words[i], after[i].tobytes()) for i in np.flatnonzero((after != before).any((1, 2)))]
    if changed:
        db.exec_driver_sql("INSERT OR REPLACE INTO word_counts VALUES (?, ?)", changed)
    gained = ((after == FEWEST_OCCURRENCES) & (before < FEWEST_OCCURRENCES)).sum(0)
    sizes = read_setting(db, VOCABULARY_SIZES, {})
    totals = {
        method: (row + sizes.get(method, 0)).tolist() for method, row in zip(Method, gained, strict=True)
    }
    write_setting(db, VOCABULARY_SIZES, totals)


def clear_word_counts(db: Transaction) -> None:
    db.execute(word_counts.delete())
    write_setting(db, VOCABULARY_SIZES, {})


def is_vocabulary_outdated(db: Transaction) -> bool:
    """A replaced pair's words cannot be taken away, since the dictionary that cut them may be gone."""
    return bool(read_setting(db, _OUTDATED))


def set_vocabulary_outdated(db: Transaction, outdated: bool) -> None:
    write_setting(db, _OUTDATED, outdated)
