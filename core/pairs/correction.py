"""A person's version of a pair, and the rule for whose version counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.i18n import tr, translatable
from core.language.sentence import Tree
from core.pairs.shared_words import MatchKind
from core.spans import Span, Spans


class Link(NamedTuple):
    """A shared word, by character offset."""

    kind: MatchKind
    headline: Span
    source: Span


@dataclass(frozen=True)
class Correction:
    """In characters, which no parser or dictionary can move: `span` of the body, the rest of the source."""

    # The source, its tree and its compression as the person saw them.
    span: Span
    tree: Tree
    kept: Spans
    # The steps that the person took over. `root` is a character of the root bunsetsu.
    own_tree: bool = False
    links: tuple[Link, ...] | None = None
    root: int | None = None
    keeps: Spans = ()
    drops: Spans = ()

    @property
    def has_overrides(self) -> bool:
        return self != Correction(self.span, self.tree, self.kept)

    def looks_like(self, other: "Correction") -> bool:
        return (self.span, self.tree, self.kept) == (other.span, other.tree, other.kept)


class ReviewStatus(StrEnum):
    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"
    # Of an article whose annotators disagree, never of one review.
    CONFLICT = "conflict"

    @property
    def label(self) -> str:
        return tr(_LABELS[self])


_LABELS = {
    ReviewStatus.UNREVIEWED: translatable("Unreviewed"),
    ReviewStatus.ACCEPTED: translatable("Accepted"),
    ReviewStatus.CORRECTED: translatable("Corrected"),
    ReviewStatus.REJECTED: translatable("Rejected"),
    ReviewStatus.CONFLICT: translatable("In conflict"),
}
APPROVED = (ReviewStatus.ACCEPTED, ReviewStatus.CORRECTED)
DECIDED = (*APPROVED, ReviewStatus.REJECTED)


@dataclass(frozen=True)
class Review:
    """One annotator's word on one article. With only a note or a flag, it is still unreviewed."""

    article_id: int
    annotator: str
    # Seconds since the epoch.
    time: float
    status: ReviewStatus
    correction: Correction
    note: str = ""
    flagged: bool = False
    # Decided with many others, unseen.
    in_bulk: bool = False
    # Made in sight of the reviews that the project had before it, which it overrules.
    settles: bool = False

    def repeats(self, other: "Review") -> bool:
        return (self.status, self.correction, self.settles) == (other.status, other.correction, other.settles)

    def agrees_with(self, other: "Review") -> bool:
        if self.status in APPROVED and other.status in APPROVED:
            mine, theirs = self.correction, other.correction
            return (mine.span, mine.kept) == (theirs.span, theirs.kept)
        return self.status is other.status


class Verdict(NamedTuple):
    status: ReviewStatus
    # The one that counts; None while the article is unreviewed or in conflict.
    review: Review | None = None


def verdict_of(reviews: Sequence[Review]) -> Verdict:
    """`reviews` are each annotator's latest, in the order in which the project got them."""
    decided = [review for review in reviews if review.status in DECIDED]
    standing = [review for review in decided if not review.in_bulk] or decided
    standing = standing[max((n for n, review in enumerate(standing) if review.settles), default=0) :]
    if not standing:
        return Verdict(ReviewStatus.UNREVIEWED)
    if not all(review.agrees_with(standing[0]) for review in standing):
        return Verdict(ReviewStatus.CONFLICT)
    # Of reviews with the same compression, one that also mended the tree says more.
    counted = max(standing, key=lambda review: (review.correction.own_tree, review.time))
    return Verdict(counted.status, counted)
