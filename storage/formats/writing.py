"""Writes a table in the format that its extension names, row by row, whole or not at all."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.atomic import replacing
from storage.formats.delimited import escape_formula
from storage.formats.workbook import write_workbook

Rows = Iterable[Sequence[object]]

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_table(target: Path, header: Sequence[str], rows: Rows) -> int:
    """Cells are text, numbers, None, or lists and dicts, which become JSON in a grid. Counts the rows."""
    write = _WRITERS.get(target.suffix.lower())
    if write is None:
        raise unknown_extension(target, TABLE_SUFFIXES)
    count = 0

    def counted() -> Iterator[Sequence[object]]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    write(target, header, counted())
    return count


def unknown_extension(target: Path, known: Iterable[str]) -> SenteiError:
    return SenteiError(
        tr("The name {name} must end in one of: {known}", name=target.name, known=" ".join(known))
    )


def _write_delimited(delimiter: str, path: Path, header: Sequence[str], rows: Rows) -> None:
    # Without a byte order mark, Japanese Excel reads the file as Shift_JIS.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(escape_formula, header))
        writer.writerows([escape_formula(c) if isinstance(c, str) else _flat(c) for c in row] for row in rows)


def _write_workbook(path: Path, header: Sequence[str], rows: Rows) -> None:
    write_workbook(path, header, ([_flat(cell) for cell in row] for row in rows))


def _write_json_lines(path: Path, header: Sequence[str], rows: Rows) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in _objects(header, rows))


def _write_json(path: Path, header: Sequence[str], rows: Rows) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write("[")
        file.writelines(f"{',' * bool(index)}\n{line}" for index, line in enumerate(_objects(header, rows)))
        file.write("\n]\n")


def _objects(header: Sequence[str], rows: Rows) -> Iterator[str]:
    return (_to_json(dict(zip(header, row, strict=True))) for row in rows)


def _flat(cell: object) -> object:
    if isinstance(cell, str):
        # An enumeration's member would not be taken for text by the workbook writer.
        return str(cell)
    return _to_json(cell) if isinstance(cell, (list, tuple, dict)) else cell


_WRITERS: dict[str, Callable[[Path, Sequence[str], Rows], None]] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".jsonl": _write_json_lines,
    ".json": _write_json,
}
TABLE_SUFFIXES = tuple(_WRITERS)
