from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, say
from cli.options import InputArgument, JobsOption, JsonOption, open_if_given
from core.i18n import tr

if TYPE_CHECKING:
    from workflows.language.parsing import ParsedLine

commands = typer.Typer()


@commands.command("parse")
def parse(
    file: InputArgument = None,
    project: Annotated[Path | None, typer.Option(help="Use this project's parser and dictionary.")] = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Split each line into bunsetsu, and find the head of each."""

    from workflows.language.parsing import parse_file

    with open_if_given(project) as opened:
        lines = parse_file(opened, file, jobs)
    for line in lines:
        if line.error:
            say(tr("Line {line}: {reason}", line=line.number, reason=line.error))
        if as_json:
            print_json(_record(line))
        else:
            print(_readable(line))


def _record(line: "ParsedLine") -> dict[str, object]:
    if line.error:
        return {"line": line.number, "error": line.error}
    return {"bunsetsu": line.bunsetsu, "heads": line.heads}


def _readable(line: "ParsedLine") -> str:
    return " ".join(
        f"{index}:{text}→{head}" if head > index else f"{index}:{text}"
        for index, (text, head) in enumerate(zip(line.bunsetsu, line.heads, strict=True))
    )
