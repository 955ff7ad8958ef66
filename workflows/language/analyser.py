"""The parser, user dictionary and abbreviations with which a project analyses text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import SenteiError
from core.i18n import tr
from core.language.parser_folder import parser_version
from core.language.sentence import Sentence
from core.language.user_dictionary import UserDictionary
from core.pairs.headline import analyse_headline
from core.pairs.methods import Method
from core.pairs.pair import Pair, make_pair
from storage.dictionary import Lexicon, load_lexicon
from storage.models import model_folder
from storage.project import Project
from storage.settings import read_setting, write_setting

if TYPE_CHECKING:
    from core.language.parser import Parser

_PARSER_FOLDER = "parser_folder"


@dataclass(frozen=True)
class Analyser:
    """Small enough to send to a worker, which loads the parser itself."""

    parser_folder: Path | None
    lexicon: Lexicon

    @property
    def version(self) -> str:
        parser = parser_version(self.parser_folder, self.lexicon.user_dictionary)
        abbreviations = self.lexicon.abbreviations.version
        return f"{parser}+abbreviations-{abbreviations}" if abbreviations else parser

    @property
    def parser(self) -> "Parser":
        """Imports torch, so never in the window."""
        return _loaded(self.parser_folder, self.lexicon.user_dictionary, parser_version(self.parser_folder))


def project_analyser(project: Project | None) -> Analyser:
    """The shipped parser stands in where there is no project, or where its own was not copied with it."""
    if project is None:
        return Analyser(None, Lexicon())
    name = chosen_parser(project)
    folder = None if name is None else model_folder(project, name)
    with project.reading() as db:
        return Analyser(folder if folder and folder.is_dir() else None, load_lexicon(db))


def chosen_parser(project: Project) -> str | None:
    with project.reading() as db:
        name = read_setting(db, _PARSER_FOLDER)
    return None if name is None else str(name)


def choose_parser(project: Project, model_folder_name: str | None) -> None:
    """A folder among the project's models, or None for the shipped parser."""
    if model_folder_name is not None:
        parser_version(model_folder(project, model_folder_name))
    with project.writing() as db:
        write_setting(db, _PARSER_FOLDER, model_folder_name)


def project_parser(project: Project | None) -> "Parser":
    return project_analyser(project).parser


def parse_texts(project: Project | None, texts: Sequence[str]) -> list[Sentence]:
    return project_parser(project).parse(texts)


def pair_from_texts(project: Project | None, headline: str, sentence: str, method: Method) -> Pair:
    if not headline.strip() or not sentence.strip():
        raise SenteiError(tr("A pair needs both a headline and a sentence."))
    analyser = project_analyser(project)
    words = analyse_headline(headline, analyser.lexicon.user_dictionary)
    return make_pair(words, analyser.parser.parse([sentence])[0], method, analyser.lexicon.abbreviations)


@lru_cache(maxsize=2)
def _loaded(folder: Path | None, user_dictionary: UserDictionary, _weights_version: str) -> "Parser":
    from core.language.parser import Parser

    return Parser.load(folder, user_dictionary)
