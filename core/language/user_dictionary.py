"""A project's own words, which stay whole however Sudachi would cut them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr

# The kinds of word that a user may name, as Sudachi tags them.
PARTS_OF_SPEECH: dict[str, tuple[str, ...]] = {
    "固有名詞": ("名詞", "固有名詞", "一般", "*", "*", "*"),
    "人名": ("名詞", "固有名詞", "人名", "一般", "*", "*"),
    "地名": ("名詞", "固有名詞", "地名", "一般", "*", "*"),
    "普通名詞": ("名詞", "普通名詞", "一般", "*", "*", "*"),
    "サ変名詞": ("名詞", "普通名詞", "サ変可能", "*", "*", "*"),
    "形状詞": ("形状詞", "一般", "*", "*", "*", "*"),
    "副詞": ("副詞", "*", "*", "*", "*", "*"),
}
DEFAULT_PART_OF_SPEECH = "固有名詞"


class UserWord(NamedTuple):
    surface: str
    part_of_speech: str = DEFAULT_PART_OF_SPEECH


@dataclass(frozen=True)
class UserDictionary:
    words: tuple[UserWord, ...] = ()

    def __post_init__(self) -> None:
        for word in self.words:
            if not word.surface.strip():
                raise SenteiError(tr("A word in the user dictionary is empty."))
            if word.part_of_speech not in PARTS_OF_SPEECH:
                raise SenteiError(
                    tr(
                        "Unknown part of speech {name} for {word}; use one of {known}",
                        name=word.part_of_speech,
                        word=word.surface,
                        known=", ".join(PARTS_OF_SPEECH),
                    )
                )

    def occurrences(self, text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """Start, end and part of speech of every entry in the text: leftmost first, then longest."""
        for match in self._first_characters.finditer(text):
            start = match.start()
            for length in self._lengths[match.group()]:
                if start + length <= len(text) and (pos := self._tags.get(text[start : start + length])):
                    yield start, start + length, pos

    @cached_property
    def _tags(self) -> dict[str, tuple[str, ...]]:
        return {word.surface: PARTS_OF_SPEECH[word.part_of_speech] for word in self.words}

    @cached_property
    def _lengths(self) -> dict[str, list[int]]:
        lengths: dict[str, set[int]] = {}
        for surface in self._tags:
            lengths.setdefault(surface[0], set()).add(len(surface))
        return {first: sorted(found, reverse=True) for first, found in lengths.items()}

    @cached_property
    def _first_characters(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(''.join(self._lengths))}]" if self.words else "(?!)")


NO_USER_WORDS = UserDictionary()
