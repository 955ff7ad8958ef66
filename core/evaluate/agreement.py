"""How far annotators agree on which words to keep, and on which pairs to reject: Cohen's κ."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from core.i18n import tr
from core.language.user_dictionary import UserDictionary
from core.language.words import split_words
from core.pairs.correction import APPROVED, Correction, Review, ReviewStatus
from core.spans import Span

# Two people's yes or no on one thing.
Labels = tuple[bool, bool]


@dataclass
class Confusion:
    pairs: int = 0
    counts: Counter[Labels] = field(default_factory=Counter)

    def add_pair(self, labels: Iterable[Labels]) -> None:
        self.pairs += 1
        self.counts.update(labels)

    @property
    def observed(self) -> float | None:
        same = self.counts[True, True] + self.counts[False, False]
        return same / self.counts.total() if self.counts else None

    @property
    def why_undefined(self) -> str:
        if not self.counts:
            return tr("there are no such pairs")
        if self.counts.total() in (self.counts[True, True], self.counts[False, False]):
            return tr("both always gave the same one answer")
        return ""

    @property
    def kappa(self) -> float | None:
        if self.why_undefined:
            return None
        both, first, second, neither = (self.counts[a, b] for a in (True, False) for b in (True, False))
        apart_by_chance = (both + first) * (first + neither) + (both + second) * (second + neither)
        return 1 - (first + second) * self.counts.total() / apart_by_chance


@dataclass
class Agreement:
    words: Confusion = field(default_factory=Confusion)
    # Two people who accept the automatic pair agree on every word, which flatters the figure above.
    changed_words: Confusion = field(default_factory=Confusion)
    rejections: Confusion = field(default_factory=Confusion)

    def add(self, first: Review, second: Review, words: list[Labels]) -> None:
        """A rejected pair has no labels on its words."""
        self.rejections.add_pair([(first.status not in APPROVED, second.status not in APPROVED)])
        if first.status in APPROVED and second.status in APPROVED:
            self.words.add_pair(words)
            if ReviewStatus.CORRECTED in (first.status, second.status):
                self.changed_words.add_pair(words)


def word_labels(body: str, first: Correction, second: Correction, dictionary: UserDictionary) -> list[Labels]:
    """Over the words of either source. One outside a person's source counts as dropped by them."""
    mine, theirs = kept_in_body(first), kept_in_body(second)
    words = (range(*span) for span in _words(body, (first.span, second.span), dictionary))
    return [(not mine.isdisjoint(word), not theirs.isdisjoint(word)) for word in words]


def kept_in_body(correction: Correction) -> set[int]:
    shift = correction.span[0]
    return {offset for start, end in correction.kept for offset in range(shift + start, shift + end)}


def _words(body: str, sources: tuple[Span, Span], dictionary: UserDictionary) -> Iterator[Span]:
    for start, end in pairwise(sorted({*sources[0], *sources[1]})):
        if any(first <= start < stop for first, stop in sources):
            for word in split_words(body[start:end], dictionary):
                yield start + word.start, start + word.end
