"""Sentences to compress, as users bring them: a line each, JSON Lines, or a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.columns import Columns, Field
from storage.formats.json_records import opens_an_object, record_in, values_of
from storage.formats.records import Record
from storage.formats.tables import is_workbook, read_table, text_sheets, workbook_sheets
from storage.formats.text import (
    Line,
    as_text,
    format_suffix,
    open_bytes,
    printable,
    read_lines,
    with_whole_kana,
)

MOST_SHEET_ROWS = 100_000
GRID_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".json")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")

_SOURCE = Field(
    "source", ("sentence", "text", "lead", "body", "原文", "文", "文章", "本文", "リード", "原稿")
)
_LENGTH = Field("length", ("limit", "文字数上限", "上限"), required=False)
_ID = Field("id", required=False)


class SentenceLine(NamedTuple):
    number: int
    source: str
    # As written, or empty.
    length: str = ""
    own_id: str = ""
    error: str = ""


@dataclass(frozen=True)
class SentenceSheet:
    """Every row has a cell for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    source_column: int = 0
    length_column: int | None = None


def read_sentence_lines(path: Path | None) -> Iterator[SentenceLine]:
    """One for every line of a text or JSON Lines file, empty ones too, and for every row of a table."""
    suffix = format_suffix(path)
    if suffix in GRID_SUFFIXES:
        for row in read_table(path, (_SOURCE, _LENGTH, _ID)):
            yield SentenceLine(row.line, row["source"], row["length"], row["id"], row.error)
        return
    is_json = True if suffix in JSON_LINES_SUFFIXES else None
    for line in read_lines(path):
        is_object = opens_an_object(line.text)
        if is_json is None and line.text.strip():
            is_json = is_object
        if (is_json or is_object) and line.text.strip() and not line.error:
            yield _from_json(line)
        else:
            yield SentenceLine(line.number, line.text, error=line.error)


def sheet_of_lines(lines: Iterable[str]) -> SentenceSheet:
    """Tabs part the columns, as in what a spreadsheet copies."""
    return _sheet([], _at_most(line.split("\t") for line in lines if line.strip()))


def read_sentence_sheet(path: Path) -> SentenceSheet:
    """The first sheet that names a source column, or else the first, with all its columns."""
    suffix = format_suffix(path)
    if suffix not in (*GRID_SUFFIXES, *JSON_LINES_SUFFIXES):
        return sheet_of_lines(_line_text(path, line) for line in read_lines(path))
    # A table without a header is given the fields' names, and no real header has this one.
    unnamed = Field("\0", (_SOURCE.name, *_SOURCE.aliases))
    columns = Columns((unnamed,), {})
    with open_bytes(path) as stream:
        if is_workbook(stream, suffix):
            sheets = list(workbook_sheets(stream, columns, header_optional=True))
        else:
            sheets = text_sheets(*as_text(stream), suffix, columns, header_optional=True)
        if not (sheet := min(sheets, key=lambda each: unnamed.name in each.header, default=None)):
            raise SenteiError(tr("The file is empty."))
        records = _at_most(cells for cells in map(_cells, sheet.records) if any(cells))
    header = [] if unnamed.name in sheet.header else list(sheet.header)
    if records and isinstance(records[0], dict):
        header = list(dict.fromkeys(chain(header, *records)))
        records = [[record.get(name) for name in header] for record in records]
    return _sheet(header, records)


def _sheet(header: list[str], records: Sequence[Sequence[object]]) -> SentenceSheet:
    """Without a known header, the column with the most text is the source."""
    found = Columns((_SOURCE, _LENGTH), {}).match(header)
    width = max(1, *map(len, (header, *records)))
    numbers = (
        [str(number + 1) for number in range(len(header), width)] if width > 1 or header else [_SOURCE.name]
    )
    rows = [[*map(_printable, cells), *[""] * (width - len(cells))] for cells in records]
    fullest = max(range(width), key=lambda column: sum(len(str(row[column])) for row in rows))
    source, length = found.get(_SOURCE.name, [fullest]), found.get(_LENGTH.name)
    return SentenceSheet([*header, *numbers], rows, source[0], length[0] if length else None)


def _line_text(path: Path, line: Line) -> str:
    if line.error:
        raise SenteiError(f"{path.name}: " + tr("Line {line}: {reason}", line=line.number, reason=line.error))
    return line.text


def _from_json(line: Line) -> SentenceLine:
    record = record_in(line)
    source, length, own_id = values_of(record, (_SOURCE, _LENGTH, _ID))
    length, own_id = ("" if value is None else printable(str(value)) for value in (length, own_id))
    if not isinstance(source, str):
        error = record.error or tr('It has no text under "source".')
        return SentenceLine(line.number, "", length, own_id, error)
    return SentenceLine(line.number, source, length.strip(), own_id)


def _cells(record: Record) -> Any:
    if record.error:
        raise SenteiError(tr("Line {line}: {reason}", line=record.line, reason=record.error))
    return record.cells


def _printable(cell: object) -> object:
    return with_whole_kana(printable(cell)) if isinstance(cell, str) else "" if cell is None else cell


def _at_most(rows: Iterable[Any]) -> list[Any]:
    found: list[Any] = []
    for row in rows:
        if len(found) == MOST_SHEET_ROWS:
            raise SenteiError(
                tr(
                    "A sheet may have {limit:,} rows here. For more, use sentei compress.",
                    limit=MOST_SHEET_ROWS,
                )
            )
        found.append(row)
    return found
