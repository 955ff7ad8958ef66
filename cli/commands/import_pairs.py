from pathlib import Path
from typing import Annotated

import typer

from cli.console import progress_bar, say
from cli.options import JobsOption, ProjectArgument, open_project

commands = typer.Typer()


@commands.command("import-trees")
def import_trees(
    path: ProjectArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The output of cabocha -f1.")],
    jobs: JobsOption = None,
) -> None:
    """Take CaboCha's trees in the place of Sentei's, and build those pairs again."""
    from workflows.pairs import trees

    with open_project(path) as project, progress_bar() as progress:
        taken = trees.import_trees(project, file, jobs, progress)
    say(taken.report)


@commands.command("import-offsets")
def import_offsets(
    path: ProjectArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The output of export --offsets.")],
    jobs: JobsOption = None,
) -> None:
    """Make someone else's pairs again from their offsets and this project's articles."""
    from workflows.pairs import offsets

    with open_project(path) as project, progress_bar() as progress:
        taken = offsets.import_offsets(project, file, jobs, progress)
    say(taken.report)
