"""Editing a project's user dictionary and known abbreviations. Existing pairs change only when rebuilt."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from core.errors import SenteiError
from core.i18n import tr
from core.language.user_dictionary import DEFAULT_PART_OF_SPEECH, UserDictionary, UserWord
from core.pairs.abbreviations import Abbreviation
from storage.dictionary import Lexicon, delete_entries, load_lexicon, save_entries
from storage.formats.columns import Field
from storage.formats.tables import Row, read_table
from storage.formats.text import broken_character
from storage.project import Project

T = TypeVar("T")
LONGEST_ENTRY = 100

_WORD_FIELDS = (
    Field("word", ("surface", "単語", "語", "表記", "表層形", "見出し語")),
    Field("part_of_speech", ("pos", "品詞"), required=False),
)
_ABBREVIATION_FIELDS = (
    Field("short", ("abbreviation", "略語", "略称", "省略形")),
    Field("full", ("full form", "expansion", "正式名称", "正式名", "元の表現")),
)


@dataclass(frozen=True)
class ImportedEntries:
    count: int
    # One message for each row that was passed over.
    skipped: tuple[str, ...]

    @property
    def summary(self) -> str:
        return tr(
            "Entries read: {count:,}. Rows skipped: {skipped:,}.", count=self.count, skipped=len(self.skipped)
        )


def read_lexicon(project: Project) -> Lexicon:
    with project.reading() as db:
        return load_lexicon(db)


def add_word(project: Project, surface: str, part_of_speech: str = DEFAULT_PART_OF_SPEECH) -> None:
    _save(project, words=[_word(surface, part_of_speech)])


def add_abbreviation(project: Project, short: str, full: str) -> None:
    _save(project, known=[_abbreviation(short, full)])


def remove_entries(
    project: Project, surfaces: Iterable[str] = (), known: Iterable[Abbreviation] = ()
) -> None:
    with project.writing() as db:
        if not delete_entries(db, surfaces, known):
            raise SenteiError(tr("The dictionary has no such entry."))


def import_words(project: Project, path: Path | None) -> ImportedEntries:
    words, skipped = _read(path, _WORD_FIELDS, lambda row: _word(row["word"], row["part_of_speech"]))
    _save(project, words=words)
    return ImportedEntries(len(words), skipped)


def import_abbreviations(project: Project, path: Path | None) -> ImportedEntries:
    known, skipped = _read(path, _ABBREVIATION_FIELDS, lambda row: _abbreviation(row["short"], row["full"]))
    _save(project, known=known)
    return ImportedEntries(len(known), skipped)


def _save(project: Project, words: Iterable[UserWord] = (), known: Iterable[Abbreviation] = ()) -> None:
    with project.writing() as db:
        save_entries(db, words, known)


def _read(
    path: Path | None, fields: Sequence[Field], entry_of: Callable[[Row], T]
) -> tuple[list[T], tuple[str, ...]]:
    entries, skipped = [], []
    for row in read_table(path, fields, header_optional=True):
        try:
            if row.error:
                raise SenteiError(row.error)
            entries.append(entry_of(row))
        except SenteiError as error:
            skipped.append(tr("Line {line}: {reason}", line=row.line, reason=error))
    if not entries:
        raise SenteiError(skipped[0] if skipped else tr("The file is empty."))
    return entries, tuple(skipped)


def _word(surface: str, part_of_speech: str) -> UserWord:
    word = UserWord(_checked(surface), part_of_speech or DEFAULT_PART_OF_SPEECH)
    # The dictionary refuses an unknown part of speech.
    return UserDictionary((word,)).words[0]


def _abbreviation(short: str, full: str) -> Abbreviation:
    return Abbreviation(_checked(short), _checked(full))


def _checked(text: str) -> str:
    text = text.strip()
    if not 0 < len(text) <= LONGEST_ENTRY or any(unicodedata.category(c) == "Cc" for c in text):
        raise SenteiError(tr("An entry must be one line of 1 to {limit} characters.", limit=LONGEST_ENTRY))
    if reason := broken_character(text):
        raise SenteiError(reason)
    return text
