"""Table 1 and the funnel, for any method and threshold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.i18n import tr
from core.pairs.filters import THRESHOLDS, Filter, passes_threshold, thresholds_passed
from core.pairs.methods import Method


class Tally(NamedTuple):
    """How many articles have this ratio and fail exactly these filters."""

    ratio: float
    failed: Mapping[Method, Filter]
    articles: int


class FunnelStep(NamedTuple):
    label: str
    removed: int
    left: int


@dataclass(frozen=True)
class PairStatistics:
    articles: int
    unanalysed: int
    tallies: tuple[Tally, ...]
    # One size for each of `THRESHOLDS`.
    vocabulary_sizes: Mapping[Method, tuple[int, ...]]

    @property
    def built(self) -> int:
        return self.unanalysed + sum(tally.articles for tally in self.tallies)

    @property
    def missing(self) -> int:
        return self.articles - self.built

    def pairs(self, method: Method, threshold: float) -> int:
        return sum(t.articles for t in self._unfiltered(method) if passes_threshold(t.ratio, threshold))

    def vocabulary(self, method: Method, threshold: float) -> int:
        """At the nearest of `THRESHOLDS`."""
        nearest = min(THRESHOLDS, key=lambda step: abs(step - threshold))
        return self.vocabulary_sizes[method][THRESHOLDS.index(nearest)]

    def histogram(self, method: Method) -> list[int]:
        """Pairs that pass the four filters, by ratio: up to 0.1, up to 0.2 and so on, below 1, and 1."""
        bins = [0] * (len(THRESHOLDS) + 1)
        for tally in self._unfiltered(method):
            bins[thresholds_passed(tally.ratio)] += tally.articles
        return bins

    def funnel(self, method: Method, threshold: float) -> list[FunnelStep]:
        """An article is counted at the first step that removes it."""
        early = (Filter.QUESTION, Filter.TOO_FEW_WORDS, Filter.LONG_HEADLINE)
        labels = [each.label for each in early]
        labels += [tr("Match ratio too low"), Filter.LONG_COMPRESSION.label]
        removed = [0] * len(labels)
        for tally in self.tallies:
            failed = tally.failed[method]
            fails = [each in failed for each in early]
            fails += [not passes_threshold(tally.ratio, threshold), Filter.LONG_COMPRESSION in failed]
            if any(fails):
                removed[fails.index(True)] += tally.articles
        steps = [FunnelStep(tr("Could not be analysed"), self.unanalysed, self.built - self.unanalysed)]
        for label, count in zip(labels, removed, strict=True):
            steps.append(FunnelStep(label, count, steps[-1].left - count))
        return steps

    def _unfiltered(self, method: Method) -> list[Tally]:
        return [tally for tally in self.tallies if not tally.failed[method]]
