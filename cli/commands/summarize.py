from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, progress_bar, say
from cli.options import InputArgument, JobsOption, JsonOption, open_if_given
from core.errors import SenteiError
from core.i18n import tr
from core.titles.summary import Summary, SummaryMethod

if TYPE_CHECKING:
    from storage.formats.bodies import Body

commands = typer.Typer()
PRINTED_KEY_WORDS = 10


@commands.command("summarize")
def summarize(
    file: InputArgument = None,
    method: Annotated[
        SummaryMethod, typer.Option(help="patterns is grounded without the compressor.")
    ] = SummaryMethod.GROUNDED,
    length: Annotated[
        int | None, typer.Option(metavar="N", help="At most N characters. Default: 30; none for paper.")
    ] = None,
    project: Annotated[
        Path | None, typer.Option(help="Use this project's parser, dictionary and pattern switches.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="A title model learnt in the project.")] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Summarise all the project's articles into this table.")
    ] = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Summarise one text in a line, or each article in JSON Lines or a table of {"body"}."""
    from storage.formats.bodies import read_bodies
    from workflows.summaries.summarising import SummaryRequest

    with open_if_given(project) as opened:
        request = SummaryRequest(opened, method, length, model)
        if export is None:
            for body, summary in request.stream(read_bodies(file), jobs):
                (_print_record if as_json else _print_plain)(body, summary)
        elif opened is None or file:
            raise SenteiError(tr("--export summarises a project: give --project, and no FILE."))
        else:
            with progress_bar() as progress:
                count = request.export(opened, export, jobs, progress)
            say(tr("Wrote {count:,} summaries to {path}.", count=count, path=export))


def _print_plain(body: "Body", summary: Summary) -> None:
    print(" ".join(summary.text.splitlines()))
    if summary.note:
        say(tr("Line {line}: {reason}", line=body.line, reason=summary.note))


def _print_record(body: "Body", summary: Summary) -> None:
    record: dict[str, object] = {"id": body.own_id} if body.own_id else {}
    record |= {
        "summary": summary.text,
        "candidates": [asdict(each) | {"score": round(each.score, 4)} for each in summary.candidates],
        "key_words": [
            asdict(w) | {"score": round(w.score, 4)} for w in summary.key_words[:PRINTED_KEY_WORDS]
        ],
    }
    if not summary.candidates:
        record |= {"line": body.line, "error": summary.note}
    elif summary.note:
        record["note"] = summary.note
    print_json(record)
