from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import JsonOption, ProjectArgument, print_json, print_table, say
from core.i18n import tr

if TYPE_CHECKING:
    from storage.models import Model

commands = typer.Typer()
models = typer.Typer(help="List, choose, rename, delete, export and import a project's models.")
commands.add_typer(models, name="models")
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="A model's name.")]


@models.command("list")
def list_all(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """The project's models, and its trainings that are not done."""
    from storage.project import Project
    from workflows.models import list_models
    from workflows.systems import find_system
    from workflows.training_queue import list_trainings

    with Project.open(path) as project:
        listed, trainings, default = list_models(project), list_trainings(project), find_system(project)
    if as_json:
        for each in listed:
            print_json(
                model_record(each.model) | {"default": each.is_default, "missing": each.folder is None}
            )
    elif listed:
        rows = [
            (m.model.name, m.model.kind, m.status, m.model.scores.describe() if m.model.scores else "")
            for m in listed
        ]
        print_table((tr("Name"), tr("System"), tr("Status"), tr("Dev score")), rows)
    for training in trainings:
        say(f"{training.plan.name}: {training.status} {training.message}".strip())
    say(tr("The default is {name}.", name=default.name))


@models.command("default")
def choose_default(path: ProjectArgument, name: NameArgument) -> None:
    """Make a model the default. The names sentei and parser go back to the shipped ones."""
    from storage.project import Project
    from workflows.models import make_default, warning_before_default

    with Project.open(path) as project:
        warning = warning_before_default(project, name)
        make_default(project, name)
    if warning:
        say(tr("Warning: {text}", text=warning))
    say(tr("{name} is now the project's default.", name=name))


@models.command("rename")
def rename(path: ProjectArgument, name: NameArgument, new_name: str) -> None:
    """Give a model another name."""
    from storage.project import Project
    from workflows.models import rename_model

    with Project.open(path) as project:
        rename_model(project, name, new_name)


@models.command("delete")
def delete(path: ProjectArgument, name: NameArgument) -> None:
    """Delete a model and its files, or take a training off the queue."""
    from storage.project import Project
    from workflows.models import delete_model, list_models
    from workflows.training_queue import discard_training, list_trainings

    with Project.open(path) as project:
        training = next((each for each in list_trainings(project) if each.plan.name == name), None)
        if training and all(each.model.name != name for each in list_models(project)):
            discard_training(project, training.id)
        else:
            delete_model(project, name)


@models.command("export")
def export(path: ProjectArgument, name: NameArgument, out: Path) -> None:
    """Write a model as one .sentei-model file."""
    from storage.project import Project
    from workflows.models import export_model

    with Project.open(path) as project:
        export_model(project, name, out)


@models.command("import")
def import_archive(path: ProjectArgument, file: Path) -> None:
    """Add a model from a .sentei-model file, and print the name that it got."""
    from storage.project import Project
    from workflows.models import import_model

    with Project.open(path) as project:
        print(import_model(project, file).name)


def model_record(model: "Model") -> dict[str, object]:
    return {name: value for name, value in asdict(model).items() if name != "folder"}
