"""Everything that could be an article's summary: filled patterns, and a compression of its first sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.compress.base import Compression
from core.language.grammar.rules import mask_of
from core.language.words import split_words
from core.titles.grounded.events import Event, find_events
from core.titles.grounded.frames import HeadlinePatterns
from core.titles.grounded.needs import cost_of_compression
from core.titles.grounded.outline import Outline
from core.titles.grounded.phrasing import Phrasing
from core.titles.grounded.salience import is_scored
from core.titles.grounded.slots import Filled, fill_frames
from core.titles.grounded.wording import Wording, charged
from core.titles.statistics import CorpusStatistics, Transitions, pair_key
from core.titles.summary import KeyWord

# A word earns its place if it is likelier than this to be in the headline.
BREAK_EVEN = 0.1
# A later sentence leans on those before it, which the reader of a summary has not seen.
COST_OF_LATER_SENTENCE = 1.0
COST_OF_COMPRESSION = 0.3
COST_OF_NAMELESS = 0.5
COST_OF_MISSING_CASE = 0.8
# A filling that costs more is not safe, and is not offered.
HIGHEST_COST = 1.8
FILLINGS_PER_EVENT = 5
MOST_FILLINGS = 20
_CASES = ("を", "に", "から", "と")


@dataclass(frozen=True)
class Evidence:
    """What is known about one article."""

    # Of its opening sentences; and each of their words' chance of being in the headline.
    outlines: Sequence[Outline]
    chances: Sequence[Sequence[float]]
    key_words: Sequence[KeyWord]
    statistics: CorpusStatistics
    patterns: HeadlinePatterns


@dataclass(frozen=True)
class Proposal:
    sentence: int
    wording: Wording
    # None for a compression.
    filled: Filled | None = None

    @cached_property
    def surfaces(self) -> list[str]:
        return [word.surface for word in split_words(self.wording.text)]


def propose_fillings(evidence: Evidence, length: int) -> list[Proposal]:
    """From the first sentence that tells of an event. Later ones may be misleading background."""
    for number, outline in enumerate(evidence.outlines):
        if events := list(find_events(outline)):
            return _best(list(_fillings(evidence, number, events, length)), MOST_FILLINGS)
    return []


def propose_compression(outline: Outline, compression: Compression) -> Proposal:
    """Of the first sentence. A headline has no full stop."""
    kept = [index for index in outline.sentence.words_in(compression.spans) if index < outline.layout.stop]
    wording = Wording(outline.sentence.text_of(kept).strip(), words=mask_of(kept))
    cost = (
        COST_OF_COMPRESSION
        + cost_of_compression(outline, wording.words)
        + _cost_of_nameless(outline, wording)
    )
    return Proposal(0, charged([wording], cost)[0])


def _fillings(evidence: Evidence, number: int, events: list[Event], length: int) -> Iterator[Proposal]:
    outline = evidence.outlines[number]
    chances = zip(outline.words, evidence.chances[number], strict=True)
    phrasing = Phrasing(outline, [p - BREAK_EVEN if is_scored(word) else 0.0 for word, p in chances], length)
    for event in events:
        proposals = []
        for filled in fill_frames(event, phrasing, evidence.patterns):
            cost = COST_OF_LATER_SENTENCE * bool(number) + _cost_of_nameless(outline, filled.wording)
            cost += COST_OF_MISSING_CASE * _lacks_usual_case(outline, filled, evidence.statistics.bigrams)
            proposals.append(Proposal(number, charged([filled.wording], cost)[0], filled))
        yield from _best(
            [each for each in proposals if each.wording.cost <= HIGHEST_COST], FILLINGS_PER_EVENT
        )


def _best(proposals: list[Proposal], count: int) -> list[Proposal]:
    return sorted(proposals, key=lambda proposal: -proposal.wording.gain)[:count]


def _cost_of_nameless(outline: Outline, wording: Wording) -> float:
    return COST_OF_NAMELESS if outline.names and not wording.words & outline.names else 0.0


def _lacks_usual_case(outline: Outline, filled: Filled, bigrams: Transitions) -> bool:
    """The corpus shows that 隠す mostly follows を, and 撤退 から, so 少年が隠す is unfinished."""
    predicate = filled.event.predicate
    if outline.is_passive(predicate) or not filled.wording.words >> predicate.core & 1:
        return False
    verb = outline.words[predicate.content[0]].surface
    counts = {mark: bigrams.counts.get(pair_key(mark, verb), 0) for mark in (*_CASES, "が", "で", "は", "、")}
    usual = ("を",) if 2 * counts["を"] > sum(counts.values()) else (*_CASES, "へ")
    needs_case = 2 * sum(counts[case] for case in _CASES) > sum(counts.values())
    return needs_case and not any(slot in (*usual, "〜と", "について") for slot in filled.frame)
