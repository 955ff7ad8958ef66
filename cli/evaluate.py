from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import JsonOption, print_json, print_table, progress_bar, say
from core.evaluate.cases import Against, Limits, Measure, Scoring

if TYPE_CHECKING:
    from workflows.evaluation_table import ScoreTable

commands = typer.Typer()
MeasureOption = Annotated[Measure, typer.Option(help="Which ROUGE figure.")]
AgainstOption = Annotated[
    Against,
    typer.Option(help="The reference that set the limit, or the mean or best over all of a source's."),
]
AuthorOption = Annotated[
    str, typer.Option(help="Who made references that name no author, e.g. model-labelled.")
]
OutOption = Annotated[
    list[Path] | None, typer.Option("--out", help="Also write the table: .csv, .xlsx, .md, .tex. Repeatable.")
]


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
    from contextlib import nullcontext

    from storage.project import Project
    from workflows.evaluation import evaluate, open_references, with_outputs_from
    from workflows.evaluation_table import check_targets

    check_targets(targets or ())
    with Project.open(project) if project else nullcontext() as opened:
        material = open_references(opened, references, author)
        for path in outputs or ():
            material = with_outputs_from(material, path)
        for row in material.skipped:
            say(row.notice)
        with progress_bar() as progress:
            scoring = Scoring(measure, against, limits, seed)
            table = evaluate(opened, material, systems, scoring, baseline, progress)
    show_scores(table, targets or (), as_json)


def show_scores(table: "ScoreTable", targets: Sequence[Path], as_json: bool) -> None:
    if as_json:
        for record in table.records():
            print_json(record)
    else:
        print_table(table.header, table.rows)
    for note in (*table.notes, table.signature):
        say(note)
    for target in targets:
        table.write(target)
