"""Every kind of compressor, by name. Nothing heavy is imported until a model is loaded or trained."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name

from core.compress.base import Compressor
from core.compress.model_files import DESCRIPTION_FILE, WEIGHTS_FILE, system_in
from core.compress.settings import Settings
from core.errors import SenteiError
from core.i18n import tr, translatable
from resources import SHIPPED_MODELS

DEFAULT_SYSTEM = "sentei"
MODELS_KEPT_LOADED = 12


@dataclass(frozen=True)
class System:
    name: str
    description: str
    # These three are "module:name". A system without settings learns nothing and has no model folder.
    compressor: str
    settings: str = ""
    learner: str = ""

    @property
    def trainable(self) -> bool:
        return bool(self.settings)

    @property
    def shipped_folder(self) -> Path:
        return SHIPPED_MODELS / self.name

    def default_settings(self) -> Settings:
        settings: Settings = resolve_name(self.settings)()
        return settings


_LSTM = (
    "core.compress.lstm.compressor:Lstm",
    "core.compress.settings:LstmSettings",
    "core.compress.lstm.learner:LstmLearner",
)

SYSTEMS = {
    system.name: system
    for system in (
        System(
            DEFAULT_SYSTEM,
            translatable("Learned keep scores, decoded exactly under the grammar rules"),
            "core.compress.sentei.compressor:Sentei",
            "core.compress.sentei.settings:SenteiSettings",
            "core.compress.sentei.learner:SenteiLearner",
        ),
        System(
            "tree-base",
            translatable("The paper's baseline: prunes the tree by integer programming"),
            "core.compress.tree_base:TreeBase",
            "core.compress.settings:TreeBaseSettings",
        ),
        System("lstm", translatable("The paper's encoder-decoder, without length control"), *_LSTM),
        System("leninit", translatable("The paper's LSTM, told the limit at the start"), *_LSTM),
        System("lenemb", translatable("The paper's LSTM, told the length left at each word"), *_LSTM),
        System(
            "tail",
            translatable("Drops parentheses and keeps the last characters"),
            "core.compress.tail:Tail",
        ),
    )
}


def system_named(name: str) -> System:
    if name not in SYSTEMS:
        raise SenteiError(
            tr("There is no system named {name}. Choose from: {names}", name=name, names=", ".join(SYSTEMS))
        )
    return SYSTEMS[name]


def load_compressor(name: str, folder: Path | None = None) -> Compressor:
    """The shipped model, or the one in `folder`. It stays loaded until its files change."""
    system = system_named(name)
    folder = folder or system.shipped_folder
    files = (folder / DESCRIPTION_FILE, folder / WEIGHTS_FILE)
    return _load(system, folder, tuple(file.stat().st_mtime_ns for file in files if file.is_file()))


@lru_cache(maxsize=MODELS_KEPT_LOADED)
def _load(system: System, folder: Path, _modified: tuple[int, ...]) -> Compressor:
    if system.trainable and system_in(folder) != system.name:
        raise SenteiError(tr("The model in {folder} is not a {name} model.", folder=folder, name=system.name))
    kind = resolve_name(system.compressor)
    compressor: Compressor = kind.load(folder) if system.trainable else kind()
    return compressor
