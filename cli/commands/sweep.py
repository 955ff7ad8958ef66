from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import progress_bar, say
from cli.options import JsonOption, ProjectArgument, open_project, values_by_name
from cli.scores import AgainstOption, MeasureOption, OutOption, show_scores
from cli.selection import PublisherOption, SectionOption, SinceOption, UntilOption, selection_of
from core.errors import SenteiError
from core.evaluate.cases import Against, Measure
from core.i18n import tr
from core.pairs.methods import Method

if TYPE_CHECKING:
    from storage.project import Project

commands = typer.Typer()
PAPER_HELP = "The paper's systems and methods, uncorrected pairs, one limit a sentence, the project's counts."
SET_HELP = "A setting of every system that has it, e.g. hidden=128. Repeatable."


@commands.command("sweep")
def sweep(
    path: ProjectArgument,
    paper: Annotated[bool, typer.Option("--paper", help=PAPER_HELP)] = False,
    systems: Annotated[list[str] | None, typer.Option("--system", help="Repeatable. Default: all.")] = None,
    methods: Annotated[
        list[Method] | None, typer.Option("--method", help="Repeatable. Default: all.")
    ] = None,
    thresholds: Annotated[
        list[float] | None, typer.Option("--threshold", min=0, max=1, help="Repeatable. Default: 0.1 to 1.0.")
    ] = None,
    seeds: Annotated[int, typer.Option(help="Train this many times each, and report the mean.")] = 1,
    seed: Annotated[int, typer.Option(min=0, help="The first seed; it also draws the limits.")] = 0,
    most: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N pairs a training.")] = None,
    since: SinceOption = "",
    until: UntilOption = "",
    publisher: PublisherOption = "",
    section: SectionOption = "",
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=SET_HELP)] = None,
    dev: Annotated[str, typer.Option(metavar="SET", help="Default: the largest dev set.")] = "",
    test: Annotated[str, typer.Option(metavar="SET", help="Default: the largest test set.")] = "",
    measure: MeasureOption = Measure.F1,
    against: AgainstOption = Against.OWN,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say how long it would take.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Finish the last sweep, as it was planned.")
    ] = False,
    report: Annotated[
        bool, typer.Option("--report", help="Only give the last sweep's table so far.")
    ] = False,
    targets: OutOption = None,
    trials: Annotated[Path | None, typer.Option(help="Also write every training's dev score.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Train at each threshold, choose by dev ROUGE-2, and give the paper's Table 2 on the test set."""
    from workflows.evaluation.table import check_targets
    from workflows.sweep.estimate import estimate_sweep
    from workflows.sweep.plan import SweepPlan, usual_plan
    from workflows.sweep.record import add_sweep, export_trials, sweep_table, unfinished_sweep_of
    from workflows.sweep.running import run_sweep

    usual = usual_plan(paper)
    plan = SweepPlan(
        tuple(systems or usual.systems),
        tuple(methods or usual.methods),
        tuple(thresholds or usual.thresholds),
        seeds,
        paper,
        selection_of(since, until, publisher, section),
        most,
        values_by_name(settings),
        dev,
        test,
        measure,
        against,
        seed,
    )
    check_targets([*(targets or ()), *([trials] if trials else ())])
    with open_project(path) as project, progress_bar() as progress:
        if resume or report:
            job_id = _last_sweep(project)
        else:
            progress.log(str(estimate_sweep(project, plan, progress)))
            if estimate:
                return
            job_id = unfinished_sweep_of(project, plan) or add_sweep(project, plan)
        table = sweep_table(project, job_id) if report else run_sweep(project, job_id, progress)
        if trials:
            export_trials(project, job_id, trials)
    if table:
        show_scores(table, targets or (), as_json)
    else:
        say(tr("The sweep has no results yet."))


def _last_sweep(project: "Project") -> int:
    from workflows.sweep.record import latest_sweep

    if job := latest_sweep(project):
        return job.id
    raise SenteiError(tr("No sweep has been run in this project."))
