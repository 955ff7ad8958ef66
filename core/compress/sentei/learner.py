"""How `sentei` is trained."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from core.compress.base import Example
from core.compress.learner import Learner
from core.compress.sentei.compressor import Sentei
from core.compress.sentei.features import Vocabulary
from core.compress.sentei.loss import loss_of
from core.compress.sentei.scorer import Scorer, Sizes
from core.compress.sentei.settings import SenteiSettings

WARM_UP = 0.08


class SenteiLearner(Learner):
    network: Scorer
    settings: SenteiSettings
    largest_gradient_norm = 1.0

    def __init__(self, network: Scorer, settings: SenteiSettings) -> None:
        self.network, self.settings = network, settings

    @classmethod
    def begin(
        cls, system: str, settings: SenteiSettings, examples: Iterable[Example], start_from: Path | None
    ) -> Self:
        if start_from:
            return cls(Sentei.load(start_from).scorer, settings)
        return cls(Scorer(Vocabulary.of(example.sentence for example in examples), Sizes()), settings)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        return loss_of(self.network, batch)

    def compressor(self) -> Sentei:
        return Sentei(self.network)

    def save(self, folder: Path) -> None:
        self.compressor().save(folder)

    def optimizer(self) -> torch.optim.Optimizer:
        settings = self.settings
        return torch.optim.AdamW(
            self.network.parameters(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
        )

    def rate_factor(self, share_done: float) -> float:
        return min(share_done / WARM_UP, (1 - share_done) / (1 - WARM_UP))
