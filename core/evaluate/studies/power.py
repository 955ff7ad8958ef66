"""Before starting: what a design can detect, and what it costs."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from core.evaluate.studies.checks import checks_of_each_kind
from core.evaluate.studies.comparisons import Comparison
from core.evaluate.studies.crossed import CONFIDENCE, Variances, satterthwaite
from core.evaluate.studies.design import raters_needed
from core.evaluate.studies.items import Item, systems_of
from core.evaluate.studies.plan import MOST_ITEMS, Plan, Protocol

WANTED_POWER = 0.8
FEWEST_ITEMS = 2
HOURLY_PAY = 1200
CHARACTERS_READ_A_SECOND = 10
SECONDS_PER_SCORE = 2
SECONDS_FOR_INSTRUCTIONS = 120
TYPICAL_SOURCE_LENGTH = 100
TYPICAL_OUTPUT_LENGTH = 50

# Assumed for the difference between two systems' scores until a pilot study measures them.
_ASSUMED = {
    Protocol.COMPRESSION: Variances(item=0.7, rater=0.05, noise=1.0),
    Protocol.TITLES: Variances(item=0.15, rater=0.01, noise=0.15),
}


@dataclass(frozen=True)
class Workload:
    items: int
    systems: int
    texts_per_item: float
    characters_per_item: float

    @classmethod
    def typical(cls, items: int, systems: int) -> "Workload":
        return cls(items, systems, systems, TYPICAL_SOURCE_LENGTH + systems * TYPICAL_OUTPUT_LENGTH)

    @classmethod
    def of(cls, items: Sequence[Item]) -> "Workload":
        texts, count = [text for item in items for text in item.outputs_by_text], max(1, len(items))
        characters = sum(len(item.source) for item in items) + sum(map(len, texts))
        return cls(count, len(systems_of(items)), len(texts) / count, characters / count)


@dataclass(frozen=True)
class Question:
    """The difference between two systems' means that is worth finding."""

    difference: float
    hourly_pay: float = HOURLY_PAY
    pilot: Variances | None = None


@dataclass(frozen=True)
class Forecast:
    items: int
    raters: int
    power: float
    minutes_per_rater: float
    pay: float


def usual_difference(protocol: Protocol) -> float:
    return 0.2 if protocol is Protocol.TITLES else 0.5


def forecast(plan: Plan, workload: Workload, question: Question) -> Forecast:
    plan, items = plan.with_defaults(), workload.items
    raters = raters_needed(items, plan.raters_per_item, plan.items_per_rater)
    own = items * plan.raters_per_item / raters
    tasks = own + plan.practice_items + plan.checks * 2 * checks_of_each_kind(round(own))
    scoring = workload.texts_per_item * len(plan.criteria) * SECONDS_PER_SCORE
    seconds = SECONDS_FOR_INSTRUCTIONS + tasks * (
        workload.characters_per_item / CHARACTERS_READ_A_SECOND + scoring
    )
    tests = max(1, math.comb(workload.systems, 2) * len(plan.criteria))
    variances = question.pilot or _ASSUMED[plan.protocol]
    chance = power(question.difference, variances, items, raters, items * plan.raters_per_item, tests)
    return Forecast(items, raters, chance, seconds / 60, raters * seconds / 3600 * question.hourly_pay)


def smallest_design(plan: Plan, workload: Workload, question: Question) -> Forecast | None:
    """The fewest items that reach the wanted power, if a study can hold that many."""

    def with_items(items: int) -> Forecast:
        return forecast(plan, replace(workload, items=items), question)

    sizes = range(FEWEST_ITEMS, MOST_ITEMS + 1)
    found = bisect_left(sizes, True, key=lambda items: with_items(items).power >= WANTED_POWER)
    return with_items(sizes[found]) if found < len(sizes) else None


def power(
    difference: float, variances: Variances, items: int, raters: int, ratings: int, tests: int
) -> float:
    """Of the paired test, at the level that Holm's correction sets for the strongest of `tests` findings."""
    from scipy.special import nctdtr, stdtrit

    if items < FEWEST_ITEMS:
        return 0.0
    noise = variances.noise / ratings
    terms, freedoms = [variances.item / items + noise], [items - 1]
    if raters > 1:
        terms += [variances.rater / raters + noise, -noise]
        freedoms += [raters - 1, max(1, ratings - items - raters + 1)]
    freedom = satterthwaite(np.array(terms), np.array(freedoms))
    critical = stdtrit(freedom, 1 - (1 - CONFIDENCE) / tests / 2)
    missed = nctdtr(freedom, abs(difference) / math.sqrt(sum(terms)), critical)
    # Far in the tail, the distribution function underflows to NaN.
    return 1 - float(np.nan_to_num(missed))


def pilot_variances(comparisons: Sequence[Comparison]) -> Variances | None:
    found = [each.difference.variances for each in comparisons if each.difference.variances]
    if not found:
        return None
    return Variances(
        fmean(v.item for v in found), fmean(v.rater for v in found), fmean(v.noise for v in found)
    )
