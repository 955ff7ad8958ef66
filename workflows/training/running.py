"""Runs one training of any kind, records its model, and decides whether that becomes the default."""

import shutil
from dataclasses import asdict, dataclass, replace
from operator import sub
from pathlib import Path
from statistics import fmean

from core.compress.base import Compressor
from core.compress.model_files import DESCRIPTION_FILE
from core.compress.systems import SYSTEMS, load_compressor
from core.compress.training import train
from core.compress.training_task import Training
from core.errors import Cancelled
from core.evaluate.bootstrap import interval_of_mean
from core.evaluate.cases import DEFAULT_SCORING, Case
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.models import (
    PARSER,
    TITLES,
    DevKind,
    Model,
    ModelState,
    Scores,
    model_folder,
    write_default_compressor,
)
from storage.project import Project
from workflows.evaluation.scoring import score_cases
from workflows.jobs import running
from workflows.language.analyser import project_analyser
from workflows.models import doubt_about, record_model
from workflows.pairs.examples import PairExamples
from workflows.systems import find_system
from workflows.training.data import corrected_trees, kept_dev_set
from workflows.training.history import recording
from workflows.training.plan import TrainingPlan
from workflows.training.queue import find_training

_DEV_FILE = Path("training", "dev.json")


@dataclass(frozen=True)
class Trained:
    model: Model
    is_default: bool
    # The scores, and what became of the default.
    verdict: str


def run_training(project: Project, job_id: int, progress: Progress = SILENT) -> Trained:
    """Starts or resumes a queued training."""
    queued = find_training(project, job_id)
    plan = queued.plan
    with running(project, job_id):
        folder = model_folder(project, plan.folder)
        progress = recording(progress, folder)
        progress.start(tr("Preparing the data"))
        analyser = project_analyser(project).version
        # Dated by its queueing: references added after that may have been among its pairs.
        blank = Model(
            plan.name, plan.kind, plan.folder, {}, plan.settings, None, analyser, created=queued.created
        )
        learn = {PARSER: _retrain_parser, TITLES: _learn_titles}.get(plan.kind, _train_compressor)
        trained = _adopt(project, learn(project, plan, blank, progress))
        progress.log(trained.verdict)
    shutil.rmtree((folder / _DEV_FILE).parent, ignore_errors=True)
    return trained


def _train_compressor(project: Project, plan: TrainingPlan, blank: Model, progress: Progress) -> Model:
    folder = model_folder(project, plan.folder)
    dev = kept_dev_set(project, plan.pairs, folder / _DEV_FILE)
    examples, cases = PairExamples(project, plan.pairs, dev.keys), dev.cases(project)
    start = SYSTEMS[plan.kind].shipped_folder if plan.starts_from_shipped else None
    data = {"pairs": len(examples), **asdict(plan.pairs), "start": "shipped" if start else "scratch"}
    model = replace(blank, data=data)
    if cases:
        progress.log(tr("Scored on {dev}.", dev=dev.kind.describe(len(cases))))
    try:
        train(Training(plan.kind, plan.full_settings, examples, cases, folder, start), progress)
    except (Cancelled, KeyboardInterrupt):
        if (folder / DESCRIPTION_FILE).exists():
            with project.writing() as db:
                record_model(db, replace(model, state=ModelState.UNFINISHED))
            progress.log(tr("Cancelled. The best checkpoint so far can be used as a model."))
        raise
    if not cases:
        return model
    scores = _against_default(project, load_compressor(plan.kind, folder), dev.kind, cases)
    return replace(model, scores=scores)


def _against_default(project: Project, compressor: Compressor, dev: DevKind, cases: list[Case]) -> Scores:
    """The best of several checkpoints nearly always gains a little, hence the test of significance."""
    rival = find_system(project)
    before, after = (
        [score.rouge_2 for score in score_cases(each, cases, DEFAULT_SCORING, SILENT)]
        for each in (rival.load(), compressor)
    )
    gain = interval_of_mean(list(map(sub, after, before)), [case.sentence.text for case in cases], seed=0)
    return Scores(dev, len(cases), rival.name, fmean(before), fmean(after), bool(gain and gain.low > 0))


def _retrain_parser(project: Project, plan: TrainingPlan, blank: Model, progress: Progress) -> Model:
    from core.language.parser.training import retrain_parser

    user_dictionary = project_analyser(project).lexicon.user_dictionary
    done = retrain_parser(
        corrected_trees(project), model_folder(project, plan.folder), progress, user_dictionary
    )
    scores = Scores(DevKind.TREES, done.held_back_trees, PARSER, done.f1_before, done.f1_after)
    return replace(blank, data={"trees": done.trained_trees, "start": "shipped"}, scores=scores)


def _learn_titles(project: Project, plan: TrainingPlan, blank: Model, progress: Progress) -> Model:
    from workflows.summaries.titles import learn_titles

    learnt = learn_titles(project, model_folder(project, plan.folder), plan.pairs.selection, progress)
    return replace(blank, data={**asdict(learnt), "selection": asdict(plan.pairs.selection)})


def _adopt(project: Project, model: Model) -> Trained:
    """A parser never takes over by itself, since every pair would then need building again."""
    default = find_system(project).name
    wins = model.kind in SYSTEMS and not doubt_about(model)
    with project.writing() as db:
        model = record_model(db, model)
        if wins:
            write_default_compressor(db, model.folder)
    if model.kind == TITLES:
        return Trained(model, False, tr("{name} is ready for summaries.", name=model.name))
    if wins:
        decision = tr("{name} is now the project's default.", name=model.name)
    elif model.kind == PARSER:
        decision = tr("To parse with {name}, make it the default and build the pairs again.", name=model.name)
    else:
        decision = tr("The default stays {name}.", name=default)
    parts = (model.scores.describe() if model.scores else "", doubt_about(model), decision)
    return Trained(model, wins, " ".join(filter(None, parts)))
