from dataclasses import asdict
from typing import Annotated

import typer

from cli.console import print_json, print_table, say
from cli.options import JsonOption, ProjectArgument, open_project
from core.i18n import tr

commands = typer.Typer()


@commands.command("audit")
def audit(
    path: ProjectArgument,
    draw: Annotated[int | None, typer.Option(metavar="N", help="First draw a new sample of N pairs.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="For --draw.")] = 0,
    threshold: Annotated[float, typer.Option(help="For --draw: the lowest threshold to report on.")] = 0.1,
    number: Annotated[int | None, typer.Option(help="The audit to report. Default: the latest.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Print the share of randomly sampled pairs that needed no correction, per threshold."""
    from workflows.corrections.audit import draw_audit, report_audit

    with open_project(path) as project:
        if draw is not None:
            number = draw_audit(project, draw, seed, threshold).id
        report = report_audit(project, number)
    say(report.audit.title)
    if report.waiting:
        say(
            tr(
                "{count:,} are still to be reviewed, under Audit on the Pairs screen.",
                count=len(report.waiting),
            )
        )
    if not as_json:
        print_table(report.table.header, report.table.rows)
        return
    for quality, pairs in zip(report.qualities, report.pairs, strict=True):
        print_json({**asdict(quality), "pairs": pairs, "share": quality.share, "interval": quality.interval})
