"""What the Compare screen asks about one sentence."""

import random
from dataclasses import dataclass, replace
from functools import cache

from core.compress.base import Compression, Limit, Request
from core.spans import Spans
from storage.articles import count_articles
from storage.pairs.listing import PairQuery, pair_ids
from storage.pairs.stored import read_pairs
from storage.project import Project
from workflows.compress.compressing import (
    Result,
    Task,
    best_results,
    checked,
    load_sentei,
    parse_tasks,
    results_of,
    word_spans,
)
from workflows.systems import SystemChoice

# Invented, for a project that has no pairs yet.
EXAMPLE = (
    "青葉市の教育委員会は12日、来年4月から市内のすべての小中学校で、"
    "地元で採れた野菜を使った給食を週に3回提供することを決めたと発表した。"
)


@dataclass(frozen=True)
class Answer:
    task: Task
    words: Spans
    # By limit. It has the task's own, and perhaps others.
    results: dict[float, Result]


def answer_task(project: Project | None, system: SystemChoice, task: Task, every_length: bool) -> Answer:
    (request,) = parse_tasks(project, [task])
    results = {task.limit.length: results_of(system, [request])[0]}
    if every_length:
        results |= _by_length(system, request)
    return Answer(task, word_spans(request.sentence), results)


def alternatives(project: Project | None, system: SystemChoice, task: Task, count: int) -> list[Result]:
    """The next best after the system's own choice."""
    (request,) = parse_tasks(project, [task])
    return best_results(system, request, count + 1)[1:]


def random_source(project: Project) -> str:
    """The first sentence of one of the project's articles, or nothing if no pair is built."""
    with project.reading() as db:
        start = random.randrange(count_articles(db) or 1)
        ids = pair_ids(db, PairQuery(), after=start, limit=1) or pair_ids(db, PairQuery(), limit=1)
        return next((pair.source for pair in read_pairs(db, ids)), "")


def _by_length(system: SystemChoice, request: Request) -> dict[float, Result]:
    roomy = replace(request, limit=Limit(len(request.sentence.text)))

    # Many limits give the same compression, and none of these is over its limit.
    @cache
    def result(compression: Compression) -> Result:
        return checked(roomy, compression)

    return {length: result(each) for length, each in load_sentei(system).every_length(request).items()}
