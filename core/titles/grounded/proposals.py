"""Everything that could be an article's summary: filled patterns, and compressions of its first sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.compress.base import Compression
from core.language.grammar.rules import mask_of
from core.language.words import split_words
from core.titles.grounded.events import find_events
from core.titles.grounded.frames import HeadlinePatterns
from core.titles.grounded.outline import Outline
from core.titles.grounded.phrasing import Phrasing
from core.titles.grounded.salience import is_scored
from core.titles.grounded.slots import Filled, fill_frames
from core.titles.grounded.wording import Wording

# A word earns its place if it is likelier than this to be in the headline.
BREAK_EVEN = 0.15
FILLINGS_PER_EVENT = 5
MOST_FILLINGS = 20


@dataclass(frozen=True)
class Proposal:
    sentence: int
    wording: Wording
    # None for a compression.
    filled: Filled | None = None

    @property
    def surfaces(self) -> list[str]:
        return [word.surface for word in split_words(self.wording.text)]


def propose_fillings(
    outlines: Sequence[Outline], chances: Sequence[Sequence[float]], patterns: HeadlinePatterns, length: int
) -> list[Proposal]:
    proposals = [
        Proposal(number, filled.wording, filled)
        for number, outline in enumerate(outlines)
        for filled in _best_fillings(outline, chances[number], patterns, length)
    ]
    return sorted(proposals, key=lambda proposal: -proposal.wording.gain)[:MOST_FILLINGS]


def propose_compression(outline: Outline, compression: Compression) -> Proposal:
    """Of the first sentence. A headline has no full stop."""
    kept = [index for index in outline.sentence.words_in(compression.spans) if index < outline.layout.stop]
    return Proposal(0, Wording(outline.sentence.text_of(kept).strip(), words=mask_of(kept)))


def _best_fillings(
    outline: Outline, chances: Sequence[float], patterns: HeadlinePatterns, length: int
) -> Iterator[Filled]:
    gains = [
        p - BREAK_EVEN if is_scored(word) else 0.0 for word, p in zip(outline.words, chances, strict=True)
    ]
    phrasing = Phrasing(outline, gains, length)
    for event in find_events(outline):
        fillings = sorted(fill_frames(event, phrasing, patterns), key=lambda filled: -filled.wording.gain)
        yield from fillings[:FILLINGS_PER_EVENT]
