"""Where a parser lies on disk and which version it is. Apart from the parser, so as to need no torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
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
    with reading_parser(folder or SHIPPED_FOLDER) as settings:
        return f"{settings['name']}/{dictionary_version(user_dictionary)}"


@contextmanager
def reading_parser(folder: Path) -> Iterator[dict[str, Any]]:
    """Gives the parser's settings, and turns any fault found in its files into one message."""
    try:
        yield json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise SenteiError(tr("The parser in {folder} is missing or damaged", folder=folder)) from error
