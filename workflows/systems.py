"""The systems that a user can choose from: the shipped ones, and a project's own models."""

from dataclasses import dataclass
from pathlib import Path

from core.compress.base import Compressor
from core.compress.systems import DEFAULT_SYSTEM, SYSTEMS, load_compressor
from core.errors import SenteiError
from core.i18n import tr
from storage.models import Model, is_missing, model_folder, read_default_compressor, read_models
from storage.project import Project


@dataclass(frozen=True)
class SystemChoice:
    name: str
    # One of `SYSTEMS`, which for a shipped system is also its name.
    kind: str
    is_default: bool
    model: Model | None = None
    folder: Path | None = None

    @property
    def missing(self) -> bool:
        """The project was copied without its models."""
        return self.model is not None and self.folder is None

    @property
    def takes_pins(self) -> bool:
        """It also gives the n best, and every length at once."""
        return self.kind == DEFAULT_SYSTEM

    @property
    def description(self) -> str:
        if self.model:
            return tr("{kind}, trained in this project", kind=self.kind)
        return tr(SYSTEMS[self.kind].description)

    def load(self) -> Compressor:
        """Imports torch, so never in the window."""
        if self.missing:
            raise missing_model(self.name)
        return load_compressor(self.kind, self.folder)


def list_systems(project: Project | None) -> list[SystemChoice]:
    """Shipped systems first. Exactly one is the default, and it is never a missing one."""
    chosen, models, folders = "", [], {}
    if project is not None:
        with project.reading() as db:
            chosen = read_default_compressor(db)
            models = [model for model in read_models(db) if model.kind in SYSTEMS]
        folders = {m.folder: model_folder(project, m.folder) for m in models if not is_missing(project, m)}
    default = chosen if chosen in SYSTEMS or chosen in folders else DEFAULT_SYSTEM
    return [
        *(SystemChoice(name, name, name == default) for name in SYSTEMS),
        *(SystemChoice(m.name, m.kind, m.folder == default, m, folders.get(m.folder)) for m in models),
    ]


def find_system(project: Project | None, name: str | None = None) -> SystemChoice:
    """Without a name, the default."""
    systems = list_systems(project)
    for system in systems:
        if system.is_default if name is None else system.name == name:
            return system
    names = ", ".join(system.name for system in systems)
    raise SenteiError(tr("There is no system named {name}. Choose from: {names}", name=name, names=names))


def lost_default(project: Project | None) -> str:
    """What to tell a user whose default has fallen back to the shipped one, or nothing."""
    if project is None:
        return ""
    with project.reading() as db:
        chosen = read_default_compressor(db)
    lost = (s for s in list_systems(project) if s.missing and s.model and s.model.folder == chosen)
    return next(
        (tr("The files of the default, {name}, are missing, so sentei is used.", name=s.name) for s in lost),
        "",
    )


def missing_model(name: str) -> SenteiError:
    return SenteiError(
        tr("The files of {name} are missing. Copy the .models folder along with the project.", name=name)
    )
