from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, say
from cli.options import InputArgument, JobsOption, JsonOption, open_if_given
from core.i18n import tr

if TYPE_CHECKING:
    from workflows.compress.compressing import Result
    from workflows.compress.lines import CompressedLine

commands = typer.Typer()
MOST_ALTERNATIVES = 100


@commands.command("compress")
def compress(
    file: InputArgument = None,
    system: Annotated[
        str | None,
        typer.Option(help="A shipped system or a project's model. Default: sentei, or the project's."),
    ] = None,
    length: Annotated[float | None, typer.Option(metavar="N", help="At most N characters.")] = None,
    ratio: Annotated[
        float | None, typer.Option(metavar="R", help="At most R times the sentence's length.")
    ] = None,
    half_width: Annotated[
        bool, typer.Option("--half-width", help="Half-width characters count as half.")
    ] = False,
    project: Annotated[Path | None, typer.Option(help="Use this project's models and dictionary.")] = None,
    best: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_ALTERNATIVES, help="Give the N best.")
    ] = 1,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Keep this text. Repeatable.")
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Drop this text. Repeatable.")
    ] = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compress a sentence a line, or JSON Lines of {"source", "length"}.

    With no length, a sentence is cut to half, but not below 20 characters.
    """

    from storage.formats.sentence_files import read_sentence_lines
    from workflows.compress.compressing import Length
    from workflows.compress.lines import LineCompressor, Wishes
    from workflows.systems import find_system, lost_default

    wishes = Wishes(Length(length, ratio, half_width), keep or (), drop or (), best)
    with open_if_given(project) as opened:
        if system is None and (notice := lost_default(opened)):
            say(notice)
        compressor = LineCompressor(opened, find_system(opened, system), wishes)
        for compressed in compressor.stream(read_sentence_lines(file), jobs):
            if as_json:
                print_json(_record(compressed, with_alternatives=best > 1))
            else:
                _print_plain(compressed)


def _print_plain(compressed: "CompressedLine") -> None:
    print("\t".join(" ".join(result.compression.text.splitlines()) for result in compressed.results))
    if remark := compressed.error or compressed.results[0].warning:
        say(tr("Line {line}: {reason}", line=compressed.line.number, reason=remark))


def _record(compressed: "CompressedLine", with_alternatives: bool) -> dict[str, object]:
    line = compressed.line
    record: dict[str, object] = {"id": line.own_id} if line.own_id else {}
    record["source"] = line.source
    if compressed.task is None:
        return record | {"line": line.number, "error": compressed.error}
    limit = compressed.task.limit.length
    best, *others = map(_fields, compressed.results)
    record |= best | {"length": int(limit) if limit == int(limit) else limit}
    return record | {"alternatives": others} if with_alternatives else record


def _fields(result: "Result") -> dict[str, object]:
    return {
        "compression": result.compression.text,
        "spans": result.compression.spans,
        "fragment": result.compression.fragment,
        "warnings": [{"kind": caution.kind, "message": caution.message} for caution in result.cautions],
    }
