"""Reads a user's table: CSV, TSV, xlsx, JSON or JSON Lines, plain or compressed."""

import dataclasses
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.columns import Columns, Field
from storage.formats.delimited import DELIMITERS, read_delimited
from storage.formats.json_records import read_json, read_json_lines
from storage.formats.records import Record
from storage.formats.text import (
    as_text,
    bounded_lines,
    broken_character,
    format_suffix,
    open_bytes,
    printable,
    with_whole_kana,
)
from storage.formats.workbook import read_sheets

ROWS_SEARCHED_FOR_HEADER = 50

# Each field with its columns' indices, and the name by which the user knows it.
_Layout = list[tuple[Field, list[int], str]]


@dataclass(frozen=True)
class Row:
    """With an `error`, the values are empty. A required field whose cell is empty is an error."""

    line: int
    values: Mapping[str, str]
    lists: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)
    error: str = ""

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")


@dataclass(frozen=True)
class Sheet:
    columns: Columns
    header: Sequence[str]
    records: Iterator[Record]

    def rows(self) -> Iterator[Row]:
        self.columns.check(self.header)
        layout = self._layout(self.header)
        keys = self.header
        for line, cells, error in self.records:
            if error:
                yield Row(line, {}, error=error)
            elif isinstance(cells, dict):
                if (own_keys := list(cells)) != keys:
                    keys, layout = own_keys, self._layout(own_keys)
                yield _row(line, list(cells.values()), layout)
            elif "".join(cells[len(keys) :]).strip():
                yield Row(line, {}, error=tr("It has more cells than the header."))
            elif cells != keys and not _is_blank(cells):
                yield _row(line, cells, layout)

    def _layout(self, header: Sequence[str]) -> _Layout:
        found = self.columns.match(header)
        indices = ((field, found.get(field.name, [])) for field in self.columns.fields)
        return [(field, each, header[each[0]] if each else field.name) for field, each in indices]


def read_table(
    path: Path | None,
    fields: Sequence[Field],
    *,
    chosen: Mapping[str, str] | None = None,
    encoding: str | None = None,
    header_optional: bool = False,
) -> Iterator[Row]:
    """With `header_optional`, a table without a header has the fields in the order given."""
    with open_bytes(path) as stream:
        for sheet in _sheets(
            stream, format_suffix(path), Columns(fields, chosen or {}), encoding, header_optional
        ):
            yield from sheet.rows()


def read_header(path: Path, fields: Sequence[Field]) -> Sequence[str]:
    """Every column's name, from the header that has the required `fields`, or else the likeliest."""
    with open_bytes(path) as stream:
        return next((sheet.header for sheet in _sheets(stream, format_suffix(path), Columns(fields, {}))), ())


def _sheets(
    stream: io.BufferedReader,
    suffix: str,
    columns: Columns,
    encoding: str | None = None,
    header_optional: bool = False,
) -> Iterable[Sheet]:
    if is_workbook(stream, suffix):
        return workbook_sheets(stream, columns, header_optional)
    text, head = as_text(stream, encoding)
    return text_sheets(text, head, suffix, columns, header_optional)


def is_workbook(stream: io.BufferedReader, suffix: str) -> bool:
    return stream.peek().startswith(b"PK\3\4") or suffix in (".xlsx", ".xls")


def workbook_sheets(
    stream: io.BufferedReader, columns: Columns, header_optional: bool = False
) -> Iterator[Sheet]:
    """The sheets that have the required columns, or else the first, whose `rows` say what is missing."""
    unfit, any_fit = None, False
    for sheet in filter(None, (_grid(records, columns, header_optional) for records in read_sheets(stream))):
        if columns.missing(sheet.header):
            unfit = unfit or sheet
        else:
            any_fit = True
            yield sheet
    if unfit and not any_fit:
        yield unfit


