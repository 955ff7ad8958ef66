"""A sweep in the project: its plan, its references as they were at the start, and its table so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from typing import Any

from core.article import content_key
from core.errors import SenteiError
from core.evaluate.references import Reference, Role, Source, authors_of
from core.evaluate.scores import CaseScore
from core.i18n import tr
from storage.formats.results import ResultTable
from storage.jobs import JobRecord, JobState, add_job
from storage.project import Project
from storage.sweeps import read_results, save_result
from workflows.evaluation.references import largest_set, read_reference_set
from workflows.evaluation.scoring import parsed_cases
from workflows.evaluation.table import Scored, ScoreTable, score_table
from workflows.jobs import list_jobs
from workflows.sweep.plan import TREE_BASE, SweepPlan

SWEEP_JOB = "sweep"


@dataclass(frozen=True)
class Sweep:
    id: int
    plan: SweepPlan
    dev: Sequence[Source]
    test: Sequence[Source]
    # By the name of each finished trial: its pairs and its dev ROUGE-2.
    trials: dict[str, tuple[int, float]]
    # By the name of each finished entry. None if no threshold left any pairs.
    rows: dict[str, Scored | None]


def dev_and_test(project: Project, plan: SweepPlan) -> tuple[list[Source], list[Source]]:
    """A test sentence never helps to choose a threshold, even if the dev set has it too."""
    dev = read_reference_set(project, plan.dev or largest_set(project, Role.DEV).name)[1]
    test = read_reference_set(project, plan.test or largest_set(project, Role.TEST).name)[1]
    test_keys = {content_key(source.text) for source in test}
    dev = [source for source in dev if content_key(source.text) not in test_keys]
    if not dev:
        raise SenteiError(tr("The dev set has no sentence that is not also in the test set."))
    return dev, test


def add_sweep(project: Project, plan: SweepPlan) -> int:
    dev, test = dev_and_test(project, plan)
    with project.writing() as db:
        job_id = add_job(db, SWEEP_JOB, asdict(plan))
        for role, sources in ((Role.DEV, dev), (Role.TEST, test)):
            save_result(db, job_id, role, [asdict(source) for source in sources])
    return job_id


def latest_sweep(project: Project) -> JobRecord | None:
    return next(reversed(list_jobs(project, SWEEP_JOB)), None)


def can_resume(job: JobRecord | None) -> bool:
    return job is not None and job.state not in (JobState.DONE, JobState.RUNNING)


def unfinished_sweep_of(project: Project, plan: SweepPlan) -> int | None:
    """So that asking for the same again goes on from where it stopped."""
    unfinished = (job for job in reversed(list_jobs(project, SWEEP_JOB)) if job.state is not JobState.DONE)
    return next((job.id for job in unfinished if plan_of(job) == plan), None)


def plan_of(job: JobRecord) -> SweepPlan:
    with _reading_sweep():
        return SweepPlan.from_json(job.settings)


def read_sweep(project: Project, job_id: int) -> Sweep:
    with project.reading() as db:
        results = read_results(db, job_id)
    with _reading_sweep():
        plan = plan_of({job.id: job for job in list_jobs(project, SWEEP_JOB)}[job_id])
        dev, test = ([_source(each) for each in results[role]] for role in (Role.DEV, Role.TEST))
        names = (trial.name for entry in plan.entries for trial in entry.trials)
        trials = {name: (int(results[name][0]), float(results[name][1])) for name in names if name in results}
        rows = {e.name: _scored(e.system, results[e.name]) for e in plan.entries if e.name in results}
    return Sweep(job_id, plan, dev, test, trials, rows)


def sweep_table(project: Project, job_id: int) -> ScoreTable | None:
    """Of the rows that are finished, if there are any."""
    sweep = read_sweep(project, job_id)
    scored = [row for row in sweep.rows.values() if row]
    if not scored:
        return None
    baseline = next((row for row in scored if row.system == TREE_BASE), scored[0])
    scoring = sweep.plan.scoring
    cases = parsed_cases(project, sweep.test, scoring)
    return score_table(scored, baseline, cases, scoring, authors_of(sweep.test), list(_notes(sweep)))


def export_trials(project: Project, job_id: int, target: Path) -> None:
    """Every finished training's dev score: the curves from which the thresholds were chosen."""
    sweep = read_sweep(project, job_id)
    trials = (trial for entry in sweep.plan.entries for trial in entry.trials if trial.name in sweep.trials)
    rows = [(*astuple(trial), *sweep.trials[trial.name]) for trial in trials]
    ResultTable(("system", "method", "threshold", "seed", "pairs", "dev_rouge_2"), rows, decimals=1).write(
        target
    )


def _notes(sweep: Sweep) -> Iterator[str]:
    plan = sweep.plan
    if any(entry.method for entry in plan.entries):
        yield tr(
            "Each threshold is the best of {thresholds} by dev ROUGE-2; seeds: {seeds}.",
            thresholds=", ".join(f"{each:g}" for each in sorted(set(plan.thresholds))),
            seeds=plan.seeds,
        )
    if plan.paper:
        yield tr("As in the paper: uncorrected pairs, training from scratch, one limit per sentence.")
    if changed := plan.settings | ({"most": plan.most_pairs} if plan.most_pairs else {}):
        yield tr(
            "Changed from the defaults: {settings}.",
            settings=", ".join(f"{k}={v}" for k, v in changed.items()),
        )
    if empty := [name for name, row in sweep.rows.items() if row is None]:
        yield tr("No pairs to train on: {names}.", names=", ".join(empty))
    if len(sweep.rows) < len(plan.entries):
        yield tr("Unfinished: {done} of {total} rows.", done=len(sweep.rows), total=len(plan.entries))


def _source(values: dict[str, Any]) -> Source:
    return replace(Source(**values), references=tuple(Reference(**each) for each in values["references"]))


def _scored(system: str, values: dict[str, Any]) -> Scored | None:
    runs = [[CaseScore(*score) for score in run] for run in values["runs"]]
    return Scored(system, runs, dict(values["details"])) if runs else None


@contextmanager
def _reading_sweep() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        raise SenteiError(tr("The project's record of this sweep is damaged.")) from error
