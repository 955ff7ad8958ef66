"""How long a sweep will take, from timing a little of it on this machine."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from math import ceil
from pkgutil import resolve_name

from core.compress.systems import SYSTEMS
from core.errors import SenteiError
from core.evaluate.cases import Case
from core.i18n import tr
from core.pairs.methods import Method
from core.progress import SILENT, Progress
from storage.pairs.listing import PairQuery, count_pairs
from storage.project import Project
from workflows.evaluation.scoring import parsed_cases
from workflows.pairs.examples import PairExamples
from workflows.sweep.plan import SweepPlan, Trial
from workflows.sweep.record import dev_and_test

PAIRS_COUNTED_EXACTLY = 20_000
PAIRS_READ = 1000
PAIRS_TIMED = 150
CASES_TIMED = 48
# The final dev score with the full beam, and a share of the test scores.
CHECKS_BESIDES_TRAINING = 6
SECONDS_PER_TRAINING = 1


@dataclass(frozen=True)
class Estimate:
    trainings: int
    most_pairs: int
    # If no training stops early.
    seconds: float

    def __str__(self) -> str:
        return tr(
            "{trainings:,} trainings on up to {pairs:,} pairs each: "
            "about {time} here, less if they stop early.",
            trainings=self.trainings,
            pairs=self.most_pairs,
            time=timedelta(seconds=round(self.seconds, -1) or 10),
        )


def pair_counts(project: Project, plan: SweepPlan) -> dict[Trial, int]:
    """For every trial, in order. Large counts ignore people's verdicts and the reference sets."""

    @cache
    def count(method: Method, threshold: float) -> int:
        with project.reading() as db:
            found = count_pairs(db, PairQuery(threshold=threshold, method=method, selection=plan.selection))
        if found < PAIRS_COUNTED_EXACTLY:
            return len(PairExamples(project, plan.pairs_for(Trial("", method, threshold, 0))))
        return min(found, plan.most_pairs or found)

    return {trial: count(trial.method, trial.threshold) for entry in plan.entries for trial in entry.trials}


def estimate_sweep(project: Project, plan: SweepPlan, progress: Progress = SILENT) -> Estimate:
    dev = parsed_cases(project, dev_and_test(project, plan)[0], plan.scoring)
    counts = pair_counts(project, plan)
    if counts and not any(counts.values()):
        raise SenteiError(tr("There are no pairs to train on. Build pairs, or lower the threshold."))
    learners = [system for system in dict.fromkeys(plan.systems) if SYSTEMS[system].learner]
    trainings = sum(map(bool, counts.values()))
    seconds: float = SECONDS_PER_TRAINING * trainings
    for system in progress.track(learners, tr("Estimating the time"), len(learners)):
        own = {trial: count for trial, count in counts.items() if trial.system == system and count}
        seconds += _seconds_for(project, plan, own, dev)
    return Estimate(trainings, max(counts.values(), default=0), seconds)


def _seconds_for(project: Project, plan: SweepPlan, counts: dict[Trial, int], dev: Sequence[Case]) -> float:
    """For the trials of one system."""
    from core.compress.learner import Learner
    from core.compress.training_loop import best_device

    if not counts:
        return 0
    trial = max(counts, key=counts.__getitem__)
    stream = PairExamples(project, replace(plan.pairs_for(trial), most=min(counts[trial], PAIRS_READ)))
    if not len(stream):
        return 0
    examples = list(stream)
    kind: type[Learner] = resolve_name(SYSTEMS[trial.system].learner)
    learner = kind.begin(trial.system, plan.settings_for(trial), examples, plan.start_for(trial))
    learner.network.to(best_device()).train()
    by_length = sorted(
        learner.batches(examples, random.Random(0)), key=lambda each: len(each[0].sentence.words)
    )
    typical = [by_length[len(by_length) // 2]] * ceil(PAIRS_TIMED / learner.settings.batch_size)
    requests = [case.request for case in dev[:CASES_TIMED]]

    def learn() -> None:
        for batch in typical:
            learner.add_gradients(batch)

    learn()
    per_pair = _seconds(learn) / sum(map(len, typical)) + _seconds(lambda: list(stream)) / len(examples)
    learner.network.eval()
    per_check = _seconds(lambda: learner.compressor().compress(requests)) * len(dev) / len(requests)
    epochs, check_every = learner.settings.epochs, learner.settings.check_every
    return sum(
        epochs * (count * per_pair + ceil(count / check_every) * per_check)
        + CHECKS_BESIDES_TRAINING * per_check
        for count in counts.values()
    )


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
