"""A row as any table format gives it, before its columns have a meaning, and a row that was left out."""

from typing import Any, NamedTuple

from core.i18n import tr


class Record(NamedTuple):
    line: int
    # Text by position in a grid; any value by name in JSON.
    cells: Any
    error: str = ""


class SkippedRow(NamedTuple):
    file: str
    # 0 for a whole file.
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}" if self.line else f"{self.file}: {self.reason}"

    @property
    def notice(self) -> str:
        return tr("Skipped {row}", row=self)
