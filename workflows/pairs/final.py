"""Pairs as export and training take them: people's verdicts first, the automatic result otherwise."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import merge

from core.language.sentence import Tree
from core.pairs.correction import APPROVED, Review
from core.pairs.methods import Method
from core.spans import Span, Spans, text_of
from storage.articles import read_articles
from storage.conditions import is_among
from storage.corrections.reviews import read_reviewed, review_statuses
from storage.pairs.listing import PairQuery, all_pair_ids
from storage.pairs.stored import StoredPair, pairs, read_pairs
from storage.project import Transaction


class Origin(StrEnum):
    BOTH = "both"
    # Only what the build made, even where a person has corrected it.
    AUTOMATIC = "automatic"
    # Only what a person accepted or corrected.
    CORRECTED = "corrected"


@dataclass(frozen=True)
class FinalPair:
    automatic: StoredPair
    # The approving review, if there is one. The fields below are then its own.
    review: Review | None
    source: str
    span: Span
    tree: Tree
    kept: Spans

    @property
    def compression(self) -> str:
        return text_of(self.source, self.kept)


def final_ids(db: Transaction, query: PairQuery, origin: Origin = Origin.BOTH) -> "array[int]":
    """An approved pair passes whatever the filters say. One rejected or in conflict never does."""
    statuses = review_statuses(db)
    approved = {article_id for article_id, status in statuses.items() if status in APPROVED}
    passing = () if origin is Origin.CORRECTED else all_pair_ids(db, query)
    if origin is Origin.AUTOMATIC:
        return array("q", (each for each in passing if each in approved or each not in statuses))
    selected = all_pair_ids(db, replace(query, threshold=None), [is_among(pairs.c.article_id, approved)])
    return array("q", merge(selected, (each for each in passing if each not in statuses)))


def read_final_pairs(
    db: Transaction, article_ids: Sequence[int], method: Method, origin: Origin = Origin.BOTH
) -> list[FinalPair]:
    reviews = {} if origin is Origin.AUTOMATIC else read_reviewed(db, article_ids)
    articles = read_articles(db, list(reviews))
    found = []
    for pair in read_pairs(db, article_ids):
        review = reviews.get(pair.article_id)
        if review and review.status in APPROVED:
            span, tree, kept = review.correction.span, review.correction.tree, review.correction.kept
            found.append(
                FinalPair(pair, review, articles[pair.article_id].body[slice(*span)], span, tree, kept)
            )
        else:
            found.append(FinalPair(pair, None, pair.source, pair.span, pair.tree, pair.spans[method]))
    return found
