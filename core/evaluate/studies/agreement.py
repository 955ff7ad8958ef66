"""How far raters agree with each other, and with ROUGE."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.evaluate.studies.crossed import Labels, Numbers
from core.evaluate.studies.items import REFERENCE
from core.evaluate.studies.ratings import Ratings, ShownText, group_means
from core.i18n import tr, translatable

FEWEST_FOR_CORRELATION = 3


@dataclass(frozen=True)
class Agreement:
    alpha: float | None
    # Why it is undefined, untranslated.
    reason: str = ""

    def __str__(self) -> str:
        return (
            tr("undefined ({reason})", reason=tr(self.reason)) if self.alpha is None else f"{self.alpha:.3f}"
        )


def score_counts(labels: Labels, scores: Numbers, rows: int, scale: range) -> Labels:
    """How often each label got each score."""
    cells = labels * len(scale) + (scores.astype(np.int64) - scale.start)
    return np.bincount(cells, minlength=rows * len(scale)).reshape(rows, len(scale))


def ordinal_alpha(counts: Labels) -> Agreement:
    """Krippendorff's α from a row of score counts per text."""
    import krippendorff

    pairable = counts[counts.sum(axis=1) > 1]
    if not len(pairable):
        return Agreement(None, translatable("no output was scored by two raters"))
    if np.count_nonzero(pairable.sum(axis=0)) < 2:
        return Agreement(None, translatable("all scores are the same"))
    return Agreement(float(krippendorff.alpha(value_counts=pairable, level_of_measurement="ordinal")))


def rouge_correlations(ratings: Ratings, texts: Sequence[ShownText]) -> tuple[list[float | None], int]:
    """Spearman's ρ of mean scores with ROUGE-1, 2 and L, and over how many texts. References are left out."""
    given = ratings.as_given
    numbers, means, _ = group_means(given.text, given.score)
    rows = [
        (mean, *output.rouge)
        for number, mean in zip(numbers.tolist(), means.tolist(), strict=True)
        if (output := next((o for o in texts[number].outputs if o.system != REFERENCE and o.rouge), None))
    ]
    scores, *rouges = np.array(rows).reshape(-1, 4).T
    return [rank_correlation(scores, rouge) for rouge in rouges], len(rows)


def rank_correlation(first: Numbers, second: Numbers) -> float | None:
    if len(first) < FEWEST_FOR_CORRELATION or not np.ptp(first) or not np.ptp(second):
        return None
    return float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])


def _ranks(values: Numbers) -> Numbers:
    # scipy.stats would hold the window up for a second while it is imported.
    _, groups, ties = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Numbers = (np.cumsum(ties) - (ties - 1) / 2)[groups]
    return ranks
