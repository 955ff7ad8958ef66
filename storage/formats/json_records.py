"""JSON Lines, and JSON lists of any size, read one object at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from core.i18n import tr
from storage.formats.records import Record
from storage.formats.text import HEAD_SIZE, MAX_ROW_LENGTH

# Numbers stay as they were typed, and line breaks inside strings are let through.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_LIST = re.compile(r"\s*\[")
_WRAPPED_LIST = re.compile(r'\s*\{[^\[]*"\s*:\s*\[(?=\s*\{)')
_KEY = re.compile(r'"([^"]*)"\s*:')
_NEXT_OBJECT = re.compile(r"\n\s*(?=\{)|\}\s*,\s*(?=\{)")


def read_json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if text := line.strip().removeprefix("\ufeff").removesuffix(","):
            try:
                yield _record(number, _DECODER.decode(text))
            except (ValueError, RecursionError) as error:
                yield Record(number, {}, _reason(error))


def read_json(stream: IO[str], is_record: Callable[[list[str]], bool]) -> Iterator[Record]:
    """A list, a list inside an object whose own keys are not a record's, or objects one after another."""
    text = stream.read(HEAD_SIZE)
    opening = _LIST.match(text)
    if (wrapper := _WRAPPED_LIST.match(text)) and not is_record(_KEY.findall(wrapper[0])):
        opening = wrapper
    line, counted, at = 1, 0, opening.end() if opening else 0
    while True:
        at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, at), at
        if opening and text.startswith("]", at):
            if opening is wrapper:
                return
            at += 1 + text.startswith("\n[", at + 1) * 2
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            unread = len(text) - at
            if (
                unread <= MAX_ROW_LENGTH
                and _ran_out(error, text)
                and (more := stream.read(unread + HEAD_SIZE))
            ):
                text, counted, at = text[at:] + more, 0, 0
                continue
            if not unread:
                return
            yield Record(line, {}, _reason(error))
            text, counted = text[at:] + (stream.read(HEAD_SIZE) if unread < HEAD_SIZE else ""), 0
            following = _NEXT_OBJECT.search(text)
            at = following.end() if following else len(text)
        else:
            yield _record(line, value)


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
