from pathlib import Path
from typing import Annotated

import typer

from cli.console import progress_bar, say
from cli.options import JsonOption, open_if_given
from cli.scores import AgainstOption, AuthorOption, MeasureOption, OutOption, show_scores
from core.evaluate.cases import Against, Limits, Measure, Scoring

commands = typer.Typer()


@commands.command("evaluate")
def evaluate_systems(
    references: Annotated[
        str, typer.Argument(help="A table of sources and references, or a set in --project.")
    ],
    systems: Annotated[list[str] | None, typer.Option("--system", help="Repeatable. Default: all.")] = None,
    project: Annotated[Path | None, typer.Option(help="Use this project's models, parser and sets.")] = None,
    outputs: Annotated[list[Path] | None, typer.Option(help="Another system's outputs. Repeatable.")] = None,
    measure: MeasureOption = Measure.F1,
    against: AgainstOption = Against.OWN,
    limits: Annotated[
        Limits, typer.Option(help="Every reference's length, or one at random.")
    ] = Limits.EVERY,
    seed: Annotated[int, typer.Option(min=0, help="For that draw, and for the bootstrap.")] = 0,
    baseline: Annotated[str | None, typer.Option(help="Default: tail, or else the first system.")] = None,
    author: AuthorOption = "",
    targets: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score systems against references: ROUGE, compression ratio and rule-detected faults."""

    from workflows.evaluation.scoring import evaluate, open_references, with_outputs_from
    from workflows.evaluation.table import check_targets

    check_targets(targets or ())
    with open_if_given(project) as opened:
        material = open_references(opened, references, author)
        for path in outputs or ():
            material = with_outputs_from(material, path)
        for row in material.skipped:
            say(row.notice)
        with progress_bar() as progress:
            scoring = Scoring(measure, against, limits, seed)
            table = evaluate(opened, material, systems, scoring, baseline, progress)
    show_scores(table, targets or (), as_json)
