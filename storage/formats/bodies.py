"""Articles to summarise: a table or JSON Lines of bodies, or else one text."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.articles.table import FIELDS
from storage.formats.json_records import opens_an_object, read_json, record_in, values_of
from storage.formats.records import Record
from storage.formats.sentence_files import GRID_SUFFIXES, JSON_LINES_SUFFIXES
from storage.formats.tables import Row, read_table
from storage.formats.text import Line, broken_character, check_length, format_suffix, printable, read_lines

_FIELDS = [field for field in FIELDS if field.name in ("body", "id")]
_JSON_DOCUMENT = re.compile(r"\s*(?:\[\s*\{|[\[{]\s*$)")


class Body(NamedTuple):
    line: int
    text: str
    own_id: str = ""
    error: str = ""


def read_bodies(path: Path | None) -> Iterator[Body]:
    suffix = format_suffix(path)
    if suffix in GRID_SUFFIXES:
        yield from map(_body, read_table(path, _FIELDS))
        return
    lines = read_lines(path)
    opening: list[Line] = []
    for line in lines:
        opening.append(line)
        if line.text.strip():
            break
    first, everything = opening[-1].text if opening else "", chain(opening, lines)
    if _JSON_DOCUMENT.match(first):
        yield from map(
            _from_record, read_json(io.StringIO(_whole_text(everything)), lambda keys: "body" in keys)
        )
    elif suffix in JSON_LINES_SUFFIXES or opens_an_object(first):
        yield from (_from_record(record_in(line)) for line in everything if line.text.strip())
    else:
        yield Body(1, _whole_text(everything))


def _body(row: Row) -> Body:
    return Body(row.line, row["body"], row["id"], row.error)


def _from_record(record: Record) -> Body:
    """Its body stays as written, space included, so that evidence can be found in it by offset."""
    if record.error:
        return Body(record.line, "", error=record.error)
    text, own_id = values_of(record, _FIELDS)
    own_id = "" if own_id is None else printable(str(own_id))
    if not isinstance(text, str):
        return Body(record.line, "", own_id, tr('It has no text under "body".'))
    return Body(record.line, text, own_id, broken_character(text))


def _whole_text(lines: Iterator[Line]) -> str:
    texts, length = [], 0
    for line in lines:
        if line.error:
            raise SenteiError(tr("Line {line}: {reason}", line=line.number, reason=line.error))
        length += len(line.text) + 1
        check_length(length)
        texts.append(line.text)
    return "\n".join(texts)
