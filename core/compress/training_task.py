"""What a training run is given, and what comes of it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import Protocol

from core.compress.base import Example
from core.compress.settings import Settings
from core.evaluate.cases import Case


class Examples(Protocol):
    """Training data that can be read again and again, and need not fit in memory."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Example]: ...

    def shuffled(self, epoch: int) -> Iterator[Example]:
        """The same order whenever `epoch` is the same."""


@dataclass(frozen=True)
class ExampleList:
    """Examples in memory. Neighbours that share a sentence are shuffled as one."""

    examples: Sequence[Example]
    seed: int = 0

    def __len__(self) -> int:
        return len(self.examples)

    def __iter__(self) -> Iterator[Example]:
        return iter(self.examples)

    def shuffled(self, epoch: int) -> Iterator[Example]:
        groups = [list(group) for _, group in groupby(self.examples, lambda example: example.sentence.text)]
        random.Random(f"{self.seed}/{epoch}").shuffle(groups)
        return chain.from_iterable(groups)


@dataclass(frozen=True)
class Training:
    system: str
    settings: Settings
    examples: Examples
    # Without any, the last weights are kept rather than the best.
    dev: Sequence[Case]
    folder: Path
    start_from: Path | None = None


@dataclass(frozen=True)
class Outcome:
    """Scores are dev ROUGE-2 from 0 to 100, or None without a dev set."""

    score: float | None
    # Only when starting from a model. If no check beats it, the starting weights are the result.
    score_before: float | None = None
    best_step: int = 0
    steps: int = 0
    stopped_early: bool = False
