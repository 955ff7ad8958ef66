"""The list of pairs to review: its pages, its progress, bulk decisions and the guideline."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction import ReviewStatus, verdict_of
from core.pairs.methods import DEFAULT_METHOD
from core.progress import SILENT, Progress
from core.spans import text_of
from storage.articles import read_articles
from storage.corrections.history import recent_decisions
from storage.corrections.listing import (
    ReviewFilter,
    decide_in_bulk,
    find_untouched,
    is_reviewed,
    read_annotators,
    review_conditions,
)
from storage.corrections.reviews import add_step, read_reviews
from storage.pairs.listing import PAGE_SIZE, Order, PairQuery, all_pair_ids, count_pairs, pair_ids
from storage.pairs.stored import read_pairs
from storage.project import Project
from storage.settings import read_setting, write_setting
from workflows.corpus.articles import article_count
from workflows.corrections.editing import BULK_BATCH

GUIDELINE = "guideline"
STEPS_TIMED = 300
# A longer pause is a break, and is not counted as work.
LONGEST_PAUSE_SECONDS = 300
FEWEST_SECONDS_TIMED = 20
# Beyond this many articles, counting takes long enough to be felt.
MOST_COUNTED_AT_ONCE = 20_000


@dataclass(frozen=True)
class Queue:
    pairs: PairQuery = field(default_factory=PairQuery)
    reviews: ReviewFilter = field(default_factory=ReviewFilter)


@dataclass(frozen=True)
class Sample:
    """Pairs drawn at random, to be worked through in this order."""

    title: str
    ids: Sequence[int]
    find_waiting: Callable[[], list[int]]


class QueueRow(NamedTuple):
    headline: str
    source: str
    compression: str
    status: ReviewStatus
    flagged: bool
    has_note: bool


class QueueProgress(NamedTuple):
    reviewed: int
    total: int


def queue_page(project: Project, queue: Queue, after: int | None = None, limit: int = PAGE_SIZE) -> list[int]:
    with project.reading() as db:
        return pair_ids(db, queue.pairs, review_conditions(db, queue.reviews), after, limit)


def draw_pairs(project: Project, query: PairQuery, size: int, seed: int | str) -> list[int]:
    with project.reading() as db:
        population = all_pair_ids(db, query)
    if not population:
        raise SenteiError(tr("There are no pairs to draw from."))
    return random.Random(seed).sample(population, min(size, len(population)))


def queue_rows(project: Project, article_ids: Sequence[int]) -> dict[int, QueueRow]:
    with project.reading() as db:
        stored, all_reviews = read_pairs(db, article_ids), read_reviews(db, article_ids)
        articles = read_articles(db, all_reviews.keys())
    rows = {}
    for pair in stored:
        reviews = all_reviews.get(pair.article_id, [])
        status, counted = verdict_of(reviews)
        text = pair.compression(DEFAULT_METHOD)
        if counted:
            source = articles[pair.article_id].body[slice(*counted.correction.span)]
            text = text_of(source, counted.correction.kept)
        marks = any(each.flagged for each in reviews), any(each.note for each in reviews)
        rows[pair.article_id] = QueueRow(pair.headline, pair.source, text, status, *marks)
    return rows


def queue_progress(project: Project, queue: Queue) -> QueueProgress:
    """Whatever the status asked for, since a list of unreviewed pairs would always stand at nought."""
    with project.reading() as db:
        conditions = review_conditions(db, replace(queue.reviews, status=None))
        reviewed = count_pairs(db, queue.pairs, [*conditions, is_reviewed()])
        return QueueProgress(reviewed, count_pairs(db, queue.pairs, conditions))


def is_slow_to_count(project: Project) -> bool:
    return article_count(project) > MOST_COUNTED_AT_ONCE


def has_pairs(project: Project) -> bool:
    return bool(queue_page(project, Queue(), limit=1))


def pairs_per_hour(project: Project, annotator: str) -> float | None:
    """Over the annotator's latest work. None until there is enough of it."""
    with project.reading() as db:
        decisions = recent_decisions(db, annotator, STEPS_TIMED)
    worked = [
        (later - earlier, article_id)
        for (earlier, _), (later, article_id) in pairwise(decisions)
        if later - earlier <= LONGEST_PAUSE_SECONDS
    ]
    seconds, pairs = sum(pause for pause, _ in worked), len({article_id for _, article_id in worked})
    return pairs * 3600 / seconds if seconds >= FEWEST_SECONDS_TIMED else None


def count_undecided(project: Project, queue: Queue) -> int:
    with project.reading() as db:
        return count_pairs(db, queue.pairs, [*review_conditions(db, queue.reviews), ~is_reviewed()])


def decide_queue(
    project: Project, annotator: str, queue: Queue, status: ReviewStatus, progress: Progress = SILENT
) -> int:
    """Accepts or rejects the queue's untouched pairs, as one step of the history. How many it decided."""
    progress.start(tr("Deciding on pairs"), count_undecided(project, queue))
    queue = replace(queue, pairs=replace(queue.pairs, order=Order.ARTICLE))
    with project.reading() as db:
        conditions, now = [*review_conditions(db, queue.reviews), ~is_reviewed()], time.time()
    step_id, after, decided = None, None, 0
    while True:
        with project.reading() as db:
            article_ids = pair_ids(db, queue.pairs, conditions, after, BULK_BATCH)
        if not article_ids:
            return decided
        with project.writing() as db:
            if untouched := find_untouched(db, article_ids, status):
                step_id = step_id or add_step(db, annotator, now)
                decide_in_bulk(db, step_id, untouched, annotator, now, status)
        decided += len(untouched)
        after = article_ids[-1]
        progress.advance(len(article_ids))


def list_annotators(project: Project) -> list[str]:
    with project.reading() as db:
        return read_annotators(db)


def read_guideline(project: Project) -> str:
    with project.reading() as db:
        return str(read_setting(db, GUIDELINE, ""))


def write_guideline(project: Project, text: str) -> None:
    with project.writing() as db:
        write_setting(db, GUIDELINE, text)
