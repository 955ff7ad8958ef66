"""Where a parser lies on disk and which version it is. Apart from the parser, so as to need no torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from core.errors import SenteiError
from core.i18n import tr
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.language.words import dictionary_version
from resources import RESOURCES

SHIPPED_FOLDER = RESOURCES / "models" / "parser"
WEIGHTS_FILE = "weights.safetensors"
SETTINGS_FILE = "parser.json"


def parser_version(folder: Path | None = None, user_dictionary: UserDictionary = NO_USER_WORDS) -> str:
    """Names the weights and the dictionary: whatever decides an analysis."""
    folder = folder or SHIPPED_FOLDER
    with reading_parser(folder):
        name = _name(folder, (folder / SETTINGS_FILE).stat().st_mtime_ns)
    return f"{name}/{dictionary_version(user_dictionary)}"


def read_settings(folder: Path) -> Any:
    return json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))


@contextmanager
def reading_parser(folder: Path) -> Iterator[None]:
    """Turns any fault found in the parser's files into one message."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise SenteiError(tr("The parser in {folder} is missing or damaged.", folder=folder)) from error


@lru_cache(maxsize=8)
def _name(folder: Path, _modified: int) -> str:
    return str(read_settings(folder)["name"])
