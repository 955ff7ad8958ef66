"""What a user can adjust. Each field carries a label and a range, from which forms and options are made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from core.errors import SenteiError
from core.i18n import tr, translatable

Number = TypeVar("Number", int, float)


def setting(default: Number, label: str, least: Number, most: Number) -> Number:
    return field(default=default, metadata={"label": label, "least": least, "most": most})


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for each in fields(self):
            value, least, most = getattr(self, each.name), each.metadata["least"], each.metadata["most"]
            if type(value) not in (int, type(each.default)) or not least <= value <= most:
                message = (
                    tr("{name} must be a whole number from {least} to {most}.")
                    if isinstance(each.default, int)
                    else tr("{name} must be a number from {least} to {most}.")
                )
                raise SenteiError(message.format(name=each.name, least=least, most=most))

    def changed(self, values: Mapping[str, Any]) -> Self:
        """With `values`, which may be text as typed on a command line."""
        defaults: dict[str, Any] = {each.name: each.default for each in fields(self)}
        if unknown := values.keys() - defaults.keys():
            raise SenteiError(
                tr(
                    "There is no setting {name}. Choose from: {names}",
                    name=min(unknown),
                    names=", ".join(defaults),
                )
            )
        return replace(self, **{name: _typed(value, defaults[name]) for name, value in values.items()})


def _typed(value: object, default: float) -> object:
    try:
        return type(default)(value) if isinstance(value, str) else value
    except ValueError:
        return value


@dataclass(frozen=True)
class TrainingSettings(Settings):
    """What the training loop itself reads."""

    epochs: int = setting(30, translatable("Epochs at most"), 1, 10_000)
    batch_size: int = setting(180, translatable("Batch size"), 1, 10_000)
    learning_rate: float = setting(0.001, translatable("Learning rate"), 1e-6, 1.0)
    patience: int = setting(8, translatable("Stop after this many checks without gain"), 1, 10_000)
    check_every: int = setting(100_000, translatable("Pairs between checks (and after each epoch)"), 1, 10**9)
    seed: int = setting(0, translatable("Seed"), 0, 2**31 - 1)


@dataclass(frozen=True)
class LstmSettings(TrainingSettings):
    """The paper's footnotes 10 to 12."""

    layers: int = setting(3, translatable("LSTM layers"), 1, 8)
    embedding: int = setting(256, translatable("Word embedding size"), 1, 2048)
    hidden: int = setting(256, translatable("Hidden size"), 1, 2048)
    length_embedding: int = setting(100, translatable("Length embedding size (lenemb)"), 1, 2048)
    dropout: float = setting(0.2, translatable("Dropout"), 0.0, 0.9)
    least_count: int = setting(5, translatable("Words rarer than this are unknown"), 1, 1000)
    beam: int = setting(20, translatable("Beam width"), 1, 200)
    dev_beam: int = setting(4, translatable("Beam width for checks during training"), 1, 200)


@dataclass(frozen=True)
class TreeBaseSettings(Settings):
    smoothing: float = setting(5.0, translatable("Smoothing of P(l|h)"), 0.001, 1000.0)
    seconds: float = setting(2.0, translatable("Solver's seconds per sentence at most"), 0.01, 60.0)
