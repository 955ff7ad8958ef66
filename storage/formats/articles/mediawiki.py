"""The articles in a MediaWiki XML dump, such as that of Wikinews."""

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from core.article import Article
from core.errors import SenteiError
from core.i18n import tr
from storage.formats.articles.entry import Entry
from storage.formats.articles.wikitext import read_wikitext
from storage.formats.text import HEAD_SIZE, check_length, printable

MAX_DEPTH = 20
_ARTICLE_NAMESPACE = "0"
_PAGE_FIELDS = {"title", "ns", "id", "redirect"}


def is_mediawiki(head: str) -> bool:
    return head.lstrip("\ufeff \n").startswith("<") and "<mediawiki" in head[:2000]


def mediawiki_entries(stream: IO[str]) -> Iterator[Entry]:
    dump = _Dump()
    while True:
        chunk = stream.read(HEAD_SIZE)
        fault = dump.feed(chunk)
        for line, page in dump.take_pages():
            if page.get("ns", _ARTICLE_NAMESPACE) == _ARTICLE_NAMESPACE and not _is_redirect(page):
                yield Entry(line, _article(page, dump.site))
        if fault:
            raise SenteiError(fault)
        if not chunk:
            return


def _is_redirect(page: dict[str, str]) -> bool:
    return "redirect" in page or page.get("text", "")[:9].upper().startswith(("#REDIRECT", "#転送"))


def _article(page: dict[str, str], site: str) -> Article | str:
    try:
        body, date, section = read_wikitext(page.get("text", ""))
    except SenteiError as error:
        return str(error)
    return Article(page.get("title", ""), body, page.get("id", ""), date, site, section)


class _Dump:
    """Expat itself rather than a tree: it gives line numbers, and keeps nothing of the pages before."""

    def __init__(self) -> None:
        self.site = ""
        self._pages: list[tuple[int, dict[str, str]]] = []
        self._page: dict[str, str] = {}
        self._path: list[str] = []
        self._text: list[str] = []
        self._line = self._read_since_tag = 0
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._open
        self._parser.EndElementHandler = self._close
        self._parser.CharacterDataHandler = self._text.append
        self._parser.StartDoctypeDeclHandler = self._refuse_entities

    def feed(self, chunk: str) -> str:
        """What is wrong with the XML, if anything."""
        check_length(self._read_since_tag)
        self._read_since_tag += len(chunk)
        try:
            self._parser.Parse(printable(chunk), not chunk)
        except expat.ExpatError as error:
            return tr("The XML is damaged or cut short at line {line}.", line=error.lineno)
        return ""

    def take_pages(self) -> list[tuple[int, dict[str, str]]]:
        pages, self._pages = self._pages, []
        return pages

    def _open(self, name: str, _attributes: object) -> None:
        self._path.append(name)
        self._forget_text()
        if len(self._path) > MAX_DEPTH:
            raise SenteiError(tr("It is nested too deeply."))
        if name == "page":
            self._line, self._page = self._parser.CurrentLineNumber, {}

    def _close(self, name: str) -> None:
        self._path.pop()
        if name == "page":
            self._pages.append((self._line, self._page))
        elif name == "sitename":
            self.site = "".join(self._text).strip()
        # Revisions and contributors have ids too. Of several revisions, the last is the newest.
        elif name == "text" or (name in _PAGE_FIELDS and self._path[-1:] == ["page"]):
            self._page[name] = "".join(self._text).strip()
        self._forget_text()

    def _forget_text(self) -> None:
        self._text.clear()
        self._read_since_tag = 0

    def _refuse_entities(self, *_: object) -> None:
        raise SenteiError(tr("A MediaWiki dump has no DOCTYPE, so this file is not read."))
