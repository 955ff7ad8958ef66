"""A trained encoder-decoder as a compressor, and on disk."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import torch

from core.compress.base import Compression, Compressor, Request
from core.compress.lstm.beam import BeamSearch
from core.compress.lstm.network import EncoderDecoder, LengthControl
from core.compress.model_files import reading_model, write_description
from core.compress.settings import LstmSettings
from core.compress.weights import load_weights, save_weights
from core.language.parser.network import has_fast_bfloat16

# Enough to keep the processor busy, and few enough for its cache.
HYPOTHESES_AT_ONCE = 320


class Lstm(Compressor):
    def __init__(self, network: EncoderDecoder, beam: int) -> None:
        self.network, self.beam = network, beam
        with torch.inference_mode():
            self._search = BeamSearch(network, beam, fastest_precision(network.device))

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = load_network(folder)
        return cls(network, network.settings.beam)

    @torch.inference_mode()
    def compress(self, requests: Sequence[Request]) -> list[Compression]:
        kept = [frozenset(range(len(request.sentence.words))) for request in requests]
        too_long = [
            i for i, each in enumerate(requests) if kept[i] and not each.limit.admits(each.sentence.text)
        ]
        too_long.sort(key=lambda index: -len(kept[index]))
        size = max(HYPOTHESES_AT_ONCE // max(self.beam, 4), 1)
        for start in range(0, len(too_long), size):
            batch = too_long[start : start + size]
            for index, words in zip(batch, self._search.search([requests[i] for i in batch]), strict=True):
                kept[index] = words
        return [
            Compression.of(request.sentence, words, fragment=bool(request.sentence.words and not words))
            for request, words in zip(requests, kept, strict=True)
        ]


def fastest_precision(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if device.type == "cpu" and has_fast_bfloat16() else torch.float


def save_network(network: EncoderDecoder, folder: Path) -> None:
    save_weights(network, folder)
    write_description(folder, network.control, {"settings": asdict(network.settings), "words": network.words})


def load_network(folder: Path) -> EncoderDecoder:
    with reading_model(folder) as description:
        control, settings = LengthControl(description["system"]), LstmSettings(**description["settings"])
        return load_weights(lambda: EncoderDecoder(control, description["words"], settings), folder)
