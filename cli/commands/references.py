from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, print_table, say
from cli.options import JsonOption, ProjectArgument, open_project
from cli.scores import AuthorOption
from core.evaluate.references import Role
from core.i18n import tr

if TYPE_CHECKING:
    from workflows.evaluation.references import Imported

commands = typer.Typer(
    name="references", help="A project's reference sets, and other systems' outputs.", no_args_is_help=True
)
SetArgument = Annotated[str, typer.Argument(metavar="SET", help="The name of a reference set.")]


@commands.command("import")
def import_file(
    path: ProjectArgument,
    file: Annotated[Path, typer.Argument(help="A table with columns source and reference(s).")],
    name: Annotated[str | None, typer.Option(help="The set to add to. Default: the file's name.")] = None,
    role: Annotated[Role | None, typer.Option(help="Default: test, or dev if the name says so.")] = None,
    author: AuthorOption = "",
) -> None:
    """Add references. From then on their sentences are never trained on."""
    from workflows.evaluation.references import import_references

    with open_project(path) as project:
        _report(import_references(project, file, name, role, author))


@commands.command("outputs")
def import_system_outputs(
    path: ProjectArgument,
    name: SetArgument,
    file: Annotated[Path, typer.Argument(help="A table with source (or id) and compression, or a .txt.")],
    system: Annotated[
        str | None, typer.Option(help="Default: the system column, or the file's name.")
    ] = None,
) -> None:
    """Add another system's outputs, to be scored and rated beside Sentei's."""
    from workflows.evaluation.references import import_outputs

    with open_project(path) as project:
        _report(import_outputs(project, file, name, system))


@commands.command("list")
def list_sets(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """List the reference sets."""

    from workflows.evaluation.references import list_reference_sets

    with open_project(path) as project:
        sets = list_reference_sets(project)
    if as_json:
        for each in sets:
            print_json(asdict(each))
        return
    header = (
        tr("Name"),
        tr("Role"),
        tr("Sentences"),
        tr("References"),
        tr("Authors"),
        tr("Imported outputs"),
    )
    rows = [
        (s.name, s.role, s.sources, s.references, ", ".join(s.authors), ", ".join(s.imported_systems))
        for s in sets
    ]
    print_table(header, rows)


@commands.command("export")
def export_set(path: ProjectArgument, name: SetArgument, out: Path) -> None:
    """Write a set, a row per reference. The format follows the extension."""
    from workflows.evaluation.references import export_references

    with open_project(path) as project:
        say(
            tr("Wrote {count:,} references to {path}.", count=export_references(project, name, out), path=out)
        )


@commands.command("role")
def set_role(path: ProjectArgument, name: SetArgument, role: Role) -> None:
    """Make a set a dev set or a test set."""
    from workflows.evaluation.references import change_role

    with open_project(path) as project:
        change_role(project, name, role)


@commands.command("remove")
def remove(
    path: ProjectArgument,
    name: SetArgument,
    system: Annotated[str | None, typer.Option(help="Remove only this system's outputs.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Remove a set for good, or a system's outputs from it."""
    from workflows.evaluation.references import remove_references

    with open_project(path) as project:
        if not yes:
            typer.confirm(tr("Remove {name} for good?", name=system or name), abort=True, err=True)
        remove_references(project, name, system)


def _report(imported: "Imported") -> None:
    for line in (*(row.notice for row in imported.skipped), imported.summary):
        say(line)
