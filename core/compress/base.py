"""The one interface of all compressors."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from core.language.sentence import Kept, Sentence
from core.spans import Spans, text_of


@dataclass(frozen=True)
class Limit:
    """At most `length` code points; with `half_width`, half-width characters count as half."""

    length: float
    half_width: bool = False

    def measure(self, text: str) -> float:
        if not self.half_width:
            return len(text)
        return sum(0.5 if unicodedata.east_asian_width(c) in ("Na", "H") else 1 for c in text)

    def admits(self, text: str) -> bool:
        return self.measure(text) <= self.length


@dataclass(frozen=True)
class Request:
    sentence: Sentence
    limit: Limit
    # The user's pins. Only `sentei` can honour them.
    keep: Kept = frozenset()
    drop: Kept = frozenset()


@dataclass(frozen=True)
class Compression:
    source: str
    spans: Spans
    # Not a sentence, because none fits the limit.
    fragment: bool = False

    @classmethod
    def of(cls, sentence: Sentence, kept: Kept, *, fragment: bool = False) -> "Compression":
        return cls(sentence.text, sentence.spans_of(kept), fragment)

    @property
    def text(self) -> str:
        return text_of(self.source, self.spans)


@dataclass(frozen=True)
class Example:
    """What a compressor learns from. The length of what is kept is the limit."""

    sentence: Sentence
    kept: Kept
    weight: float = 1.0


class Compressor(ABC):
    @abstractmethod
    def compress(self, requests: Sequence[Request]) -> list[Compression]:
        """One compression per request, never over its limit."""
