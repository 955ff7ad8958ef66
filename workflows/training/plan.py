"""What a user asks to have trained, as it is kept in the queue."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from core.compress.settings import Settings
from core.compress.systems import DEFAULT_SYSTEM, SYSTEMS
from core.errors import SenteiError
from core.i18n import tr
from core.pairs.methods import Method
from storage.articles import Selection
from storage.models import PARSER, TITLES, new_folder_name
from workflows.pairs.examples import ExampleChoice
from workflows.pairs.final import Origin

TRAINABLE_KINDS = (*(name for name, system in SYSTEMS.items() if system.trainable), PARSER, TITLES)


@dataclass(frozen=True)
class TrainingPlan:
    """Plans are equal if they would give the same model."""

    kind: str
    # By name; what is left out has its default.
    settings: dict[str, Any] = field(default_factory=dict)
    # The parser takes none of it, and title patterns only the selection.
    pairs: ExampleChoice = field(default_factory=ExampleChoice)
    # Only `sentei` has the choice: the paper's systems always start from nothing.
    from_scratch: bool = False
    name: str = field(default="", compare=False)
    folder: str = field(default_factory=new_folder_name, compare=False)

    def __post_init__(self) -> None:
        if self.kind not in TRAINABLE_KINDS:
            raise SenteiError(
                tr(
                    "{name} cannot be trained. Choose from: {names}",
                    name=self.kind,
                    names=", ".join(TRAINABLE_KINDS),
                )
            )

    @property
    def starts_from_shipped(self) -> bool:
        return self.kind == PARSER or (self.kind == DEFAULT_SYSTEM and not self.from_scratch)

    @property
    def full_settings(self) -> Settings:
        return default_settings(self.kind).changed(self.settings)

    def settled(self, threshold: float) -> "TrainingPlan":
        """With nothing left to defaults, which could change while it waits."""
        settings = asdict(self.full_settings)
        pairs = replace(self.pairs, threshold=threshold, seed=settings.get("seed", 0))
        return replace(self, settings=settings, pairs=pairs)

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "TrainingPlan":
        try:
            stored = values["pairs"]
            typed = {
                "origin": Origin(stored["origin"]),
                "method": Method(stored["method"]),
                "selection": Selection(**stored["selection"]),
            }
            pairs = ExampleChoice(**stored | typed)
            settings, name, folder = dict(values["settings"]), str(values["name"]), str(values["folder"])
            return cls(values["kind"], settings, pairs, bool(values["from_scratch"]), name, folder)
        except (ValueError, TypeError, KeyError) as error:
            raise SenteiError(tr("The project's training queue is damaged.")) from error


def default_settings(kind: str) -> Settings:
    return SYSTEMS[kind].default_settings() if kind in SYSTEMS else Settings()


def describe_kind(kind: str) -> str:
    if kind == PARSER:
        return tr("The bunsetsu parser, retrained on corrected trees")
    if kind == TITLES:
        return tr("Title patterns for one-line summaries, from the project's headlines")
    return tr(SYSTEMS[kind].description)
