"""The arguments and options that several commands take."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.methods import Method

if TYPE_CHECKING:
    from storage.project import Project

ProjectArgument = Annotated[Path, typer.Argument(metavar="PROJECT", help="A .sentei file.")]
InputArgument = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Default: standard input.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
JobsOption = Annotated[int | None, typer.Option("--jobs", min=1, help="Cores to use. Default: up to 4.")]
MethodOption = Annotated[Method, typer.Option(help="How the compression is extracted.")]
ThresholdOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="The match ratio to exceed. Default: the project's, at first 0.5."),
]


def open_project(path: Path) -> "Project":
    from storage.project import Project

    return Project.open(path)


def open_if_given(path: Path | None) -> "AbstractContextManager[Project | None]":
    return open_project(path) if path else nullcontext()


def name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise SenteiError(tr("{text} is not of the form NAME=VALUE.", text=text))
    return name.strip(), value.strip()


def values_by_name(texts: Iterable[str] | None) -> dict[str, str]:
    """Of a repeatable NAME=VALUE option."""
    return dict(map(name_and_value, texts or ()))
