"""Ranks filled patterns by verb connection and word bigrams (paper, 3.3)."""

from collections.abc import Sequence

from core.language.sentence import ROOT
from core.titles.filling import Filling
from core.titles.nouns import Tag
from core.titles.statistics import EDGE, CorpusStatistics


def verb_connection_cost(filling: Filling, statistics: CorpusStatistics) -> float:
    """Of each particle before its verb, and of each verb before the noun that it modifies."""
    slots, fillers, cost = filling.pattern.slots, filling.fillers, 0.0
    for slot, filler in zip(slots, fillers, strict=True):
        if slot.head != ROOT and slot.tag is not slots[slot.head].tag:
            first = "".join(slot.function_words) if slot.tag is Tag.NOUN else filler.core
            cost += statistics.connections.cost(first, fillers[slot.head].core)
    return cost


def bigram_cost(filling: Filling, statistics: CorpusStatistics) -> float:
    """With each compound replaced by its representative noun."""
    return statistics.bigrams.cost_of([EDGE, *(word for filler in filling.fillers for word in filler.words)])


def rank_fillings(fillings: Sequence[Filling], statistics: CorpusStatistics) -> list[tuple[float, Filling]]:
    """The better half by verb connection, lowest sum of the two normalised costs first."""
    connected = sorted(((verb_connection_cost(f, statistics), f) for f in fillings), key=lambda pair: pair[0])
    half = connected[: (len(connected) + 1) // 2]
    verb_scores = _normalised([cost for cost, _ in half])
    bigram_scores = _normalised([bigram_cost(filling, statistics) for _, filling in half])
    scored = zip(verb_scores, bigram_scores, half, strict=True)
    return sorted(((verb + bigram, filling) for verb, bigram, (_, filling) in scored), key=lambda p: p[0])


def _normalised(costs: Sequence[float]) -> list[float]:
    highest = max(costs, default=0) or 1
    return [cost / highest for cost in costs]
