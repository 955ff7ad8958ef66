"""Studies at scale, and whether their intervals and tests keep their promises, on simulated ratings.

`python -m benchmarks.studies` prints the coverage and false-finding rates.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.timing import Timing, run_command
from core.evaluate.studies.comparisons import compare_systems, system_mean
from core.evaluate.studies.crossed import Estimate
from core.evaluate.studies.design import design_assignments
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Plan
from core.evaluate.studies.ratings import Ratings, counted_ratings, shown_texts
from core.evaluate.studies.study import Answer, Channel, Rater, Study
from recipes.data import PublicData
from storage.project import Project
from storage.studies.answers import write_answers, write_rater
from workflows.studies.creation import create_study
from workflows.studies.management import load_study

SYSTEMS = ("first", "second", "third")
RATINGS = 50_000
# Items, raters per item, items per rater.
DESIGNS = ((100, 5, 20), (60, 3, 20), (50, 5, 50), (30, 3, 30))
# Standard deviations of what is added to a true mean of 3.
ITEM, RATER, ITEM_BY_SYSTEM, RATER_BY_SYSTEM, NOISE = 0.5, 0.4, 0.5, 0.2, 0.7


@dataclass(frozen=True)
class Calibration:
    """Shares of simulated studies."""

    means_covered: float
    differences_covered: float
    false_findings: float


def calibrate(items: int, raters_per_item: int, items_per_rater: int, studies: int = 1000) -> Calibration:
    """With no true difference. Scores are rounded to 1–5, which leaves the true mean at 3 by symmetry."""
    plan = Plan("simulated", raters_per_item=raters_per_item, items_per_rater=items_per_rater).with_defaults()
    material = made_up_items([f"source {number}" for number in range(items)])
    study = answered(Study(0, "", plan, material, tuple(design_assignments(plan, material)), {}, ()))
    layout, random = counted_ratings(study, shown_texts(study))[0], np.random.default_rng(0)
    outcomes = []
    for _ in range(studies):
        by_criterion = [_with_random_scores(layout, random) for _ in plan.criteria]
        comparisons = compare_systems(by_criterion, len(SYSTEMS))
        found = any(each.is_significant for each in comparisons)
        outcomes.append(
            (_covers(system_mean(by_criterion[0], 0), 3), _covers(comparisons[0].difference, 0), found)
        )
    return Calibration(*np.mean(outcomes, axis=0).tolist())


def made_up_items(sources: Sequence[str]) -> tuple[Item, ...]:
    return tuple(
        Item(
            source,
            tuple(
                Output(system, source[n : len(source) * 2 // 3] + "。" * n)
                for n, system in enumerate(SYSTEMS)
            ),
        )
        for source in sources
    )


def answered(study: Study) -> Study:
    """Every assignment done by a rater of its own, at random."""
    random = np.random.default_rng(0)
    raters = {
        each.number: Rater(each.number, "simulated", Channel.PACK, each.code) for each in study.assignments
    }
    answers = (
        Answer(
            task.code, each.number, tuple(random.integers(1, 6, len(study.blank_scores(task))).tolist()), 30
        )
        for each in study.assignments
        for task in each.tasks
    )
    return replace(study, raters=raters, answers=tuple(answers))


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    """A rating is one rater's scores for one output: a row of the export."""
    plan = Plan("simulated", raters_per_item=5, items_per_rater=50)
    count = max(2, round(RATINGS * scale / plan.raters_per_item / len(SYSTEMS)))
    sources = [article["body"][:120] for article in islice(cycle(data.articles), count)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Project.create(folder / "study.sentei") as project:
            study = answered(load_study(project, create_study(project, plan, made_up_items(sources))))
            with project.writing() as db:
                for rater in study.raters.values():
                    write_rater(db, study.id, rater)
                write_answers(db, study.id, study.answers)
        ratings = count * plan.raters_per_item * len(SYSTEMS)
        for work, target, command in (
            ("as CSV", 2, ("export", project.path, "ratings", folder / "ratings.csv")),
            ("as xlsx", None, ("export", project.path, "ratings", folder / "ratings.xlsx")),
            ("as a report", 10, ("study", "report", project.path, folder / "report.html")),
        ):
            seconds, megabytes = run_command(*command)
            yield Timing(
                f"Export {ratings:,} ratings {work}", seconds, "s", target=target, peak_megabytes=megabytes
            )


def _with_random_scores(layout: Ratings, random: np.random.Generator) -> Ratings:
    scores = 3 + random.normal(0, NOISE, len(layout.score))
    for spread, labels in (
        (ITEM, layout.item),
        (RATER, layout.rater),
        (ITEM_BY_SYSTEM, layout.text),
        (RATER_BY_SYSTEM, layout.rater * len(SYSTEMS) + layout.system),
    ):
        scores += random.normal(0, spread, labels.max() + 1)[labels]
    return replace(layout, score=scores.round().clip(1, 5))


def _covers(estimate: Estimate | None, truth: float) -> bool:
    interval = estimate and estimate.interval
    return bool(interval and interval[0] <= truth <= interval[1])


if __name__ == "__main__":
    for design in DESIGNS:
        print(design, calibrate(*design))
