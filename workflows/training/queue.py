"""The trainings that wait, run or have stopped. The queue is in the project, so it outlasts the window."""

import shutil
from dataclasses import asdict, dataclass, replace

from core.errors import SenteiError
from core.i18n import tr, translatable
from storage.jobs import JobState, add_job, remove_job, set_job_state
from storage.models import model_folder, read_models
from storage.project import Project
from workflows.jobs import list_jobs
from workflows.models import TRAINING_JOB, checked_name, free_name
from workflows.pairs.statistics import project_threshold
from workflows.training.plan import TrainingPlan

_STATE_LABELS = {
    JobState.QUEUED: translatable("Waiting"),
    JobState.RUNNING: translatable("Running"),
    JobState.CANCELLED: translatable("Cancelled"),
    JobState.FAILED: translatable("Failed"),
    JobState.INTERRUPTED: translatable("Interrupted"),
}


@dataclass(frozen=True)
class QueuedTraining:
    id: int
    plan: TrainingPlan
    state: JobState
    created: str
    # Why it failed.
    message: str = ""

    @property
    def status(self) -> str:
        return tr(_STATE_LABELS[self.state])


def list_trainings(project: Project) -> list[QueuedTraining]:
    """Those that are not done, in the order in which they run."""
    return [
        QueuedTraining(job.id, TrainingPlan.from_json(job.settings), job.state, job.created, job.message)
        for job in list_jobs(project, TRAINING_JOB)
        if job.state is not JobState.DONE
    ]


def queue_training(project: Project, plan: TrainingPlan) -> QueuedTraining:
    plan, waiting = _settled(project, plan), list_trainings(project)
    with project.writing() as db:
        taken = [*(model.name for model in read_models(db)), *(each.plan.name for each in waiting)]
        plan = replace(
            plan, name=checked_name(plan.name, taken) if plan.name else free_name(plan.kind, taken)
        )
        job_id = add_job(db, TRAINING_JOB, asdict(plan))
    return find_training(project, job_id)


def stopped_training(project: Project, plan: TrainingPlan) -> QueuedTraining | None:
    """One of the same plan that a cancel or a kill has stopped."""
    wanted, stopped = _settled(project, plan), (JobState.CANCELLED, JobState.INTERRUPTED)
    same = (each for each in list_trainings(project) if each.state in stopped and each.plan == wanted)
    return next((each for each in same if plan.name in ("", each.plan.name)), None)


def queue_again(project: Project, job_id: int) -> None:
    _idle(project, job_id)
    with project.writing() as db:
        set_job_state(db, job_id, JobState.QUEUED)


def discard_training(project: Project, job_id: int) -> None:
    """If its best checkpoint is listed as a model, that stays."""
    name = _idle(project, job_id).plan.folder
    with project.writing() as db:
        remove_job(db, job_id)
        is_listed = any(model.folder == name for model in read_models(db))
    folder = model_folder(project, name)
    # A model's own files lie at the top of its folder, and whatever resuming needs below.
    for leftover in folder.glob("*/") if is_listed else [folder]:
        shutil.rmtree(leftover, ignore_errors=True)


def find_training(project: Project, job_id: int) -> QueuedTraining:
    found = next((each for each in list_trainings(project) if each.id == job_id), None)
    if found is None:
        raise SenteiError(tr("That training is no longer in the queue."))
    return found


def _idle(project: Project, job_id: int) -> QueuedTraining:
    training = find_training(project, job_id)
    if training.state is JobState.RUNNING:
        raise SenteiError(tr("{name} is being trained. Cancel that first.", name=training.plan.name))
    return training


def _settled(project: Project, plan: TrainingPlan) -> TrainingPlan:
    return plan.settled(project_threshold(project, plan.pairs.threshold))
