"""A user's file or standard input as text, whatever its encoding and compression."""

import bz2
import codecs
import gzip
import heapq
import io
import re
import statistics
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from core.errors import SenteiError
from core.i18n import tr

MAX_ROW_LENGTH = 10_000_000
# An archive may always expand to the free size, and beyond it by this factor.
MAX_EXPANSION = 500
FREE_EXPANSION = 50_000_000
HEAD_SIZE = 1 << 18
ENCODINGS = ["utf_8", "cp932", "euc_jis_2004"]

# Told how many more bytes of the file have been read.
OnRead = Callable[[int], object]

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Undecodable bytes become a lone surrogate, so that they spoil their own row only.
codecs.register_error("mark", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    error: str = ""


def read_lines(path: Path | None, encoding: str | None = None) -> Iterator[Line]:
    """Every line, empty ones too, without its line end. No path means standard input."""
    with open_text(path, encoding) as stream:
        for number, line in enumerate(bounded_lines(stream), 1):
            text = line.removesuffix("\n")
            if error := broken_character(text):
                text = printable(text)
            yield Line(number, text, error)


def read_text(path: Path | None, encoding: str | None = None) -> str:
    with open_text(path, encoding) as stream:
        text = whole_text(stream)
        if error := broken_character(text):
            raise SenteiError(error)
    return text


def format_suffix(path: Path | None) -> str:
    """`.csv` for news.CSV.gz."""
    return Path(re.sub(r"\.(gz|bz2)$", "", path.name.lower())).suffix if path else ""


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[IO[str]]:
    with open_bytes(path) as stream:
        yield as_text(stream, encoding)


@contextmanager
def open_bytes(path: Path | None, on_read: OnRead = lambda count: None) -> Iterator[io.BufferedReader]:
    """Decompressed. Errors inside the block come out with the file's name in front."""
    name = printable(str(path)) if path else tr("standard input")
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            packed = _Metered(file, on_read)
            stream = io.BufferedReader(packed, HEAD_SIZE)
            if decompress := _DECOMPRESSORS.get(stream.peek()[:3]):
                plain: _Metered = _Metered(
                    decompress(stream), lambda _: check_expansion(packed.count, plain.count)
                )
                stream = io.BufferedReader(plain, HEAD_SIZE)
            yield stream
    except SenteiError as error:
        raise SenteiError(f"{name}: {error}") from error
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or tr("the archive is damaged or cut short")
        raise SenteiError(tr("{path} cannot be read: {cause}", path=name, cause=cause)) from error


def as_text(stream: io.BufferedReader, encoding: str | None = None) -> IO[str]:
    text = io.TextIOWrapper(stream, encoding_of(stream.peek(), encoding), errors="mark")
    if "\0" in head_of(stream, text.encoding)[:20]:
        raise SenteiError(tr("This is not a text file, or it is UTF-16 without a byte order mark."))
    return text


def head_of(stream: io.BufferedReader, encoding: str) -> str:
    """The start of a stream that has not been read yet."""
    return stream.peek().decode(encoding, "replace")


def encoding_of(head: bytes, given: str | None = None) -> str:
    if marked := identify_sig_or_bom(head)[0]:
        return "utf_8_sig" if marked == "utf_8" else marked
    if given:
        try:
            "".encode(given)
        except LookupError:
            raise SenteiError(tr("There is no encoding named {name}.", name=given)) from None
        return given
    # The library rejects a whole sample for one bad byte, so the longest pieces vote.
    pieces = (piece for piece in re.findall(rb'[^\r\n"]+', head) if not piece.isascii())
    votes = [
        match.encoding
        for piece in heapq.nlargest(9, pieces, key=len)
        if (
            match := from_bytes(
                piece, cp_isolation=ENCODINGS, threshold=99, preemptive_behaviour=False
            ).best()
        )
    ]
    return statistics.mode(votes or ENCODINGS)


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(MAX_ROW_LENGTH + 1):
        check_length(len(line))
        yield line


def whole_text(stream: IO[str]) -> str:
    text = stream.read(MAX_ROW_LENGTH + 1)
    check_length(len(text))
    return text


def check_length(length: int) -> None:
    if length > MAX_ROW_LENGTH:
        raise SenteiError(tr("A row or text is longer than {limit:,} characters.", limit=MAX_ROW_LENGTH))


def check_expansion(packed: int, expanded: int) -> None:
    if expanded > max(FREE_EXPANSION, packed * MAX_EXPANSION):
        raise SenteiError(tr("The archive expands to more than {limit} times its size.", limit=MAX_EXPANSION))


def broken_character(text: str) -> str:
    """The reason why `text` cannot be used, or nothing."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return tr("It holds a broken character, or one in another encoding.")
    return ""


def printable(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


class _Metered(io.RawIOBase):
    def __init__(self, source: Any, on_read: OnRead) -> None:
        self._source, self._on_read = source, on_read
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._source.readinto(buffer)
        self.count += size
        self._on_read(size)
        return size
