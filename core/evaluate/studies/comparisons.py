"""Systems' means, and paired tests between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from core.evaluate.studies.crossed import CONFIDENCE, Estimate, Labels, Numbers, crossed_mean
from core.evaluate.studies.ratings import Ratings, group_means, items_and_raters


@dataclass(frozen=True)
class Comparison:
    """The first system's score less the second's, from the same rater on the same item."""

    criterion: int
    first: int
    second: int
    difference: Estimate
    # Cohen's d of the paired differences; None when they do not vary.
    effect_size: float | None
    wins_ties_losses: tuple[int, int, int]
    adjusted_p: float | None = None

    @property
    def is_significant(self) -> bool:
        return self.adjusted_p is not None and self.adjusted_p < 1 - CONFIDENCE


def system_mean(ratings: Ratings, system: int) -> Estimate | None:
    sittings, scores = _scores_per_sitting(ratings, system)
    return crossed_mean(scores, *items_and_raters(sittings)) if len(scores) else None


def compare_systems(by_criterion: Sequence[Ratings], systems: int) -> list[Comparison]:
    """One family of tests, so the chance of any false finding in the study stays at 5%."""
    found = []
    for criterion, ratings in enumerate(by_criterion):
        scores = [_scores_per_sitting(ratings, system) for system in range(systems)]
        for first, second in combinations(range(systems), 2):
            sittings, differences = _paired_differences(scores[first], scores[second])
            if len(differences):
                found.append(_comparison(criterion, first, second, sittings, differences))
    p_values = [each.difference.p_value for each in found]
    adjusted = holm([1.0 if p is None else p for p in p_values])
    return [
        replace(each, adjusted_p=None if p is None else corrected)
        for each, p, corrected in zip(found, p_values, adjusted, strict=True)
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def position_effect(ratings: Ratings) -> Estimate | None:
    """How much higher the text shown first scores than the one shown last, their systems' means set aside."""
    systems, means, _ = group_means(ratings.system, ratings.score)
    residuals = ratings.score - means[np.searchsorted(systems, ratings.system)]
    several = ratings.texts_shown > 1
    first, last = (
        group_means(ratings.sitting[chosen], residuals[chosen])[:2]
        for chosen in (
            several & (ratings.position == 0),
            several & (ratings.position == ratings.texts_shown - 1),
        )
    )
    sittings, differences = _paired_differences(first, last)
    return crossed_mean(differences, *items_and_raters(sittings)) if len(differences) else None


def _scores_per_sitting(ratings: Ratings, system: int) -> tuple[Labels, Numbers]:
    """A system's several candidates for one item count as one, by their mean."""
    own = ratings.where(ratings.system == system)
    return group_means(own.sitting, own.score)[:2]


def _paired_differences(
    first: tuple[Labels, Numbers], second: tuple[Labels, Numbers]
) -> tuple[Labels, Numbers]:
    sittings, in_first, in_second = np.intersect1d(
        first[0], second[0], assume_unique=True, return_indices=True
    )
    return sittings, first[1][in_first] - second[1][in_second]


def _comparison(
    criterion: int, first: int, second: int, sittings: Labels, differences: Numbers
) -> Comparison:
    estimate = crossed_mean(differences, *items_and_raters(sittings))
    varies = np.ptp(differences) > 1e-9
    effect_size = estimate.mean / float(differences.std(ddof=1)) if varies else None
    wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
    return Comparison(
        criterion, first, second, estimate, effect_size, (wins, len(differences) - wins - losses, losses)
    )
