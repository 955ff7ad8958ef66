"""Pairs on which annotators disagree, and settling them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.evaluate.agreement import kept_in_body
from core.pairs.correction import APPROVED, DECIDED, Review, ReviewStatus
from core.spans import Spans, merged
from storage.articles import read_articles
from storage.corrections.history import Step
from storage.corrections.reviews import add_step, read_reviews, save_reviews
from storage.project import Project
from storage.teams.work import conflict_ids


@dataclass(frozen=True)
class Version:
    """What one or more annotators made of a pair."""

    reviews: tuple[Review, ...]
    source: str
    # Empty if they rejected the pair.
    kept: Spans
    # Kept in some versions and dropped in others.
    disputed: Spans


@dataclass(frozen=True)
class Conflict:
    headline: str
    versions: tuple[Version, ...]


def list_conflicts(project: Project) -> list[int]:
    with project.reading() as db:
        return list(conflict_ids(db))


def read_conflict(project: Project, article_id: int) -> Conflict:
    with project.reading() as db:
        article = read_articles(db, [article_id])[article_id]
        reviews = read_reviews(db, [article_id]).get(article_id, [])
    groups = _agreeing([each for each in reviews if each.status in DECIDED])
    kept = [kept_in_body(group[0].correction) for group in groups if group[0].status in APPROVED]
    disputed = set.union(*kept) - set.intersection(*kept) if kept else set()
    return Conflict(article.headline, tuple(_version(group, article.body, disputed) for group in groups))


def settle(project: Project, annotator: str, version: Version, *, reject: bool = False) -> Step:
    """Overrules the reviews so far, which stay on record. Gives the step that takes it back."""
    chosen = max(version.reviews, key=lambda each: each.correction.own_tree)
    status, now = ReviewStatus.REJECTED if reject else chosen.status, time.time()
    review = Review(chosen.article_id, annotator, now, status, chosen.correction, settles=True)
    with project.writing() as db:
        for own in read_reviews(db, [review.article_id])[review.article_id]:
            if own.annotator == annotator:
                review = replace(review, note=own.note, flagged=own.flagged)
        step_id = add_step(db, annotator, now)
        save_reviews(db, step_id, [review])
    return Step(step_id, 1, review.article_id)


def _agreeing(reviews: Sequence[Review]) -> list[list[Review]]:
    groups: list[list[Review]] = []
    for review in sorted(reviews, key=lambda each: each.annotator):
        if group := next((group for group in groups if group[0].agrees_with(review)), None):
            group.append(review)
        else:
            groups.append([review])
    return groups


def _version(reviews: list[Review], body: str, disputed: set[int]) -> Version:
    start, end = reviews[0].correction.span
    if reviews[0].status not in APPROVED:
        return Version(tuple(reviews), body[start:end], (), ())
    marked = merged((offset - start, offset - start + 1) for offset in disputed if start <= offset < end)
    return Version(tuple(reviews), body[start:end], reviews[0].correction.kept, marked)
