"""A project's known abbreviations: those that characters do not reveal, such as 五輪 for オリンピック."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.language.sentence import Word


class Abbreviation(NamedTuple):
    short: str
    full: str


@dataclass(frozen=True)
class Abbreviations:
    entries: tuple[Abbreviation, ...] = ()

    @property
    def version(self) -> str:
        return hashlib.sha256(repr(sorted(self.entries)).encode()).hexdigest()[:8] if self.entries else ""

    def counterparts(
        self, headline: Sequence[Word], source: Sequence[Word]
    ) -> Iterator[tuple[range, list[range]]]:
        """Each run of headline words that is a known form, with the runs that are its other forms."""
        in_headline = list(self._known_runs(headline))
        in_source = list(self._known_runs(source)) if in_headline else []
        for run, text in in_headline:
            if others := [other for other, other_text in in_source if other_text in self._others[text]]:
                yield run, others

    def _known_runs(self, words: Sequence[Word]) -> Iterator[tuple[range, str]]:
        surfaces = [_folded(word.surface) for word in words]
        for first in range(len(words)):
            text = ""
            for last in range(first, len(words)):
                text += surfaces[last]
                if text not in self._beginnings:
                    break
                if text in self._others:
                    yield range(first, last + 1), text

    @cached_property
    def _others(self) -> dict[str, set[str]]:
        return _other_forms(self.entries) if self.entries else {}

    @cached_property
    def _beginnings(self) -> set[str]:
        return {text[:length] for text in self._others for length in range(1, len(text) + 1)}


NO_ABBREVIATIONS = Abbreviations()


@lru_cache(maxsize=2)
def _other_forms(entries: tuple[Abbreviation, ...]) -> dict[str, set[str]]:
    """All the forms that lead to one full name match. Two names that share a short form stay apart."""
    import networkx as nx

    stands_for = nx.DiGraph([(_folded(short), _folded(full)) for short, full in entries])
    others: dict[str, set[str]] = {form: set() for form in stands_for}
    for name in stands_for:
        forms = {name, *nx.ancestors(stands_for, name)}
        for form in forms:
            others[form] |= forms - {form}
    return others


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
