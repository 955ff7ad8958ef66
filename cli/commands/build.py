from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, print_table, progress_bar, say
from cli.options import JobsOption, JsonOption, MethodOption, ProjectArgument, ThresholdOption, open_project
from cli.selection import PublisherOption, SectionOption, SinceOption, UntilOption, selection_of
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD, Method

if TYPE_CHECKING:
    from core.pairs.statistics import PairStatistics

commands = typer.Typer()
MOST_FAILURES_PRINTED = 10


@commands.command("build")
def build(
    path: ProjectArgument,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Build every pair again. Corrections stand.")
    ] = False,
    stale: Annotated[
        bool, typer.Option("--stale", help="Also rebuild pairs of another parser or dictionary.")
    ] = False,
    method: MethodOption = DEFAULT_METHOD,
    threshold: ThresholdOption = None,
    since: SinceOption = "",
    until: UntilOption = "",
    publisher: PublisherOption = "",
    section: SectionOption = "",
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Build the pairs that are missing, then print the funnel and the pairs per threshold."""
    from workflows.pairs.build import Rebuild, build_pairs
    from workflows.pairs.statistics import count_stale, list_unanalysed, pair_statistics, project_threshold

    again = Rebuild.ALL if rebuild else Rebuild.STALE if stale else Rebuild.NOTHING
    selection = selection_of(since, until, publisher, section)
    with open_project(path) as project:
        threshold = project_threshold(project, threshold)
        with progress_bar() as progress:
            built = build_pairs(project, selection, again, jobs, progress)
        statistics = pair_statistics(project)
        say(
            tr(
                "Analysed {built:,} of the project's {total:,} articles.",
                built=built,
                total=statistics.articles,
            )
        )
        for own_id, headline, reason in list_unanalysed(project)[:MOST_FAILURES_PRINTED]:
            say(tr("Not analysed: {name}: {reason}", name=own_id or headline[:30], reason=reason))
        if outdated := count_stale(project):
            say(
                tr(
                    "{count:,} pairs are from another parser or dictionary; --stale rebuilds them.",
                    count=outdated,
                )
            )
    if as_json:
        _print_records(statistics)
    else:
        _print_tables(statistics, method, threshold)


def _print_records(statistics: "PairStatistics") -> None:
    from core.pairs.filters import THRESHOLDS

    for method in Method:
        for threshold in THRESHOLDS:
            pairs, vocabulary = statistics.pairs(method, threshold), statistics.vocabulary(method, threshold)
            print_json({"method": method, "threshold": threshold, "pairs": pairs, "vocabulary": vocabulary})


def _print_tables(statistics: "PairStatistics", method: Method, threshold: float) -> None:
    from core.pairs.filters import THRESHOLDS

    title = tr("Filter ({method}, threshold {threshold:g})", method=method, threshold=threshold)
    print_table((title, tr("Removed"), tr("Remaining")), statistics.funnel(method, threshold))
    print()
    rows = [
        (f"{name} ({each})", *(count(each, step) for step in THRESHOLDS))
        for each in Method
        for name, count in ((tr("Pairs"), statistics.pairs), (tr("Vocabulary"), statistics.vocabulary))
    ]
    print_table((tr("Threshold"), *map(str, THRESHOLDS)), rows)
