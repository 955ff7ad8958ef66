"""Compresses any number of lines, a batch at a time. A line that cannot be handled spoils only itself."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from core.collector import collector_paused
from core.compress.base import Request
from core.errors import SenteiError
from core.language.words import check_sentence
from core.spans import Spans
from storage.formats.sentence_files import SentenceLine
from storage.project import Project
from workflows.compress.compressing import (
    Length,
    Pins,
    Result,
    Task,
    best_results,
    check_takes_pins,
    parse_tasks,
    results_of,
)
from workflows.processes import batched, map_batches
from workflows.systems import SystemChoice

BATCH_SIZE = 500


@dataclass(frozen=True)
class Wishes:
    length: Length
    # Texts to pin. One to keep is pinned where it first occurs, one to drop wherever it does.
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    best: int = 1

    def task_for(self, line: SentenceLine) -> Task:
        if line.error:
            raise SenteiError(line.error)
        source = line.source
        check_sentence(source)
        keep = tuple(chain.from_iterable(_occurrences(source, text)[:1] for text in self.keep))
        drop = tuple(chain.from_iterable(_occurrences(source, text) for text in self.drop))
        return Task(source, self.length.or_own(line.length).limit_for(source), Pins(keep, drop))


@dataclass(frozen=True)
class CompressedLine:
    """Has a task and its results, best first, or else an error."""

    line: SentenceLine
    task: Task | None = None
    results: Sequence[Result] = ()
    error: str = ""


@dataclass(frozen=True)
class LineCompressor:
    project: Project | None
    system: SystemChoice
    wishes: Wishes

    def __post_init__(self) -> None:
        if self.wishes.keep or self.wishes.drop or self.wishes.best > 1:
            check_takes_pins(self.system)

    def stream(self, lines: Iterable[SentenceLine], jobs: int | None = None) -> Iterator[CompressedLine]:
        return chain.from_iterable(map_batches(self.compress_batch, batched(lines, BATCH_SIZE), jobs))

    @collector_paused()
    def compress_batch(self, lines: Sequence[SentenceLine]) -> list[CompressedLine]:
        asked = list(map(self._asked, lines))
        results = iter(self._results(parse_tasks(self.project, [each.task for each in asked if each.task])))
        return [CompressedLine(each.line, each.task, next(results)) if each.task else each for each in asked]

    def _asked(self, line: SentenceLine) -> CompressedLine:
        try:
            return CompressedLine(line, self.wishes.task_for(line))
        except SenteiError as error:
            return CompressedLine(line, error=str(error))

    def _results(self, requests: Sequence[Request]) -> list[list[Result]]:
        if self.wishes.best > 1:
            return [best_results(self.system, request, self.wishes.best) for request in requests]
        return [[result] for result in results_of(self.system, requests)]


def _occurrences(source: str, text: str) -> Spans:
    return tuple(match.span() for match in re.finditer(re.escape(text), source)) if text else ()
