from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cli.console import progress_bar, say
from cli.options import JobsOption, MethodOption, ProjectArgument, ThresholdOption, open_project
from cli.selection import PublisherOption, SectionOption, SinceOption, UntilOption, selection_of
from core.errors import SenteiError
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD
from core.pairs.splits import DEFAULT_SHARES, Split, Splitting

commands = typer.Typer()
ALL_HELP = "Add the filtered-out pairs; or the ratings of practice items, checks and excluded raters."
TARGET_HELP = ".csv, .tsv, .xlsx, .jsonl or .json; for pairs also .cabocha, .conllu or .txt (sources)."


class Content(StrEnum):
    PAIRS = "pairs"
    RATINGS = "ratings"


@commands.command("export")
def export(
    path: ProjectArgument,
    content: Content,
    target: Annotated[Path, typer.Argument(metavar="OUT", help=TARGET_HELP)],
    everything: Annotated[bool, typer.Option("--all", help=ALL_HELP)] = False,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Only accepted and corrected pairs.")] = False,
    offsets: Annotated[bool, typer.Option("--offsets", help="Pairs as offsets, with no text.")] = False,
    split: Annotated[str, typer.Option(metavar="TRAIN,DEV,TEST", help="Percentages.")] = DEFAULT_SHARES,
    seed: Annotated[int, typer.Option(help="The same seed gives the same splits.")] = 0,
    only: Annotated[Split | None, typer.Option(help="Only the pairs of this split.")] = None,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    publisher: PublisherOption = "",
    section: SectionOption = "",
    jobs: JobsOption = None,
    study: Annotated[str | None, typer.Option(help="Ratings of this study only.")] = None,
    wide: Annotated[bool, typer.Option("--wide", help="Ratings with a column per system.")] = False,
    real_ids: Annotated[bool, typer.Option("--real-ids", help="Ratings with the raters' own names.")] = False,
) -> None:
    """Write the pairs, with corrections applied and rejected ones left out, or the ratings."""
    with open_project(path) as project, progress_bar() as progress:
        if content is Content.PAIRS:
            from workflows.pairs.export import ExportChoice, export_pairs

            selection = selection_of(since, until, publisher, section)
            splitting = Splitting.from_shares(split, seed)
            choice = ExportChoice(
                method, threshold, everything, reviewed, selection, splitting, only, offsets
            )
            count = export_pairs(project, target, choice, jobs, progress)
        else:
            from workflows.studies.export import export_ratings

            if offsets:
                raise SenteiError(tr("Only pairs can be exported as offsets."))
            count = export_ratings(
                project, target, study, everything=everything, wide=wide, real_ids=real_ids, progress=progress
            )
    say(tr("Wrote {count:,} rows to {path}.", count=count, path=target))
