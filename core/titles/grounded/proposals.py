"""Proposals for an article's summary, and those of them that filled patterns make."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.language.grammar.rules import mask_of
from core.language.words import split_words
from core.titles.grounded import lexicon
from core.titles.grounded.events import Event, find_events
from core.titles.grounded.evidence import Evidence
from core.titles.grounded.frames import Ending, pattern_name
from core.titles.grounded.needs import cost_of_whole
from core.titles.grounded.outline import Outline
from core.titles.grounded.phrasing import Phrasing
from core.titles.grounded.salience import is_scored
from core.titles.grounded.slots import Filled, fill_frames
from core.titles.grounded.wording import Wording, charged
from core.titles.statistics import Transitions, pair_key

# A word earns its place if it is likelier than this to be in the headline.
BREAK_EVEN = 0.04
# A later sentence leans on those before it, which the reader of a summary has not seen.
COST_OF_LATER_SENTENCE = 0.8
COST_OF_MISSING_CASE = 0.8
COST_OF_MISSING_CHARGE = 0.4
# A filling that costs more is not safe, and is not offered.
HIGHEST_COST = 2.2
FILLINGS_PER_EVENT = 8
MOST_FILLINGS = 20
_CASES = ("を", "に", "から", "と")
# 優勝が決定, 統合で合意
_SETTLED = {"決定": ("が", "に"), "合意": ("で", "に")}


@dataclass(frozen=True)
class Proposal:
    sentence: int
    wording: Wording
    # None for a compression.
    filled: Filled | None = None
    is_safe: bool = True

    @property
    def pattern(self) -> str:
        return pattern_name(self.filled.frame, self.filled.ending) if self.filled else ""

    @cached_property
    def surfaces(self) -> list[str]:
        return [word.surface for word in split_words(self.wording.text)]


def propose_fillings(evidence: Evidence, length: int) -> list[Proposal]:
    """From the sentences up to the first that tells the news. Later ones may be misleading background."""
    proposals = []
    for number, outline in enumerate(evidence.outlines):
        events = list(find_events(outline))
        proposals += _best(list(_fillings(evidence, number, events, length)), MOST_FILLINGS)
        if events and not _is_alarm(outline):
            break
    return proposals


def _is_alarm(outline: Outline) -> bool:
    """…と110番通報があった. What it was about follows."""
    return any(phrase.word.normal in lexicon.ALARMS for phrase in outline.phrases[-2:])


def _fillings(evidence: Evidence, number: int, events: list[Event], length: int) -> Iterator[Proposal]:
    outline = evidence.outlines[number]
    chances = zip(outline.words, evidence.chances[number], strict=True)
    phrasing = Phrasing(outline, [p - BREAK_EVEN if is_scored(word) else 0.0 for word, p in chances], length)
    for event in events:
        proposals = []
        for filled in fill_frames(event, phrasing, evidence.model.headline_patterns):
            if _says_nothing(outline, filled) or _is_about_nobody(outline, filled):
                continue
            cost = COST_OF_LATER_SENTENCE * bool(number) + cost_of_whole(outline, filled.wording.words)
            cost += COST_OF_MISSING_CHARGE * _lacks_charge(filled)
            cost += COST_OF_MISSING_CASE * _lacks_usual_case(
                outline, filled, evidence.model.statistics.bigrams
            )
            proposals.append(Proposal(number, charged([filled.wording], cost)[0], filled))
        yield from _best(
            [each for each in proposals if each.wording.cost <= HIGHEST_COST], FILLINGS_PER_EVENT
        )


def _best(proposals: list[Proposal], count: int) -> list[Proposal]:
    distinct = {each.wording.text: each for each in sorted(proposals, key=lambda each: each.wording.gain)}
    return sorted(distinct.values(), key=lambda each: -each.wording.gain)[:count]


def _says_nothing(outline: Outline, filled: Filled) -> bool:
    """青葉電機、発表"""
    predicate = filled.event.predicate
    verb = predicate.word.normal
    if verb not in lexicon.SAYING | {"為る"} or outline.is_passive(predicate):
        return False
    content = {"を", "〜と", "について", *_SETTLED.get(verb, ())}
    is_absorbed = verb == "為る" and filled.ending is Ending.VERBAL_NOUN
    return not is_absorbed and content.isdisjoint(filled.frame)


def _is_about_nobody(outline: Outline, filled: Filled) -> bool:
    """公園内に完成, 県警が詐欺の疑いで逮捕"""
    parties = [phrase for phrase in outline.phrases if phrase.is_subject or phrase.marker.endswith("を")]
    if filled.event.predicate.word.normal in lexicon.PROSECUTING:
        parties = [p for p in parties if not lexicon.AUTHORITY.search(outline.text(p.content))]
    # The first name of a list may stand for the whole.
    told = (mask_of(party.content) | outline.names_within(party) for party in parties)
    return "について" not in filled.frame and not any(filled.wording.words & words for words in told)


def _lacks_charge(filled: Filled) -> bool:
    return filled.event.predicate.word.normal in lexicon.PROSECUTING and {"で", "として"}.isdisjoint(
        filled.frame
    )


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
