"""The mean of scores that vary with the item and with the rater, and how sure it is.

The model is score = mean + item + rater + noise. The three variances come from Henderson's method I, which
allows any pattern of missing ratings, and the degrees of freedom from Satterthwaite's approximation.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
Numbers = NDArray[np.float64]
Labels = NDArray[np.int64]


@dataclass(frozen=True)
class Variances:
    item: float
    rater: float
    noise: float


@dataclass(frozen=True)
class Estimate:
    mean: float
    count: int
    # None when there are too few values to tell, or they do not vary.
    standard_error: float | None = None
    freedom: float = 0.0
    variances: Variances | None = None

    @property
    def interval(self) -> tuple[float, float] | None:
        from scipy.special import stdtrit

        if self.standard_error is None:
            return None
        half = float(stdtrit(self.freedom, (1 + CONFIDENCE) / 2)) * self.standard_error
        return self.mean - half, self.mean + half

    def interval_within(self, scale: range) -> tuple[float, float] | None:
        return (ends := self.interval) and (max(ends[0], scale[0]), min(ends[1], scale[-1]))

    @property
    def p_value(self) -> float | None:
        """Two-sided, against a mean of zero."""
        from scipy.special import stdtr

        if self.standard_error is None:
            return None
        return 2 * float(stdtr(self.freedom, -abs(self.mean) / self.standard_error))


def crossed_mean(values: Numbers, items: Labels, raters: Labels) -> Estimate:
    """At most one value per item and rater. With one rater, the interval speaks for that rater alone."""
    count, mean = len(values), float(values.mean())
    groupings = [np.unique(labels, return_inverse=True)[1] for labels in (items, raters)]
    if groupings[0].max() == 0:
        return Estimate(mean, count)
    # A factor with one level, or with one value at each level, cannot be told from the mean or the noise.
    told_apart = [0 < grouping.max() < count - 1 for grouping in groupings]
    factors = [grouping for grouping, kept in zip(groupings, told_apart, strict=True) if kept]
    squares, expectations, freedoms = _sums_of_squares(values - mean, factors)
    if freedoms[-1] < 1:
        return Estimate(mean, count)
    to_variances = np.linalg.inv(expectations)
    variances = np.maximum(to_variances @ squares, 0)
    shares = np.array([*((np.bincount(each) ** 2).sum() / count**2 for each in factors), 1 / count])
    variance = float(shares @ variances)
    if variance < 1e-18:
        return Estimate(mean, count)
    terms = (shares @ to_variances) * (expectations @ variances)
    found = iter(variances.tolist())
    item, rater = (next(found) if kept else 0.0 for kept in told_apart)
    freedom = satterthwaite(terms, np.array([*(1 / shares[:-1] - 1), freedoms[-1]]))
    return Estimate(mean, count, math.sqrt(variance), freedom, Variances(item, rater, next(found)))


def satterthwaite(terms: Numbers, freedoms: Numbers) -> float:
    """The degrees of freedom of a sum of independent variance estimates."""
    return max(1.0, float(terms.sum() ** 2 / (terms**2 / freedoms).sum()))


def _sums_of_squares(deviations: Numbers, factors: list[Labels]) -> tuple[Numbers, Numbers, Numbers]:
    """Between each factor's levels and left over; what each expects of each variance; their freedoms."""
    count = len(deviations)
    sizes = [np.bincount(factor) for factor in factors]
    between = [(np.bincount(f, deviations) ** 2 / size).sum() for f, size in zip(factors, sizes, strict=True)]
    in_mean = np.array([*((size**2).sum() / count for size in sizes), 1])
    rows = [
        np.array([count if other == own else len(size) for other in range(len(in_mean))]) - in_mean
        for own, size in enumerate(sizes)
    ]
    expectations = np.array([*rows, count - in_mean - sum(rows)])
    squares = np.array([*between, (deviations**2).sum() - sum(between)])
    return squares, expectations, expectations[:, -1]
