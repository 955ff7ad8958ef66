"""The Mainichi newspaper data: one tagged line per field, ＼ＩＤ＼ opening each article."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from core.article import Article
from core.errors import SenteiError
from storage.formats.articles.dates import DateOrder, iso_date
from storage.formats.articles.entry import Entry
from storage.formats.text import check_length

PUBLISHER = "毎日新聞"

# Converters leave the backslashes half-width, and some the tags too.
_TAGGED = re.compile(r"\ufeff?[＼\\]([A-Z0-9Ａ-Ｚ０-９]{2})[＼\\](.*)")
_OPENING = re.compile(r"^\ufeff?[＼\\](ＩＤ|ID)[＼\\]", re.MULTILINE)


def is_mainichi(head: str) -> bool:
    return bool(_OPENING.search(head, 0, 2000))


def mainichi_entries(lines: Iterable[str]) -> Iterator[Entry]:
    start = length = 0
    fields: defaultdict[str, list[str]] = defaultdict(list)
    for number, line in enumerate(lines, 1):
        if not (tagged := _TAGGED.match(line)):
            continue
        tag = unicodedata.normalize("NFKC", tagged[1])
        if tag == "ID":
            if start:
                yield Entry(start, _article(fields))
            start, length, fields = number, 0, defaultdict(list)
        fields[tag].append(tagged[2].strip())
        length += len(line)
        check_length(length)
    if start:
        yield Entry(start, _article(fields))


def _article(fields: defaultdict[str, list[str]]) -> Article:
    def code(tag: str) -> str:
        return unicodedata.normalize("NFKC", "".join(fields[tag][:1]))

    date = _date(code("AF")) or _date(code("C0"))
    headline, body = "　".join(fields["T1"]).strip(), "\n".join(fields["T2"]).strip()
    return Article(headline, body, code("ID"), date, PUBLISHER, code("AD"))


def _date(code: str) -> str:
    """The page code and the index number both begin with the day as YYMMDD."""
    if day := re.match(r"(\d\d)(\d\d)(\d\d)", code):
        with suppress(SenteiError):
            return iso_date("/".join(day.groups()), DateOrder.YMD)
    return ""
