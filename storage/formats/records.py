"""What every table format is read into, before its columns have a meaning."""

from typing import Any, NamedTuple


class Record(NamedTuple):
    line: int
    # Text by position in a grid; any value by name in JSON.
    cells: Any
    error: str = ""
