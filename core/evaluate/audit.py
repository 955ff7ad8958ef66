"""What a random sample of reviewed pairs says about all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from core.pairs.correction import DECIDED, ReviewStatus
from core.pairs.filters import THRESHOLDS, passes_threshold

CONFIDENCE = 0.95


@dataclass(frozen=True)
class AuditedPair:
    article_id: int
    match_ratio: float
    status: ReviewStatus


@dataclass(frozen=True)
class Quality:
    """Of the sampled pairs that pass a threshold."""

    threshold: float
    sampled: int
    reviewed: int
    # Those that needed no correction.
    accepted: int

    @property
    def share(self) -> float | None:
        return self.accepted / self.reviewed if self.reviewed else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.accepted, self.reviewed) if self.reviewed else None


def quality_by_threshold(sample: Sequence[AuditedPair], lowest: float) -> list[Quality]:
    """A uniform sample of the pairs above `lowest` is also one of the pairs above each higher threshold."""
    found = []
    for threshold in (lowest, *(each for each in THRESHOLDS if each > lowest)):
        statuses = [pair.status for pair in sample if passes_threshold(pair.match_ratio, threshold)]
        reviewed = sum(status in DECIDED for status in statuses)
        found.append(Quality(threshold, len(statuses), reviewed, statuses.count(ReviewStatus.ACCEPTED)))
    return found


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Written out, since importing SciPy for it would stall the window."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = successes + z * z / 2
    spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max((centre - spread) / (trials + z * z), 0), min((centre + spread) / (trials + z * z), 1)
