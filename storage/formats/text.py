"""A user's file or standard input as text, whatever its encoding and compression."""

import bz2
import codecs
import gzip
import io
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import chardet

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.atomic import PROJECT_SUFFIXES

MAX_ROW_LENGTH = 10_000_000
# An archive may always expand to the free size, and beyond it by this factor.
MAX_EXPANSION = 500
FREE_EXPANSION = 4_000_000
HEAD_SIZE = 1 << 18
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jis_2004")

# Told how many more bytes of the file have been read.
OnRead = Callable[[int], object]

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Undecodable bytes become a lone surrogate, so that they spoil their own row only.
codecs.register_error("mark", lambda error: ("\udcff", error.end))


class FileError(SenteiError):
    """What is wrong with a whole file."""

    def __init__(self, path: Path | None, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return printable(f"{self.path or tr('standard input')}: {self.reason}")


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


def format_suffix(path: Path | None) -> str:
    """`.csv` for news.CSV.gz."""
    return Path(re.sub(r"\.(gz|bz2)$", "", path.name.lower())).suffix if path else ""


@contextmanager
def open_text(path: Path | None, encoding: str | None = None) -> Iterator[IO[str]]:
    with open_bytes(path) as stream:
        yield as_text(stream, encoding)[0]


@contextmanager
def open_bytes(path: Path | None, on_read: OnRead = lambda count: None) -> Iterator[io.BufferedReader]:
    """Decompressed. Errors inside the block come out with the file's name in front."""
    try:
        # Told by name, since opening it would drop this process's locks on the project.
        if path and path.suffix in PROJECT_SUFFIXES:
            raise SenteiError(tr("This is a Sentei project, not a file of text."))
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            stream = with_head(file, on_read)
            if decompress := _DECOMPRESSORS.get(stream.peek()[:3]):
                packed = _Metered(stream, lambda count: None)
                plain = _Metered(decompress(packed), _expansion_guard(packed))
                # Reading far ahead refuses a bomb before any of its rows is worked on.
                stream = with_head(io.BufferedReader(plain, 4 * FREE_EXPANSION))
            yield stream
    except SenteiError as error:
        raise FileError(path, str(error)) from error
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or tr("The archive is damaged or cut short.")
        raise FileError(path, cause) from error


def with_head(source: object, on_read: OnRead = lambda count: None) -> io.BufferedReader:
    """Any binary stream, made one whose `peek` shows enough to tell its format."""
    return io.BufferedReader(_Metered(source, on_read), HEAD_SIZE)


def _expansion_guard(packed: "_Metered") -> OnRead:
    expanded = 0

    def add(count: int) -> None:
        nonlocal expanded
        expanded += count
        check_expansion(packed.count, expanded)

    return add


def as_text(stream: io.BufferedReader, encoding: str | None = None) -> tuple[IO[str], str]:
    """The text, and a look at its start."""
    head = stream.peek()
    encoding = encoding or _encoding_of(head)
    try:
        text = io.TextIOWrapper(stream, encoding, errors="mark")
        start = head.decode(encoding, "replace")
    except LookupError:
        raise SenteiError(tr("There is no encoding named {name}.", name=encoding)) from None
    if "\0" in start[:20]:
        raise SenteiError(tr("This is not a text file."))
    return text, start


def _encoding_of(head: bytes) -> str:
    # One bad byte rules out every encoding, and then the lines of either half tell.
    middle = head.find(b"\n", len(head) // 2) + 1
    halves = (half for half in (head[:middle], head[middle:]) if not half.isascii())
    options: dict[str, Any] = {
        "include_encodings": ENCODINGS,
        "no_match_encoding": None,
        "compat_names": False,
    }
    guesses = (chardet.detect(sample, **options)["encoding"] for sample in (head, *halves))
    return next(filter(None, guesses), "utf-8")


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


def with_whole_kana(text: str) -> str:
    """Text from macOS may spell が as two characters. NFC would also alter old kanji in names."""
    if "\u3099" not in text and "\u309a" not in text:
        return text
    return re.sub("[ぁ-ヽ][\u3099\u309a]", lambda split: unicodedata.normalize("NFC", split[0]), text)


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
