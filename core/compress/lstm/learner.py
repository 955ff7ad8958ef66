"""Training the encoder-decoder: cross-entropy of each word's label, with Adam."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from core.compress.base import Example
from core.compress.learner import Learner
from core.compress.lstm.compressor import Lstm, fastest_precision, load_network, save_network
from core.compress.lstm.network import DELETE, KEEP, EncoderDecoder, LengthControl, frequent_words
from core.compress.settings import LstmSettings

SIZES = ("layers", "embedding", "hidden", "length_embedding", "least_count")


class LstmLearner(Learner):
    network: EncoderDecoder
    settings: LstmSettings

    def __init__(self, network: EncoderDecoder) -> None:
        self.network, self.settings = network, network.settings

    @classmethod
    def begin(
        cls, system: str, settings: LstmSettings, examples: Iterable[Example], start_from: Path | None
    ) -> Self:
        if start_from is None:
            words = frequent_words((example.sentence for example in examples), settings.least_count)
            return cls(EncoderDecoder(LengthControl(system), words, settings))
        network = load_network(start_from)
        network.settings = replace(settings, **{name: getattr(network.settings, name) for name in SIZES})
        return cls(network)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        network, device = self.network, self.network.device
        words, counts = network.numbers_of([example.sentence for example in batch])
        labels = network.padded([labels_of(example) for example in batch])
        lengths = network.padded(
            [[len(word.surface) for word in example.sentence.words] for example in batch], torch.float
        )
        with torch.autocast(device.type, torch.bfloat16, enabled=fastest_precision(device) is torch.bfloat16):
            logits = network(words, counts, labels, lengths)
        losses = functional.cross_entropy(logits.float().flatten(0, 1), labels.flatten(), reduction="none")
        weights = (lengths > 0) * lengths.new_tensor([example.weight for example in batch])
        return losses @ weights.flatten() / weights.sum()

    def compressor(self) -> Lstm:
        return Lstm(self.network, self.settings.dev_beam)

    def save(self, folder: Path) -> None:
        save_network(self.network, folder)


def labels_of(example: Example) -> list[int]:
    return [KEEP if index in example.kept else DELETE for index in range(len(example.sentence.words))]
