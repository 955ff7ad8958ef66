"""The record of a project's trained models. Their weights lie in the folder beside the project."""

import re
import secrets
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Column, Integer, Row, Table, Text, delete, insert, select, update

from core.errors import SenteiError
from core.i18n import tr, translatable
from storage.jobs import now
from storage.project import Project, Transaction
from storage.schema import metadata
from storage.settings import read_setting, write_setting

# The kinds of model that are no compressors. A compressor's kind is the name of its system.
PARSER = "parser"
TITLES = "titles"

models = Table(
    "models",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("folder", Text, nullable=False, unique=True),
    Column("data", JSON, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("scores", JSON(none_as_null=True)),
    Column("analyser", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("created", Text, nullable=False),
)


class ModelState(StrEnum):
    TRAINED = "trained"
    # The best checkpoint of a training that was cancelled.
    UNFINISHED = "unfinished"
    # Its data and scores are another project's.
    IMPORTED = "imported"


class DevKind(StrEnum):
    """What a model was scored on."""

    REFERENCES = "references"
    CORRECTED = "corrected"
    AUTOMATIC = "automatic"
    TREES = "trees"

    def describe(self, count: int) -> str:
        return tr(_DEV_LABELS[self], count=count)


_DEV_LABELS = {
    DevKind.REFERENCES: translatable("{count:,} dev references"),
    DevKind.CORRECTED: translatable("{count:,} held-back corrected pairs"),
    DevKind.AUTOMATIC: translatable("{count:,} held-back automatic pairs"),
    DevKind.TREES: translatable("{count:,} held-back corrected trees"),
}


@dataclass(frozen=True)
class Scores:
    """ROUGE-2, or a parser's dependency F1, from 0 to 100. `before` is `rival`'s score on the same cases."""

    dev: DevKind
    cases: int
    rival: str
    before: float
    after: float
    # Whether the 95% interval of the gain, by paired bootstrap, lies above 0.
    is_significant: bool = False

    @property
    def measure(self) -> str:
        return "F1" if self.dev is DevKind.TREES else "ROUGE-2"

    @property
    def is_gain(self) -> bool:
        """As far as the scores are shown."""
        return round(self.after, 1) > round(self.before, 1)

    def describe(self) -> str:
        return tr(
            "{measure} on {dev}: {after:.1f}, against {before:.1f} for {rival}.",
            **asdict(self) | {"measure": self.measure, "dev": self.dev.describe(self.cases)},
        )

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Scores":
        before, after = float(values["before"]), float(values["after"])
        if not (0 <= before <= 100 and 0 <= after <= 100):
            raise ValueError(values)
        dev, cases, rival = DevKind(values["dev"]), int(values["cases"]), str(values["rival"])
        return cls(dev, cases, rival, before, after, bool(values["is_significant"]))


@dataclass(frozen=True)
class Model:
    name: str
    kind: str
    # A name within the project's models folder; see `model_folder`.
    folder: str
    # What it learnt from, and how.
    data: dict[str, Any]
    settings: dict[str, Any]
    scores: Scores | None
    # The version of the parser and dictionary that analysed its data.
    analyser: str
    state: ModelState = ModelState.TRAINED
    created: str = field(default_factory=now)

    def as_json(self) -> dict[str, Any]:
        """Without the folder, which means nothing outside its project."""
        return {name: value for name, value in asdict(self).items() if name != "folder"}


def new_folder_name() -> str:
    """Random, so that files left by another project of the same name are never taken for this one's."""
    return f"model-{secrets.token_hex(6)}"


def model_folder(project: Project, name: str) -> Path:
    """Always inside the models folder, though the name and the folder may come from someone else."""
    if re.fullmatch(r"[\w-]{1,64}", str(name), re.ASCII):
        folder = project.models_folder / str(name)
        if not folder.is_symlink() and not (folder.is_dir() and any(map(Path.is_symlink, folder.rglob("*")))):
            return folder
    raise SenteiError(tr("{name} is not one of the project's models.", name=name))


def is_missing(project: Project, model: Model) -> bool:
    try:
        return not model_folder(project, model.folder).is_dir()
    except SenteiError:
        return True


def save_model(db: Transaction, model: Model) -> None:
    """Replaces the record of the same folder, if there is one."""
    remove_model(db, model.folder)
    db.execute(insert(models).values(asdict(model)))


def read_models(db: Transaction) -> list[Model]:
    """Oldest first."""
    rows = db.execute(select(models).order_by(models.c.id))
    try:
        return list(map(_model, rows))
    except (ValueError, TypeError, KeyError) as error:
        raise SenteiError(tr("The project's list of models is damaged.")) from error


def set_model_name(db: Transaction, folder: str, name: str) -> None:
    db.execute(update(models).where(models.c.folder == folder).values(name=name))


def remove_model(db: Transaction, folder: str) -> None:
    db.execute(delete(models).where(models.c.folder == folder))


def read_default_compressor(db: Transaction) -> str:
    """A model's folder name, a shipped system's name, or nothing."""
    return str(read_setting(db, "default_compressor", ""))


def write_default_compressor(db: Transaction, key: str) -> None:
    write_setting(db, "default_compressor", key)


def _model(row: Row[Any]) -> Model:
    return Model(
        str(row.name),
        str(row.kind),
        str(row.folder),
        dict(row.data),
        dict(row.settings),
        Scores.from_json(row.scores) if row.scores else None,
        str(row.analyser),
        ModelState(row.state),
        str(row.created),
    )
