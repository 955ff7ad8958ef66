"""A model on disk: a description in JSON and weights in safetensors, neither of which can run code."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from core.errors import SenteiError
from core.i18n import tr

DESCRIPTION_FILE = "model.json"
WEIGHTS_FILE = "weights.safetensors"
FORMAT = 1
LARGEST_DESCRIPTION = 100 * 2**20
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError)


def write_description(folder: Path, system: str, description: Mapping[str, object]) -> None:
    text = json.dumps({"format": FORMAT, "system": system, **description}, ensure_ascii=False)
    write_whole(folder / DESCRIPTION_FILE, f"{text}\n".encode())


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one."""
    draft = path.with_name(f".{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SenteiError(tr("{path} cannot be written: {cause}", path=path, cause=error.strerror)) from error


@contextmanager
def reading_model(folder: Path) -> Iterator[dict[str, Any]]:
    """Gives the description, and turns any fault found in the model's files into one message."""
    path = folder / DESCRIPTION_FILE
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_DESCRIPTION:
            raise ValueError(DESCRIPTION_FILE)
        description = json.loads(path.read_text(encoding="utf-8"))
        if description["format"] > FORMAT:
            raise SenteiError(tr("The model in {folder} needs a newer Sentei.", folder=folder))
        yield description
    except (*_DAMAGE, SafetensorError) as error:
        raise SenteiError(tr("The model in {folder} is missing or damaged.", folder=folder)) from error


def system_in(folder: Path) -> str:
    with reading_model(folder) as description:
        return str(description["system"])
