from pathlib import Path
from typing import Annotated

import typer

from cli.console import print_json, progress_bar, say
from cli.options import JsonOption, ProjectArgument, open_project
from core.i18n import tr
from storage.formats.articles.dates import DateOrder

commands = typer.Typer()
ColumnOption = Annotated[
    str | None, typer.Option(metavar="COLUMN", help='Its column: a name, a number from 1, or "" for none.')
]


@commands.command("import")
def import_files(
    project: ProjectArgument,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.")],
    headline: ColumnOption = None,
    body: ColumnOption = None,
    id: ColumnOption = None,
    date: ColumnOption = None,
    publisher: ColumnOption = None,
    section: ColumnOption = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp932. Default: detected.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="For dates such as 01/02/2004.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Add articles, creating the project if need be.

    Reads CSV, TSV, xlsx, JSON, JSON Lines, folders of text files, Mainichi data, the livedoor corpus and
    MediaWiki dumps, plain or compressed with gzip or bzip2.
    """
    from storage.formats.articles.reader import ImportOptions
    from workflows.corpus.importing import import_into

    named = {
        "headline": headline,
        "body": body,
        "id": id,
        "date": date,
        "publisher": publisher,
        "section": section,
    }
    columns = {field: column for field, column in named.items() if column is not None}
    with progress_bar() as progress:
        report = import_into(project, files, ImportOptions(columns, encoding, date_order), progress)
    for row in report.first_skipped:
        say(row.notice)
    if report.skipped > len(report.first_skipped):
        say(tr("`sentei skipped` lists all the skipped rows."))
    say(report.summary)
    if as_json:
        print_json({"added": report.added, "duplicates": report.duplicates, "skipped": report.skipped})


@commands.command("skipped")
def list_skipped(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """List the rows that imports left out, with file, line and reason."""
    from workflows.corpus.overview import skipped_rows

    with open_project(path) as project:
        for row in skipped_rows(project):
            if as_json:
                print_json(row._asdict())
            else:
                print(row)
