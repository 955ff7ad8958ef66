"""What a neural compressor gives the training loop."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from core.compress.base import Compressor, Example
from core.compress.settings import TrainingSettings

# Sorting this many examples at a time by length leaves little padding, in bounded memory.
EXAMPLES_SORTED_TOGETHER = 10_000
# With padding. A batch of long sentences goes through in parts, which bounds memory.
WORDS_AT_ONCE = 4000
TIMES_AS_MANY_ON_A_GPU = 10


class Learner(ABC):
    network: nn.Module
    settings: TrainingSettings
    largest_gradient_norm: float | None = None

    @classmethod
    @abstractmethod
    def begin(cls, system: str, settings: Any, examples: Iterable[Example], start_from: Path | None) -> Self:
        """With the vocabulary, sizes and weights of the model in `start_from`, or new from `examples`."""

    @abstractmethod
    def loss(self, batch: Sequence[Example]) -> Tensor:
        """The weighted mean per word. May draw on torch's random numbers only, so as to resume exactly."""

    @abstractmethod
    def compressor(self) -> Compressor:
        """Uses the current weights, on whichever device they are."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def add_gradients(self, batch: Sequence[Example]) -> float:
        """Returns the loss."""
        total, whole = 0.0, _weighted_words(batch)
        on_cpu = next(self.network.parameters()).is_cpu
        for part in _parts_of(batch, WORDS_AT_ONCE * (1 if on_cpu else TIMES_AS_MANY_ON_A_GPU)):
            loss = self.loss(part) * (_weighted_words(part) / whole)
            torch.autograd.backward(loss)
            total += loss.item()
        return total

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.network.parameters(), self.settings.learning_rate, fused=True)

    def rate_factor(self, share_done: float) -> float:
        """Scales the learning rate. `share_done` is that of all epochs, at the middle of the batch."""
        return 1.0

    def batches(self, examples: Iterable[Example], shuffler: random.Random) -> Iterator[list[Example]]:
        """Sentences of similar length. Examples that come together and share a sentence stay neighbours."""
        remaining, size = iter(examples), self.settings.batch_size
        while pool := list(islice(remaining, size * max(EXAMPLES_SORTED_TOGETHER // size, 1))):
            pool.sort(key=lambda example: len(example.sentence.words))
            batches = [pool[start : start + size] for start in range(0, len(pool), size)]
            shuffler.shuffle(batches)
            yield from batches


def _parts_of(batch: Sequence[Example], most_words: int) -> Iterator[Sequence[Example]]:
    """`batch` has its longest sentences last."""
    while batch:
        size = max(most_words // max(len(batch[-1].sentence.words), 1), 1)
        yield batch[-size:]
        batch = batch[:-size]


def _weighted_words(examples: Sequence[Example]) -> float:
    return sum(example.weight * len(example.sentence.words) for example in examples)
