"""Gathers the commands. They import their workflows only when run, which keeps `--help` instant."""

import atexit
import gc
import io
import sys

import typer

from cli.commands import (
    audit,
    build,
    compress,
    dictionary,
    evaluate,
    export,
    import_articles,
    import_pairs,
    models,
    pair,
    parse,
    references,
    study,
    summarize,
    sweep,
    team,
    train,
    window,
)
from cli.process import flush_output, one_line_about, restart_in_utf8

app = typer.Typer(
    help="Japanese sentence compression: build pairs, correct, train, compare and rate.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(window.commands)
app.add_typer(import_articles.commands)
app.add_typer(build.commands)
app.add_typer(parse.commands)
app.add_typer(pair.commands)
app.add_typer(audit.commands)
app.add_typer(dictionary.commands)
app.add_typer(team.commands)
app.add_typer(export.commands)
app.add_typer(import_pairs.commands)
app.add_typer(compress.commands)
app.add_typer(train.commands)
app.add_typer(models.commands)
app.add_typer(evaluate.commands)
app.add_typer(references.commands)
app.add_typer(sweep.commands)
app.add_typer(summarize.commands)
app.add_typer(study.commands)


@app.callback(invoke_without_command=True)
def open_window_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        window.open_window()


def main() -> None:
    restart_in_utf8()
    # Collecting torch's objects on the way out would take a fifth of a short command's time.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            app()
        finally:
            flush_output()
    except BrokenPipeError:
        sys.exit(1)
    except Exception as error:
        sys.exit(f"sentei: {one_line_about(error)}")
