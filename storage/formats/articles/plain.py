"""One article in a text file: the headline, then the body. livedoor puts a URL and a date first."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import IO

from core.article import Article
from core.errors import SenteiError
from storage.formats.articles.dates import iso_date
from storage.formats.articles.entry import Entry
from storage.formats.text import whole_text, with_whole_kana

_LIVEDOOR = re.compile(r"(https?://\S+)\s*\n(\d{4}-\d\d-\d\d)\S*[^\S\n]*\n")


def plain_entry(stream: IO[str], name: PurePath, section: str) -> Entry:
    text = with_whole_kana(whole_text(stream)).lstrip("\ufeff").strip()
    date = publisher = ""
    if livedoor := _LIVEDOOR.match(text):
        text, section = text[livedoor.end() :], name.parent.name
        publisher = "livedoor" if "livedoor" in livedoor[1] else ""
        with suppress(SenteiError):
            date = iso_date(livedoor[2])
    headline, _, body = "\n".join(line.rstrip() for line in text.split("\n")).partition("\n")
    return Entry(1, Article(headline.strip(), body.strip(), name.stem, date, publisher, section))
