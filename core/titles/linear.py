"""Linear classifiers over named features, kept as plain weights."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any

import numpy as np

Weights = Mapping[str, float]
BIAS = "bias"
FEWEST_OCCURRENCES = 5
SMALLEST_WEIGHT = 0.005


def score_of(weights: Weights, features: Iterable[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)), weights.get(BIAS, 0.0))


class LabelledRows:
    """Holds features as numbers, so that a million rows fit in memory."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._columns, self._ends, self._labels = array("i"), array("i", [0]), array("b")

    def add(self, features: Iterable[str], label: bool) -> None:
        ids = self._ids
        self._columns.extend([ids.setdefault(feature, len(ids)) for feature in features])
        self._ends.append(len(self._columns))
        self._labels.append(label)

    def fit(self, classifier: Any) -> dict[str, float]:
        """The weights that a linear scikit-learn classifier learns; none if the rows cannot teach any."""
        from scipy.sparse import csr_matrix

        common = np.flatnonzero(np.bincount(self._columns) >= FEWEST_OCCURRENCES)
        if len(set(self._labels)) < 2 or not len(common):
            return {}
        rows = csr_matrix((np.ones(len(self._columns)), self._columns, self._ends))
        classifier.fit(rows[:, common], self._labels)
        names = list(self._ids)
        weights = zip(common.tolist(), classifier.coef_[0].tolist(), strict=True)
        kept = {
            names[column]: round(weight, 3) for column, weight in weights if abs(weight) >= SMALLEST_WEIGHT
        }
        return kept | {BIAS: round(float(classifier.intercept_[0]), 3)}