def text_sheets(
    text: IO[str], head: str, suffix: str, columns: Columns, header_optional: bool = False
) -> list[Sheet]:
    """One, or none if the text is empty."""
    opening = "".join(head[:1000].split())
    if suffix == ".json" or opening.startswith("[{"):
        sheet = _objects(read_json(text, lambda keys: not columns.missing(keys)), columns)
    elif suffix in (".jsonl", ".ndjson") or opening.startswith('{"'):
        sheet = _objects(read_json_lines(bounded_lines(text)), columns)
    else:
        delimiter = max(DELIMITERS, key=lambda delimiter: _fit(head, delimiter, columns))
        sheet = _grid(read_delimited(bounded_lines(text), delimiter), columns, header_optional)
    return [sheet] if sheet else []


def _fit(head: str, delimiter: str, columns: Columns) -> tuple[int, int]:
    """How many fields a header names with this delimiter, and how many rows agree on their width."""
    records = read_delimited(io.StringIO(head, newline=None), delimiter)
    rows = [record.cells for record in islice(records, ROWS_SEARCHED_FOR_HEADER)]
    named = max((len(columns.match(row)) for row in rows if columns.is_header(row)), default=0)
    return named, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _objects(records: Iterator[Record], columns: Columns) -> Sheet | None:
    first = list(islice(records, ROWS_SEARCHED_FOR_HEADER))
    if first and all(record.error for record in first):
        raise SenteiError(tr("Line {line}: {reason}", line=first[0].line, reason=first[0].error))
    header = list(dict.fromkeys(printable(key) for record in first for key in record.cells))
    return Sheet(columns, header, chain(first, records)) if first else None


def _grid(records: Iterator[Record], columns: Columns, header_optional: bool) -> Sheet | None:
    first = list(
        islice((record for record in records if not _is_blank(record.cells)), ROWS_SEARCHED_FOR_HEADER)
    )
    if not first:
        return None
    start = next((index for index, record in enumerate(first) if columns.is_header(record.cells)), None)
    if start is None:
        # Title rows are narrower than the table under them.
        widths = [sum(map(bool, record.cells)) for record in first]
        start = next((index for index, width in enumerate(widths) if width > 1), 0)
        if header_optional and not columns.names_only_fields(first[0].cells):
            return Sheet(columns, [field.name for field in columns.fields], chain(first, records))
        if columns.chosen and not columns.missing(first[start].cells):
            numbers = [str(number) for number in range(1, len(first[start].cells) + 1)]
            return Sheet(columns, numbers, chain(first[start:], records))
    return Sheet(
        columns, [printable(name) for name in first[start].cells], chain(first[start + 1 :], records)
    )


def _is_blank(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def _row(line: int, cells: list[Any], layout: _Layout) -> Row:
    values, lists = {}, {}
    for field, indices, column in layout:
        if field.many:
            lists[field.name] = tuple(
                t for index in indices if index < len(cells) for t in _texts(cells[index])
            )
            text = "".join(lists[field.name])
        else:
            cell = cells[indices[0]] if indices and indices[0] < len(cells) else ""
            text = values[field.name] = _text(cell)
        if field.required and not text:
            return Row(line, {}, error=tr("{field} is empty.", field=column))
        if error := broken_character(text):
            return Row(line, {}, error=error)
    return Row(line, values, lists)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        # Fixed-width exports pad with NUL.
        return with_whole_kana(cell.rstrip("\0").strip())
    if isinstance(cell, list) and all(isinstance(paragraph, str) for paragraph in cell):
        return _text("\n".join(cell))
    return "" if cell is None else json.dumps(cell, ensure_ascii=False)


def _texts(cell: object) -> list[str]:
    """A list, one that was written into a cell as JSON, or a single text."""
    if isinstance(cell, str) and cell.startswith('["'):
        cell = next(read_json_lines([f'{{"list": {cell}}}'])).cells.get("list", cell)
    return [text for text in map(_text, cell if isinstance(cell, list) else [cell]) if text]
