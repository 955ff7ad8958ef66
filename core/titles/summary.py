"""What both methods return."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import SenteiError
from core.i18n import tr, translatable
from core.spans import Spans

DEFAULT_LENGTH = 30
LONGEST_SUMMARY = 200


class SummaryMethod(StrEnum):
    GROUNDED = "grounded"
    # `grounded` without the compressor's candidates.
    PATTERNS = "patterns"
    PAPER = "paper"

    @property
    def label(self) -> str:
        return tr(_METHOD_LABELS[self])


_METHOD_LABELS = {
    SummaryMethod.GROUNDED: translatable("grounded: patterns and compressor"),
    SummaryMethod.PATTERNS: translatable("patterns: no compressor"),
    SummaryMethod.PAPER: translatable("paper: as published"),
}


class Origin(StrEnum):
    PATTERN = "pattern"
    COMPRESSOR = "compressor"
    # A compression, given because no pattern could be filled safely.
    FALLBACK = "fallback"

    @property
    def label(self) -> str:
        return tr(_ORIGIN_LABELS[self])


_ORIGIN_LABELS = {
    Origin.PATTERN: translatable("Pattern"),
    Origin.COMPRESSOR: translatable("Compressor"),
    Origin.FALLBACK: translatable("Fall-back"),
}


@dataclass(frozen=True)
class KeyWord:
    text: str
    idf_rank: int
    svm_rank: int
    score: float


@dataclass(frozen=True)
class Candidate:
    text: str
    origin: Origin
    # Where its words stand in the article's body.
    evidence: Spans
    # Higher is better under `grounded`; under `paper` it is a cost.
    score: float = 0.0
    pattern: str = ""
    key_word: str = ""


@dataclass(frozen=True)
class Summary:
    """Best first. Without candidates, `note` says why."""

    candidates: tuple[Candidate, ...] = ()
    key_words: tuple[KeyWord, ...] = ()
    note: str = ""

    @property
    def text(self) -> str:
        return self.candidates[0].text if self.candidates else ""


def check_length(length: int | None) -> None:
    if length is not None and not 1 <= length <= LONGEST_SUMMARY:
        raise SenteiError(tr("A summary's length must be from 1 to {most}.", most=LONGEST_SUMMARY))
