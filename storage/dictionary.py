"""A project's user dictionary and known abbreviations."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Column, Table, Text, insert, select

from core.language.user_dictionary import NO_USER_WORDS, UserDictionary, UserWord
from core.pairs.abbreviations import NO_ABBREVIATIONS, Abbreviation, Abbreviations
from storage.conditions import is_among
from storage.project import Transaction
from storage.schema import metadata

user_words = Table(
    "user_words",
    metadata,
    Column("surface", Text, primary_key=True),
    Column("part_of_speech", Text, nullable=False),
)
abbreviations = Table(
    "abbreviations",
    metadata,
    Column("short", Text, primary_key=True),
    Column("full", Text, primary_key=True),
)


@dataclass(frozen=True)
class Lexicon:
    user_dictionary: UserDictionary = NO_USER_WORDS
    abbreviations: Abbreviations = NO_ABBREVIATIONS


def load_lexicon(db: Transaction) -> Lexicon:
    words = db.execute(select(user_words).order_by(user_words.c.surface))
    entries = db.execute(select(abbreviations).order_by(*abbreviations.c))
    return Lexicon(
        UserDictionary(tuple(map(UserWord._make, words))),
        Abbreviations(tuple(map(Abbreviation._make, entries))),
    )


def save_entries(db: Transaction, words: Iterable[UserWord], known: Iterable[Abbreviation]) -> None:
    for table, entries in ((user_words, words), (abbreviations, known)):
        if rows := [entry._asdict() for entry in entries]:
            db.execute(insert(table).prefix_with("OR REPLACE"), rows)


def delete_entries(db: Transaction, surfaces: Iterable[str], known: Iterable[Abbreviation]) -> int:
    deleted = db.execute(user_words.delete().where(is_among(user_words.c.surface, surfaces))).rowcount
    for short, full in known:
        same = (abbreviations.c.short == short) & (abbreviations.c.full == full)
        deleted += db.execute(abbreviations.delete().where(same)).rowcount
    return deleted
