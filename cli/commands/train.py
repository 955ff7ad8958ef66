from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, progress_bar, say
from cli.options import (
    JsonOption,
    MethodOption,
    ProjectArgument,
    ThresholdOption,
    open_project,
    values_by_name,
)
from cli.selection import PublisherOption, SectionOption, SinceOption, UntilOption, selection_of
from core.errors import SenteiError
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD

if TYPE_CHECKING:
    from storage.project import Project
    from workflows.training.plan import TrainingPlan
    from workflows.training.queue import QueuedTraining

commands = typer.Typer()
SYSTEM_HELP = "sentei, tree-base, lstm, leninit, lenemb, parser or titles."
SET_HELP = "A setting, such as hidden=128. Repeatable."


@commands.command("train")
def train(
    path: ProjectArgument,
    system: Annotated[str, typer.Option(help=SYSTEM_HELP)] = "sentei",
    name: Annotated[str, typer.Option(help="The model's name. Default: the system's, numbered.")] = "",
    pairs: Annotated[str, typer.Option(metavar="both|automatic|corrected", help="Which pairs.")] = "both",
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    publisher: PublisherOption = "",
    section: SectionOption = "",
    most: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N pairs, drawn by the seed.")
    ] = None,
    corrected_weight: Annotated[
        float, typer.Option(min=1, max=100, help="What a corrected pair weighs.")
    ] = 3.0,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Do not start sentei from the shipped model.")
    ] = False,
    epochs: Annotated[int | None, typer.Option(help="Epochs at most.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same model.")] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=SET_HELP)] = None,
    queue: Annotated[bool, typer.Option("--queue", help="Only add it to the queue.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Add nothing; run what waits or was stopped.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Train a model on the project. After Ctrl+C or a kill, the same command resumes."""
    from storage.jobs import JobState
    from workflows.pairs.examples import ExampleChoice
    from workflows.pairs.final import Origin
    from workflows.training.plan import TrainingPlan
    from workflows.training.queue import list_trainings

    if pairs not in set(Origin):
        raise SenteiError(tr("--pairs must be one of: {names}", names=", ".join(Origin)))
    values = values_by_name(settings)
    values |= {key: str(value) for key, value in (("epochs", epochs), ("seed", seed)) if value is not None}
    selection = selection_of(since, until, publisher, section)
    choice = ExampleChoice(Origin(pairs), method, threshold, selection, most, corrected_weight)
    plan = TrainingPlan(system, values, choice, scratch, name)
    with open_project(path) as project:
        if resume:
            skipped = (JobState.RUNNING, JobState.FAILED)
            trainings = [each for each in list_trainings(project) if each.state not in skipped]
            say(tr("Trainings to run: {count}", count=len(trainings)))
        else:
            trainings = [_queued(project, plan)]
        for training in trainings:
            if queue:
                say(tr("{name} waits in the queue; --resume runs it.", name=training.plan.name))
            else:
                _run(project, training, as_json)


def _queued(project: "Project", plan: "TrainingPlan") -> "QueuedTraining":
    from workflows.training.data import describe_data
    from workflows.training.queue import queue_training, stopped_training

    if stopped := stopped_training(project, plan):
        return stopped
    # Refuses a plan that has nothing to learn from, before it is in the queue.
    describe_data(project, plan)
    return queue_training(project, plan)


def _run(project: "Project", training: "QueuedTraining", as_json: bool) -> None:
    from workflows.training.running import run_training

    with progress_bar() as progress:
        trained = run_training(project, training.id, progress)
    if as_json:
        print_json(trained.model.as_json() | {"default": trained.is_default})
    else:
        print(trained.model.name)
