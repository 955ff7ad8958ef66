from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cli.console import ProjectArgument, progress_bar, say
from cli.pair import MethodOption, ThresholdOption
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD

commands = typer.Typer()
ALL_HELP = "Add the filtered-out pairs; or the ratings of practice items, checks and excluded raters."


class Content(StrEnum):
    PAIRS = "pairs"
    RATINGS = "ratings"


@commands.command("export")
def export(
    path: ProjectArgument,
    content: Content,
    target: Annotated[Path, typer.Argument(metavar="OUT", help=".csv, .tsv, .xlsx, .jsonl or .json")],
    everything: Annotated[bool, typer.Option("--all", help=ALL_HELP)] = False,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    study: Annotated[str | None, typer.Option(help="Ratings of this study only.")] = None,
    wide: Annotated[bool, typer.Option("--wide", help="Ratings with a column per system.")] = False,
    real_ids: Annotated[bool, typer.Option("--real-ids", help="Ratings with the raters' own names.")] = False,
) -> None:
    """Write the pairs, with corrections applied and rejected ones left out, or the ratings."""
    from storage.project import Project

    with Project.open(path) as project, progress_bar() as progress:
        if content is Content.PAIRS:
            from workflows.export import export_pairs

            count = export_pairs(project, target, method, threshold, everything, progress)
        else:
            from workflows.studies.export import export_ratings

            count = export_ratings(
                project, target, study, everything=everything, wide=wide, real_ids=real_ids, progress=progress
            )
    say(tr("Wrote {count:,} rows to {path}.", count=count, path=target))
