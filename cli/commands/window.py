from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command("open")
def open_window(project: Annotated[Path | None, typer.Argument(help="A .sentei file.")] = None) -> None:
    """Open the window on a project: by default the last one, or the sample."""
    from gui.system_check import check_system

    check_system()

    from gui.start import start

    raise typer.Exit(start(project))
