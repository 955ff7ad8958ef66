"""Intervals by resampling source sentences, since the cases of one sentence are not independent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 2000
RESAMPLES_AT_ONCE = 100


class Interval(NamedTuple):
    low: float
    high: float


def interval_of_mean(values: Sequence[float], sources: Sequence[str], seed: int) -> Interval | None:
    """95%, by percentiles; None for a single source. Given two systems' differences, it is the paired one."""
    from scipy.stats import bootstrap

    number_of = {source: number for number, source in enumerate(sorted(set(sources)))}
    if len(number_of) < 2:
        return None
    groups = [number_of[source] for source in sources]
    result = bootstrap(
        (np.bincount(groups, values), np.bincount(groups)),
        lambda sums, counts, axis: sums.sum(axis) / counts.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=RESAMPLES,
        batch=RESAMPLES_AT_ONCE,
        rng=seed,
    )
    return Interval(*map(float, result.confidence_interval))
