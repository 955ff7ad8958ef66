from enum import StrEnum
from typing import Annotated

import typer

from cli.console import print_json, say
from cli.options import InputArgument, JsonOption, ProjectArgument, open_project
from core.language.user_dictionary import DEFAULT_PART_OF_SPEECH, PARTS_OF_SPEECH

commands = typer.Typer(
    name="dictionary",
    help="Edit the user dictionary and known abbreviations; `build --stale` applies them.",
    no_args_is_help=True,
)
FullOption = Annotated[str | None, typer.Option("--short-for", help="WORD is an abbreviation of this.")]


class Entries(StrEnum):
    WORDS = "words"
    ABBREVIATIONS = "abbreviations"


@commands.command("list")
def list_entries(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """Print the words, then the abbreviations."""
    from workflows.language.dictionary import read_lexicon

    with open_project(path) as project:
        lexicon = read_lexicon(project)
    for entry in lexicon.user_dictionary.words + lexicon.abbreviations.entries:
        if as_json:
            print_json(entry._asdict())
        else:
            print(*entry, sep="\t")


@commands.command()
def add(
    path: ProjectArgument,
    word: str,
    pos: Annotated[str, typer.Option(help=f"One of {' '.join(PARTS_OF_SPEECH)}.")] = DEFAULT_PART_OF_SPEECH,
    full: FullOption = None,
) -> None:
    """Add a word that is never to be split, or an abbreviation."""
    from workflows.language.dictionary import add_abbreviation, add_word

    with open_project(path) as project:
        if full is None:
            add_word(project, word, pos)
        else:
            add_abbreviation(project, word, full)


@commands.command()
def remove(path: ProjectArgument, word: str, full: FullOption = None) -> None:
    """Remove a word or an abbreviation."""
    from core.pairs.abbreviations import Abbreviation
    from workflows.language.dictionary import remove_entries

    with open_project(path) as project:
        if full is None:
            remove_entries(project, surfaces=[word])
        else:
            remove_entries(project, known=[Abbreviation(word, full)])


@commands.command("import")
def import_entries(path: ProjectArgument, entries: Entries, file: InputArgument = None) -> None:
    """Add a table of words (word, part_of_speech) or of abbreviations (short, full)."""
    from workflows.language.dictionary import import_abbreviations, import_words

    with open_project(path) as project:
        imported = (import_words if entries is Entries.WORDS else import_abbreviations)(project, file)
    for message in (*imported.skipped, imported.summary):
        say(message)
