"""An editor's sentences: fitted to a limit, adjusted by hand, and written back beside the other columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.compress.base import Compression, Limit
from core.errors import SenteiError
from core.i18n import tr
from core.language.words import check_sentence
from core.progress import SILENT, Progress
from core.spans import Span, Spans, merged
from storage.formats.sentence_files import SentenceSheet
from storage.formats.writing import write_table
from storage.project import Project
from workflows.compress.compressing import (
    NO_PINS,
    Length,
    Pins,
    Result,
    Task,
    checked,
    disagreement,
    parse_tasks,
    results_of,
    word_spans,
)
from workflows.systems import SystemChoice

RESULT_COLUMNS = ("compression", "characters", "fragment", "warnings")


@dataclass(frozen=True)
class Draft:
    """A sentence with what the editor has done to it."""

    source: str
    # The sheet's own limit for this row, as written.
    own_length: str = ""
    pins: Pins = NO_PINS
    # Set word by word, so that no system may change it.
    exact: Spans | None = None

    @property
    def is_adjusted(self) -> bool:
        return self.exact is not None or bool(self.pins.spans)

    def pinned(self, word: Span, kept: Spans) -> "Draft":
        return replace(self, pins=self.pins.toggled(word, kept), exact=None)

    def flipped(self, word: Span, kept: Spans) -> "Draft":
        return replace(self, pins=NO_PINS, exact=disagreement(kept, merged([word])))


@dataclass(frozen=True)
class Fitted:
    result: Result
    limit: Limit | None = None
    words: Spans = ()
    error: str = ""

    @property
    def characters(self) -> float:
        return self.limit.measure(self.result.compression.text) if self.limit else 0

    @property
    def warning(self) -> str:
        return self.error or self.result.warning


def drafts_of(sheet: SentenceSheet) -> list[Draft]:
    own = sheet.length_column
    return [
        Draft(str(row[sheet.source_column]).strip(), "" if own is None else str(row[own]).strip())
        for row in sheet.rows
    ]


def fit_drafts(
    project: Project | None, system: SystemChoice, length: Length, drafts: Sequence[Draft]
) -> dict[Draft, Fitted]:
    fitted, tasks = {}, {}
    for draft in drafts:
        try:
            check_sentence(draft.source)
            tasks[draft] = Task(
                draft.source, length.or_own(draft.own_length).limit_for(draft.source), draft.pins
            )
        except SenteiError as error:
            fitted[draft] = Fitted(Result(Compression(draft.source, ())), error=str(error))
    requests = parse_tasks(project, list(tasks.values()))
    for draft, request, result in zip(tasks, requests, results_of(system, requests), strict=True):
        final = result if draft.exact is None else checked(request, Compression(draft.source, draft.exact))
        fitted[draft] = Fitted(final, request.limit, word_spans(request.sentence))
    return fitted


def export_sheet(
    sheet: SentenceSheet, fitted: Sequence[Fitted], target: Path, progress: Progress = SILENT
) -> int:
    """Every column that the sheet had, then the results."""
    rows = (
        (
            *cells,
            each.result.compression.text,
            each.characters,
            each.result.compression.fragment,
            each.warning,
        )
        for cells, each in zip(sheet.rows, fitted, strict=True)
    )
    header = list(_distinct([*sheet.header, *RESULT_COLUMNS]))
    return write_table(target, header, progress.track(rows, tr("Exporting"), len(fitted)))


def _distinct(names: Sequence[str]) -> Iterator[str]:
    """In JSON, a second column of the same name would replace the first."""
    taken: set[str] = set()
    for name in names:
        free = next(each for n in count(1) if (each := name if n == 1 else f"{name} {n}") not in taken)
        taken.add(free)
        yield free
