from pathlib import Path
from typing import Annotated

import typer

from cli.console import print_json, print_table, progress_bar, say
from cli.options import JsonOption, ProjectArgument, ThresholdOption, open_project
from cli.selection import PublisherOption, SectionOption, SinceOption, UntilOption, selection_of
from core.i18n import tr

commands = typer.Typer(
    name="team", help="Hand out slices, merge them back, measure agreement.", no_args_is_help=True
)


@commands.command("hand-out")
def hand_out_slices(
    path: ProjectArgument,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the slices go.")],
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The annotators.")],
    pairs: Annotated[int, typer.Option(min=1, metavar="N", help="Pairs per annotator, at most.")] = 500,
    overlap: Annotated[
        int, typer.Option(min=0, max=100, metavar="PERCENT", help="The part of a slice that all get.")
    ] = 20,
    seed: Annotated[int, typer.Option(help="The same seed deals the same pairs.")] = 0,
    again: Annotated[
        bool, typer.Option("--again", help="Also draw pairs that are reviewed or were handed out.")
    ] = False,
    threshold: ThresholdOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    publisher: PublisherOption = "",
    section: SectionOption = "",
    as_json: JsonOption = False,
) -> None:
    """Write a project file for each annotator, with their share of the pairs."""
    from storage.pairs.listing import PairQuery
    from workflows.teams.slices import HandOut, hand_out, split_names

    query = PairQuery(threshold=threshold, selection=selection_of(since, until, publisher, section))
    annotators = split_names("\n".join(names))
    request = HandOut(annotators, pairs, overlap, seed, query, again)
    with open_project(path) as project, progress_bar() as progress:
        slices = hand_out(project, folder, request, progress)
    if as_json:
        for each in slices:
            print_json(each._asdict() | {"path": str(each.path)})
    else:
        print_table((tr("Annotator"), tr("File"), tr("Pairs"), tr("Shared with all")), slices)


@commands.command("merge")
def merge(
    path: ProjectArgument,
    slices: Annotated[list[Path], typer.Argument(metavar="SLICE...", help="Returned slices.")],
    as_json: JsonOption = False,
) -> None:
    """Take in the slices' reviews, notes, flags and references. Merging twice changes nothing."""
    from workflows.teams.conflicts import list_conflicts
    from workflows.teams.merging import merge_slices

    with open_project(path) as project:
        with progress_bar() as progress:
            results = merge_slices(project, slices, progress)
        for result in results:
            if as_json:
                print_json(vars(result) | {"path": str(result.path)})
            else:
                (say if result.error else print)(result.report)
        if conflicts := len(list_conflicts(project)):
            say(tr("Conflicts to settle: {count:,}", count=conflicts))
    raise typer.Exit(any(result.error for result in results))


@commands.command("agreement")
def agreement(
    path: ProjectArgument,
    out: Annotated[Path | None, typer.Option(help="Also save it as .csv, .xlsx, .md or .tex.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Print Cohen's κ on words for every two annotators, and how much each has sent back."""
    from workflows.teams.agreement import report_team

    with open_project(path) as project, progress_bar() as progress:
        report = report_team(project, progress)
    if out:
        report.table.write(out)
    if as_json:
        for row in report.agreement:
            print_json(row._asdict())
    else:
        for table in (report.table, report.members_table):
            if table.rows:
                print_table(table.header, table.rows)
                print()
    say(report.summary)
