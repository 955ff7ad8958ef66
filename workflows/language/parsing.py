"""Parsing a file of sentences, with one result for each line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from core.errors import SenteiError
from core.language.sentence import Sentence
from core.language.words import check_sentence
from storage.formats.text import Line, read_lines
from storage.project import Project
from workflows.language.analyser import Analyser, project_analyser
from workflows.processes import batched, map_batches

LINES_PER_BATCH = 1000


@dataclass(frozen=True)
class ParsedLine:
    number: int
    bunsetsu: tuple[str, ...]
    heads: tuple[int, ...]
    error: str


def parse_file(project: Project | None, path: Path | None, jobs: int | None = None) -> Iterator[ParsedLine]:
    """With the project's parser and user dictionary if there is a project. No path means standard input."""
    work = partial(_parse_batch, project_analyser(project))
    return chain.from_iterable(map_batches(work, batched(read_lines(path), LINES_PER_BATCH), jobs))


def _parse_batch(analyser: Analyser, lines: list[Line]) -> list[ParsedLine]:
    checked = list(map(_checked, lines))
    sentences = analyser.parser.parse(["" if line.error else line.text for line in checked])
    return [
        ParsedLine(line.number, _bunsetsu_texts(sentence), sentence.tree.heads, line.error)
        for line, sentence in zip(checked, sentences, strict=True)
    ]


def _checked(line: Line) -> Line:
    try:
        check_sentence(line.text)
    except SenteiError as error:
        return replace(line, error=str(error))
    return line


def _bunsetsu_texts(sentence: Sentence) -> tuple[str, ...]:
    return tuple(map(sentence.text_of_bunsetsu, range(len(sentence.bunsetsu))))
