"""Finds any run of characters in a headline or source. FTS5's own trigram index would miss 地震."""

import unicodedata
from collections.abc import Sequence
from operator import add

from sqlalchemy import ColumnElement, Integer, Text, column, table

from storage.project import Transaction

SEARCH_TABLE = "pair_search"

pair_search = table(SEARCH_TABLE, column("rowid", Integer), column("terms", Text))

# The tokenizer takes all that is not ASCII for letters, so moving ASCII away makes % and " letters too.
_AWAY_FROM_ASCII = {code: 0xFEE0 + code if code > 0x20 else 0x2400 + code for code in range(0x80)}


def search_terms(headline: str, source: str) -> str:
    """Every two characters in order, for phrases, and then each character once."""
    text = _folded(f"{headline}\n{source}")
    return " ".join([*map(add, text, text[1:]), *dict.fromkeys(text)])


def add_to_search(db: Transaction, entries: Sequence[tuple[int, str]]) -> None:
    """Article ids, with their `search_terms`."""
    if entries:
        db.exec_driver_sql(f"INSERT INTO {SEARCH_TABLE}(rowid, terms) VALUES (?, ?)", list(entries))


def remove_from_search(db: Transaction, entries: Sequence[tuple[int, str]]) -> None:
    """The index keeps no text, so it must be given the very terms that were added."""
    if entries:
        statement = f"INSERT INTO {SEARCH_TABLE}({SEARCH_TABLE}, rowid, terms) VALUES ('delete', ?, ?)"
        db.exec_driver_sql(statement, list(entries))


def matches(text: str) -> ColumnElement[bool]:
    """Rows of `pair_search` that hold each of the text's space-separated words, in any width and case."""
    words = map(_folded, text.split())
    phrases = (" ".join(map(add, word, word[1:])) or word for word in words)
    return pair_search.c.terms.match(" AND ".join(f'"{phrase}"' for phrase in phrases))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_AWAY_FROM_ASCII)
