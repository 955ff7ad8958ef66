"""Finds the articles in files and folders, telling the formats apart by their content."""

import io
import re
import tarfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.articles.dates import DateOrder
from storage.formats.articles.entry import Entry
from storage.formats.articles.mainichi import is_mainichi, mainichi_entries
from storage.formats.articles.mediawiki import is_mediawiki, mediawiki_entries
from storage.formats.articles.plain import plain_entry
from storage.formats.articles.table import FIELDS, table_entries
from storage.formats.columns import Columns
from storage.formats.tables import is_workbook, text_sheets, workbook_sheets
from storage.formats.text import (
    FileError,
    OnRead,
    as_text,
    bounded_lines,
    format_suffix,
    open_bytes,
    printable,
    with_head,
)

SUFFIXES = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".json",
    ".jsonl",
    ".ndjson",
    ".txt",
    ".xml",
    ".gz",
    ".bz2",
    ".tar",
    ".tgz",
)
_NOT_NEWS = re.compile(r"[.~]|(licen[cs]e|readme|changes|copying)\b", re.IGNORECASE)
_TWO_TABBED_LINES = re.compile(r"\s*(\S[^\n]*\t[^\n]*\n[^\n]*\t|[\[{]\s*[{\"])")


@dataclass(frozen=True)
class ImportOptions:
    # By field name: a column's name, its number from 1, or "" for none.
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    date_order: DateOrder | None = None


def files_in(path: Path) -> list[Path]:
    """A file itself, or those in a folder at any depth, without licences and hidden files."""
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if _is_news(file.relative_to(path)) and file.is_file())


class ArticleReader:
    def __init__(self, options: ImportOptions, on_read: OnRead = lambda count: None) -> None:
        self._options, self._on_read = options, on_read
        self.columns = Columns(FIELDS, options.columns)
        # Of the table read last.
        self.header: Sequence[str] = ()

    def read(self, path: Path) -> Iterator[tuple[str, Entry]]:
        """With the name of each entry's file. One bad file in a folder is an entry, not an error."""
        if not path.is_dir():
            yield from self._read_file(path, section="")
            return
        for file in files_in(path):
            try:
                if file.suffix and file.suffix.lower() not in SUFFIXES:
                    raise FileError(file, tr("Sentei does not read this kind of file."))
                yield from self._read_file(file, section=file.parent.relative_to(path).name)
            except FileError as error:
                yield printable(str(file)), Entry(0, error.reason)

    def _read_file(self, path: Path, section: str) -> Iterator[tuple[str, Entry]]:
        with open_bytes(path, self._on_read) as stream:
            if format_suffix(path) in (".tar", ".tgz"):
                yield from self._read_archive(stream, path)
            else:
                name = printable(str(path))
                yield from ((name, entry) for entry in self._entries(stream, Path(name), printable(section)))

    def _read_archive(self, stream: io.BufferedReader, path: Path) -> Iterator[tuple[str, Entry]]:
        try:
            with tarfile.open(fileobj=stream, mode="r|") as archive:
                for member in archive:
                    inner = Path(printable(member.name))
                    if member.isfile() and not member.issparse() and _is_news(inner):
                        name = printable(f"{path}/{inner}")
                        content = with_head(archive.extractfile(member))
                        try:
                            yield from ((name, e) for e in self._entries(content, inner, inner.parent.name))
                        except SenteiError as error:
                            yield name, Entry(0, str(error))
        except tarfile.TarError as error:
            raise SenteiError(tr("The archive is damaged or cut short.")) from error

    def _entries(self, stream: io.BufferedReader, name: Path, section: str) -> Iterator[Entry]:
        suffix = format_suffix(name)
        if suffix == ".zip":
            raise SenteiError(tr("Unpack the zip file and import its folder."))
        if is_workbook(stream, suffix):
            sheets = workbook_sheets(stream, self.columns)
        else:
            text, head = as_text(stream, self._options.encoding)
            if is_mainichi(head):
                yield from mainichi_entries(bounded_lines(text))
                return
            if is_mediawiki(head):
                yield from mediawiki_entries(text)
                return
            if suffix in (".txt", "") and not self._is_table(head):
                yield plain_entry(text, name, section)
                return
            sheets = iter(text_sheets(text, head, suffix, self.columns))
        for sheet in sheets:
            self.header = sheet.header
            yield from table_entries(sheet, self._options.date_order)

    def _is_table(self, head: str) -> bool:
        """Excel's "Unicode text" is a table, though it ends in .txt."""
        lines = head[:2000].splitlines()
        has_header = any(
            self.columns.is_header(re.split(r'"?[,;\t]"?', line.strip('"'))) for line in lines[:10]
        )
        return has_header or bool(_TWO_TABBED_LINES.match(head, 0, 50_000))


def _is_news(relative: PurePath) -> bool:
    return not _NOT_NEWS.match(relative.name) and not any(part[0] == "." for part in relative.parts)
