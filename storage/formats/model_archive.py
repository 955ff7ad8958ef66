"""A model as one zip file to hand on: its record, and flat files that hold only data."""

import json
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import Any

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.atomic import replacing
from storage.formats.text import check_expansion
from storage.models import Model, ModelState, Scores

SUFFIX = ".sentei-model"
RECORD_FILE = "record.json"
FORMAT = 1
MOST_FILES = 32
LARGEST_RECORD = 2**20
LARGEST_MODEL = 4 * 2**30

_DATA_FILE = re.compile(r"[a-z0-9_-]{1,64}\.(json|jsonl|safetensors)")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    OverflowError,
    RuntimeError,
)


def write_archive(model: Model, folder: Path, target: Path) -> None:
    """Checkpoints and dev sentences lie in subfolders, so they stay behind."""
    record = model.as_json() | {"format": FORMAT}
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(RECORD_FILE, json.dumps(record, ensure_ascii=False, indent=1))
        for path in sorted(folder.iterdir()):
            if _DATA_FILE.fullmatch(path.name) and path.is_file():
                archive.write(path, path.name)


def unpack_archive(path: Path, folder: Path) -> Model:
    """Into `folder`, which it creates."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_members(archive.infolist(), path.stat().st_size)
            model = _model(json.loads(archive.read(RECORD_FILE)), folder.name)
            folder.mkdir(parents=True)
            for name in set(archive.namelist()) - {RECORD_FILE}:
                with archive.open(name) as packed, (folder / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
    except SenteiError as error:
        raise SenteiError(f"{path}: {error}") from error
    except _DAMAGE as error:
        raise SenteiError(tr("{path} is not a Sentei model, or is damaged.", path=path)) from error
    except OSError as error:
        raise SenteiError(f"{error.filename or path}: {error.strerror}") from error
    return model


def _check_members(members: list[zipfile.ZipInfo], packed_size: int) -> None:
    """The sizes can be trusted: for these two methods, `zipfile` never reads past a declared one."""
    sizes = {member.filename: member.file_size for member in members}
    if len(members) > MOST_FILES or sizes[RECORD_FILE] > LARGEST_RECORD:
        raise ValueError(RECORD_FILE)
    for member in members:
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_plain or not _DATA_FILE.fullmatch(member.filename):
            raise SenteiError(
                tr("It holds {name}, which is no part of a model.", name=ascii(member.filename[:80]))
            )
    if sum(sizes.values()) > LARGEST_MODEL:
        raise SenteiError(tr("The model is larger than {limit} GB.", limit=LARGEST_MODEL // 2**30))
    check_expansion(packed_size, sum(sizes.values()))


def _model(record: dict[str, Any], folder: str) -> Model:
    if record["format"] > FORMAT:
        raise SenteiError(tr("It needs a newer Sentei."))
    # Fails on a lone surrogate, which could not be stored.
    json.dumps(record, ensure_ascii=False).encode()
    return Model(
        str(record["name"]),
        str(record["kind"]),
        folder,
        dict(record["data"]),
        dict(record["settings"]),
        Scores.from_json(record["scores"]) if record["scores"] else None,
        str(record["analyser"]),
        ModelState.IMPORTED,
        str(record["created"]),
    )
