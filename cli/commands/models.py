from pathlib import Path
from typing import Annotated

import typer

from cli.console import print_json, print_table, say
from cli.options import JsonOption, ProjectArgument, open_project
from core.i18n import tr

commands = typer.Typer(
    name="models",
    help="List, choose, rename, delete, export and import a project's models.",
    no_args_is_help=True,
)
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="A model's name.")]


@commands.command("list")
def list_all(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """The project's models, and its trainings that are not done."""
    from workflows.models import list_models
    from workflows.systems import find_system
    from workflows.training.queue import list_trainings

    with open_project(path) as project:
        listed, trainings, default = list_models(project), list_trainings(project), find_system(project)
    if as_json:
        for each in listed:
            print_json(each.model.as_json() | {"default": each.is_default, "missing": each.folder is None})
    elif listed:
        rows = [
            (m.model.name, m.model.kind, m.status, m.model.scores.describe() if m.model.scores else "")
            for m in listed
        ]
        print_table((tr("Name"), tr("System"), tr("Status"), tr("Dev score")), rows)
    for training in trainings:
        say(f"{training.plan.name}: {training.status} {training.message}".strip())
    say(tr("The default is {name}.", name=default.name))


@commands.command("default")
def choose_default(path: ProjectArgument, name: NameArgument) -> None:
    """Make a model the default. The names sentei and parser go back to the shipped ones."""
    from workflows.models import make_default, warning_before_default

    with open_project(path) as project:
        warning = warning_before_default(project, name)
        make_default(project, name)
    if warning:
        say(tr("Warning: {text}", text=warning))
    say(tr("{name} is now the project's default.", name=name))


@commands.command("rename")
def rename(path: ProjectArgument, name: NameArgument, new_name: str) -> None:
    """Give a model another name."""
    from workflows.models import rename_model

    with open_project(path) as project:
        rename_model(project, name, new_name)


@commands.command("delete")
def delete(path: ProjectArgument, name: NameArgument) -> None:
    """Delete a model and its files, or take a training off the queue."""
    from workflows.models import delete_model, list_models
    from workflows.training.queue import discard_training, list_trainings

    with open_project(path) as project:
        training = next((each for each in list_trainings(project) if each.plan.name == name), None)
        if training and all(each.model.name != name for each in list_models(project)):
            discard_training(project, training.id)
        else:
            delete_model(project, name)


@commands.command("export")
def export(path: ProjectArgument, name: NameArgument, out: Path) -> None:
    """Write a model as one .sentei-model file."""
    from workflows.models import export_model

    with open_project(path) as project:
        export_model(project, name, out)


@commands.command("import")
def import_archive(path: ProjectArgument, file: Path) -> None:
    """Add a model from a .sentei-model file, and print the name that it got."""
    from workflows.models import import_model

    with open_project(path) as project:
        print(import_model(project, file).name)
