"""The options and output of the commands that score systems."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, print_table, say
from core.evaluate.cases import Against, Measure

if TYPE_CHECKING:
    from workflows.evaluation.table import ScoreTable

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
