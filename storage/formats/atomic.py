"""Files are written whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr

PROJECT_SUFFIXES = (".sentei", ".sentei-wal", ".sentei-shm", ".sentei-journal")
_DATABASE_HEADER = b"SQLite format 3\0"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft path with the same extension, which becomes `target` if the block succeeds."""
    draft = target.with_name(f".{secrets.token_hex(4)}-{target.name}")
    with writing_to(target):
        if _belongs_to_project(target):
            raise SenteiError(tr("{path} belongs to a project and cannot be overwritten.", path=target))
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns what the system refuses into a message."""
    try:
        yield
    except OSError as error:
        raise SenteiError(tr("{path} cannot be written: {cause}", path=path, cause=error.strerror)) from error


def make_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)


def write_bytes(target: Path, content: bytes) -> None:
    with replacing(target) as draft:
        draft.write_bytes(content)


def write_text(target: Path, text: str) -> None:
    with replacing(target) as draft:
        draft.write_text(text, encoding="utf-8")


def _belongs_to_project(path: Path) -> bool:
    if path.suffix in PROJECT_SUFFIXES[1:]:
        return True
    if not path.is_file():
        return False
    # The name comes first, because closing any handle on a database drops this process's locks on it.
    return path.suffix == ".sentei" or _starts_with_database_header(path)


def _starts_with_database_header(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_DATABASE_HEADER)) == _DATABASE_HEADER
