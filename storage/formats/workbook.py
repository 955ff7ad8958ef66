"""Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.atomic import replacing
from storage.formats.records import Record
from storage.formats.text import HEAD_SIZE, check_expansion

# A workbook is read into memory whole, with every empty cell up to the last row and column.
MAX_WORKBOOK_SIZE = 500_000_000
MAX_CELLS = 20_000_000

_FILLED_CELL = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,3})(\d{1,10})["'][^<>]*(?<!/)>""")


def read_sheets(stream: io.BufferedReader) -> Iterator[Iterator[Record]]:
    import python_calamine as calamine

    content = stream.read(MAX_WORKBOOK_SIZE + 1)
    try:
        _check_size(content)
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                rows = sheet.iter_rows() if sheet.start else ()
                yield (Record(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
    except (zipfile.BadZipFile, calamine.CalamineError, RuntimeError, ValueError) as error:
        raise SenteiError(tr("This is not an Excel workbook, or it is damaged or has a password.")) from error


@contextmanager
def new_workbook(target: Path) -> Iterator[Any]:
    """An XlsxWriter workbook in which text stays text. Each sheet's rows must be written in order."""
    import xlsxwriter

    class Worksheet(xlsxwriter.worksheet.Worksheet):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.add_write_handler(str, Worksheet.write_string)

    options = {"constant_memory": True, "nan_inf_to_errors": True}
    with replacing(target) as draft, draft.open("wb") as file, xlsxwriter.Workbook(file, options) as workbook:
        workbook.worksheet_class = Worksheet
        yield workbook


def write_workbook(target: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with new_workbook(target) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            if sheet.write_row(number, 0, row):
                raise SenteiError(
                    tr("Excel holds 1,048,576 rows, and 32,767 characters in a cell. Export CSV instead.")
                )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).replace("\r\n", "\n")


def _check_size(content: bytes) -> None:
    too_large = SenteiError(tr("The workbook is too large to read. Save it as CSV."))
    if len(content) > MAX_WORKBOOK_SIZE:
        raise too_large
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        expanded = sum(member.file_size for member in archive.infolist())
        check_expansion(len(content), expanded)
        if expanded > MAX_WORKBOOK_SIZE or any(
            _area(archive, name) > MAX_CELLS for name in archive.namelist()
        ):
            raise too_large


def _area(archive: zipfile.ZipFile, name: str) -> int:
    rows = columns = 0
    with archive.open(name) as part:
        chunk = b""
        while more := part.read(HEAD_SIZE):
            chunk = chunk[-200:] + more
            if cells := _FILLED_CELL.findall(chunk):
                rows = max(rows, *(int(row) for _, row in cells))
                columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper())))
