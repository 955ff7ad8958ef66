"""CSV and TSV, written so that a spreadsheet takes no text for a formula."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.records import Record
from storage.formats.text import MAX_ROW_LENGTH

DELIMITERS = ",\t;|"
MAX_LINES_READ_AGAIN = 1_000_000

_FORMULA = r"'*\s*[-=+@－＝＋＠]"
_looks_like_formula = re.compile(_FORMULA).match
_was_escaped = re.compile(f"'{_FORMULA}").match

csv.field_size_limit(MAX_ROW_LENGTH)


def escape_formula(text: str) -> str:
    return f"'{text}" if _looks_like_formula(text) else text


def read_delimited(lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    """After a row with a stray quote, reading goes on at its second line, so it swallows no others."""
    feed = _Feed(iter(lines))
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    number = 1
    while True:
        feed.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            line = feed.keep_first_line()
            if delimiter == "\t" and delimiter in line:
                # Scripts write TSV without quoting, and a text may begin with a quotation mark.
                yield Record(number, line.removesuffix("\n").split(delimiter))
            else:
                yield Record(number, [line], _stray_quote())
        else:
            if cells:
                yield Record(number, [c[1:] if c[:1] == "'" and _was_escaped(c) else c for c in cells])
        number += len(feed.row)


def _stray_quote() -> str:
    return tr("A quotation mark is not closed, or is out of place.")


class _Feed:
    """Lines for the csv module, of which those of the current row can be put back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self._length = self._put_back = 0
        self.row: list[str] = []

    def start_row(self) -> None:
        self.row, self._length = [], 0

    def keep_first_line(self) -> str:
        self._put_back += len(self.row) - 1
        if self._put_back > MAX_LINES_READ_AGAIN:
            raise SenteiError(_stray_quote())
        self._again.extendleft(reversed(self.row[1:]))
        del self.row[1:]
        return self.row[0]

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if self._length > MAX_ROW_LENGTH:
            raise csv.Error
        line = self._again.popleft() if self._again else next(self._lines)
        self._length += len(line)
        self.row.append(line)
        return line
