"""JSON Lines, and JSON lists of any size, read one object at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO

from core.i18n import tr
from storage.formats.columns import Columns, Field
from storage.formats.records import Record
from storage.formats.text import HEAD_SIZE, Line, check_length

LOOKAHEAD = 1000

# Numbers stay as they were typed, and line breaks inside strings are let through.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
_BETWEEN = re.compile(r"[\s,\[\]]*")
# Inside an object, one list may follow another: {"train": [...], "test": [...]}.
_BETWEEN_WRAPPED = re.compile(r"[\s,]*(?:\][^\[]{0,500}\[\s*(?=\{))?")
_WRAPPED_LIST = re.compile(r'\s*\{[^\[]*"\s*:\s*\[(?=\s*\{)')
_OBJECT_OPENING = re.compile(r'\s*\{\s*"')
_KEY = re.compile(r'"([^"]*)"\s*:')
_NEXT_OBJECT = re.compile(r"\n[ \t]*(?=\{)|\}\s*,\s*(?=\{)")


def read_json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if text := line.strip().removeprefix("\ufeff").removesuffix(","):
            try:
                yield _record(number, _DECODER.decode(text))
            except (ValueError, RecursionError) as error:
                yield Record(number, {}, _reason(error))


def opens_an_object(line: str) -> bool:
    return bool(_OBJECT_OPENING.match(line))


def record_in(line: Line) -> Record:
    record = next(read_json_lines([line.text]), None) or Record(0, {})
    return Record(line.number, record.cells, line.error or record.error)


def values_of(record: Record, fields: Sequence[Field]) -> list[object]:
    """Each field's value as it was written, or None."""
    cells, found = list(record.cells.values()), Columns(fields, {}).match(list(record.cells))
    return [cells[found[field.name][0]] if field.name in found else None for field in fields]


def read_json(stream: IO[str], is_record: Callable[[list[str]], bool]) -> Iterator[Record]:
    """A list, lists inside an object whose own keys are not a record's, or objects one after another."""
    window, between = _Window(stream), _BETWEEN
    if (wrapper := _WRAPPED_LIST.match(window.text)) and not is_record(_KEY.findall(wrapper[0])):
        window.move_to(wrapper.end())
        between = _BETWEEN_WRAPPED
    while window.skip(between) not in ("", "]"):
        try:
            value, end = _DECODER.raw_decode(window.text, window.at)
        except (ValueError, RecursionError) as error:
            if _ran_out(error, window.text) and window.extend():
                continue
            yield Record(window.line, {}, _reason(error))
            following = _NEXT_OBJECT.search(window.text, window.at)
            window.move_to(following.end() if following else len(window.text))
        else:
            yield _record(window.line, value)
            window.move_to(end)


class _Window:
    """The part of a stream that is being read."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self.text, self.at, self.line = stream.read(HEAD_SIZE), 0, 1

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.at, position)
        self.at = position
        if len(self.text) - position < LOOKAHEAD:
            self.extend()

    def extend(self) -> bool:
        unread = self.text[self.at :]
        check_length(len(unread))
        more = self._stream.read(len(unread) + HEAD_SIZE)
        self.text, self.at = unread + more, 0
        return bool(more)

    def skip(self, pattern: re.Pattern[str]) -> str:
        """The character after it, or nothing at the end."""
        while (skipped := pattern.match(self.text, self.at)) and skipped[0]:
            self.move_to(skipped.end())
        return self.text[self.at : self.at + 1]


def _ran_out(error: Exception, text: str) -> bool:
    longest_token = len(r"\ud842\udfb7")
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(text) - error.pos <= longest_token
    )


def _record(line: int, value: object) -> Record:
    return (
        Record(line, value) if isinstance(value, dict) else Record(line, {}, tr("It is not a JSON object."))
    )


def _reason(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return tr("It is nested too deeply.")
    return tr("It is not valid JSON.")
