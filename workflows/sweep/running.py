"""Runs section 4's experiment: trains at each threshold, chooses by dev ROUGE-2, scores on the test set."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from core.article import content_key
from core.compress.base import Compressor
from core.compress.systems import load_compressor
from core.compress.training import train
from core.compress.training_task import Training
from core.evaluate.scores import CaseScore, dev_rouge_2
from core.i18n import tr
from core.progress import SILENT, Progress, Report, Status
from storage.models import DevKind, Model, Scores, model_folder
from storage.project import Project
from storage.sweeps import save_result
from workflows.evaluation.scoring import parsed_cases, score_cases
from workflows.evaluation.table import ScoreTable
from workflows.jobs import running
from workflows.language.analyser import project_analyser
from workflows.models import record_model
from workflows.pairs.examples import PairExamples
from workflows.sweep.estimate import pair_counts
from workflows.sweep.plan import Entry, Trial
from workflows.sweep.record import Sweep, read_sweep, sweep_table
from workflows.systems import find_system


def run_sweep(project: Project, job_id: int, progress: Progress = SILENT) -> ScoreTable | None:
    """Starts or resumes. Each row's best model stays in the project, and never becomes its default."""
    with running(project, job_id):
        progress.start(tr("Preparing the data"))
        _Runner(project, read_sweep(project, job_id), progress).run()
    return sweep_table(project, job_id)


class _Runner:
    def __init__(self, project: Project, sweep: Sweep, progress: Progress) -> None:
        self.project, self.sweep, self.plan, self.progress = project, sweep, sweep.plan, progress
        self.dev, self.test = (
            parsed_cases(project, each, self.plan.scoring) for each in (sweep.dev, sweep.test)
        )
        # The sets may have left the project since the sweep began.
        self.withheld = {content_key(source.text) for source in (*sweep.dev, *sweep.test)}
        self.sizes = pair_counts(project, self.plan)
        self.numbers = {trial: number for number, trial in enumerate(self.sizes)}
        self.results = dict(sweep.trials)
        self.quiet = Progress(is_cancelled=progress.is_cancelled)

    def run(self) -> None:
        entries = [entry for entry in self.plan.entries if entry.name not in self.sweep.rows]
        waiting = [
            t for e in entries for t in e.trials if t.name not in self.results or not self._folder(t).is_dir()
        ]
        if self.results:
            self.progress.log(tr("Resuming after {count:,} finished trainings.", count=len(self.results)))
        total = sum(self.sizes.values())
        self.progress.start(tr("Threshold sweep"), total, total - sum(self.sizes[trial] for trial in waiting))
        for entry in entries:
            for trial in entry.trials:
                if trial in waiting:
                    self._train(trial)
            self._conclude(entry)

    def _train(self, trial: Trial) -> None:
        plan, folder = self.plan, self._folder(trial)
        examples = PairExamples(self.project, plan.pairs_for(trial), self.withheld)
        share = _Share(self.progress, self.sizes[trial])
        if len(examples):
            training = Training(
                trial.system, plan.settings_for(trial), examples, self.dev, folder, plan.start_for(trial)
            )
            train(training, Progress(share.follow, self.progress.is_cancelled))
            self.results[trial.name] = len(examples), dev_rouge_2(self._load(trial), self.dev, plan.scoring)
            with self.project.writing() as db:
                save_result(db, self.sweep.id, trial.name, self.results[trial.name])
            self.progress.log(
                tr(
                    "{system}, {method}, threshold {threshold:g}, seed {seed}: "
                    "{pairs:,} pairs, dev ROUGE-2 {score:.1f}",
                    **asdict(trial),
                    pairs=len(examples),
                    score=self.results[trial.name][1],
                )
            )
        share.reach(1)

    def _conclude(self, entry: Entry) -> None:
        """Only the chosen threshold's models ever see the test set."""
        chosen = self._best_threshold([trial for trial in entry.trials if trial.name in self.results])
        compressors = map(self._load, chosen) if entry.trials else [load_compressor(entry.system)]
        runs = [self._test_scores(compressor) for compressor in compressors]
        kept, details = None, {}
        if chosen and entry.method:
            kept = max(chosen, key=self._dev_score)
            details = {
                "method": entry.method,
                "threshold": kept.threshold,
                "dev_rouge_2": fmean(map(self._dev_score, chosen)),
                "pairs": self.results[kept.name][0],
                "seeds": len(chosen),
            }
        model = self._model(kept) if kept else None
        with self.project.writing() as db:
            if model:
                details["model"] = record_model(db, model).name
            save_result(db, self.sweep.id, entry.name, {"runs": runs, "details": details})
        for trial in entry.trials:
            if trial != kept:
                shutil.rmtree(self._folder(trial), ignore_errors=True)

    def _best_threshold(self, trials: Sequence[Trial]) -> list[Trial]:
        """The trials, one per seed, of the threshold with the best mean dev score."""
        by_threshold: dict[float, list[Trial]] = {}
        for trial in trials:
            by_threshold.setdefault(trial.threshold, []).append(trial)
        return max(by_threshold.values(), key=lambda each: fmean(map(self._dev_score, each)), default=[])

    def _model(self, trial: Trial) -> Model:
        plan, rival = self.plan, find_system(self.project)
        before = dev_rouge_2(rival.load(), self.dev, plan.scoring)
        start = "shipped" if plan.start_for(trial) else "scratch"
        return Model(
            f"{trial.system}-{trial.method}-{trial.threshold:g}",
            trial.system,
            self._folder(trial).name,
            {"pairs": self.results[trial.name][0], **asdict(plan.pairs_for(trial)), "start": start},
            asdict(plan.settings_for(trial)),
            Scores(DevKind.REFERENCES, len(self.dev), rival.name, before, self._dev_score(trial)),
            project_analyser(self.project).version,
        )

    def _test_scores(self, compressor: Compressor) -> list[CaseScore]:
        return score_cases(compressor, self.test, self.plan.scoring, self.quiet)

    def _dev_score(self, trial: Trial) -> float:
        return self.results[trial.name][1]

    def _load(self, trial: Trial) -> Compressor:
        return load_compressor(trial.system, self._folder(trial))

    def _folder(self, trial: Trial) -> Path:
        return model_folder(self.project, f"{self.plan.folder}-{self.numbers[trial]}")


class _Share:
    """Turns one training's progress into its share of the whole sweep's."""

    def __init__(self, whole: Progress, size: int) -> None:
        self._whole, self._size, self._done = whole, size, 0

    def follow(self, report: Report) -> None:
        if isinstance(report, Status) and report.total and report.stage == tr("Training"):
            self.reach(min(report.done / report.total, 1))

    def reach(self, share: float) -> None:
        before, self._done = self._done, int(share * self._size)
        self._whole.advance(self._done - before)
