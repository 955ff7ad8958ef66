from dataclasses import dataclass

from core.compress.settings import TrainingSettings, setting
from core.i18n import translatable


@dataclass(frozen=True)
class SenteiSettings(TrainingSettings):
    """The defaults suit going on from the shipped model. From scratch, raise the rate to 0.003."""

    epochs: int = setting(6, translatable("Epochs at most"), 1, 10_000)
    batch_size: int = setting(48, translatable("Batch size"), 1, 10_000)
    learning_rate: float = setting(0.0005, translatable("Learning rate"), 1e-6, 1.0)
    weight_decay: float = setting(0.2, translatable("Weight decay"), 0.0, 1.0)
