"""The `sentei` system."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Self

import torch

from core.compress.base import Compression, Compressor, Limit, Request
from core.compress.model_files import reading_model, write_description
from core.compress.sentei.decoder import Chances, Decoder, Objective
from core.compress.sentei.features import Vocabulary
from core.compress.sentei.scorer import Scorer, Sizes
from core.compress.weights import load_weights, save_weights
from core.language.parser.network import batches_by_length, has_fast_bfloat16
from resources import SHIPPED_MODELS

NAME = "sentei"
WORDS_PER_BATCH = 2048
MOST_LIMITS = 150


class Sentei(Compressor):
    def __init__(self, scorer: Scorer, objective: Objective | None = None) -> None:
        self.scorer, self.objective = scorer, objective or Objective()

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        folder = folder or SHIPPED_MODELS / NAME
        with reading_model(folder) as described:
            vocabulary = Vocabulary(tuple(described["words"]), tuple(map(tuple, described["tags"])))
            return cls(load_weights(lambda: Scorer(vocabulary, Sizes(**described["sizes"])), folder))

    def save(self, folder: Path) -> None:
        save_weights(self.scorer, folder)
        write_description(
            folder, NAME, {"sizes": asdict(self.scorer.sizes), **asdict(self.scorer.vocabulary)}
        )

    def compress(self, requests: Sequence[Request]) -> list[Compression]:
        results = {number: next(ranked) for number, ranked in self._ranked(requests)}
        return [results[number] for number in range(len(requests))]

    def best(self, request: Request, count: int) -> list[Compression]:
        """Up to `count` that read differently, best first."""
        ((_, ranked),) = self._ranked([request])
        distinct: dict[str, Compression] = {}
        for compression in islice(ranked, 4 * count):
            distinct.setdefault(compression.text, compression)
            if len(distinct) == count:
                break
        return list(distinct.values())

    def every_length(self, request: Request) -> dict[int, Compression]:
        """By limit, what `compress` gives. The limits are stepped for a very long sentence."""
        half_width = request.limit.half_width
        longest = ceil(request.limit.measure(request.sentence.text))
        step = ceil(longest / MOST_LIMITS) ** 2 or 1
        limits = sorted({1, *range(longest, 0, -step)})
        requests = [replace(request, limit=Limit(length, half_width)) for length in limits]
        return dict(zip(limits, self.compress(requests), strict=True))

    def _ranked(self, requests: Sequence[Request]) -> Iterator[tuple[int, Iterator[Compression]]]:
        """Each request's number with its compressions. Requests for one sentence share the work on it."""
        for batch in batches_by_length(
            [len(request.sentence.words) for request in requests], WORDS_PER_BATCH
        ):
            for number in batch:
                if not requests[number].sentence.words:
                    yield number, iter([Compression("", ())])
            numbers = [number for number in batch if requests[number].sentence.words]
            chosen = [requests[number] for number in numbers]
            sentences = {id(request.sentence): request.sentence for request in chosen}
            decoders = {key: Decoder(sentence, self.objective) for key, sentence in sentences.items()}
            for number, request, chances in zip(numbers, chosen, self._chances(chosen), strict=True):
                yield number, decoders[id(request.sentence)].compressions(request, chances)

    @torch.inference_mode()
    def _chances(self, requests: Sequence[Request]) -> Iterator[Chances]:
        if not requests:
            return
        sentences = [request.sentence for request in requests]
        with torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16()):
            keep, following, preceding = self.scorer(sentences, list(map(_characters_allowed, requests)))
        tables = (table.cpu().numpy() for table in (keep.sigmoid(), following, preceding))
        for request, by_word, forward, backward in zip(requests, *tables, strict=True):
            size = len(request.sentence.words) + 1
            yield Chances(by_word[: size - 1], forward[:size, :size], backward[:size, :size])


def _characters_allowed(request: Request) -> float:
    text = request.sentence.text
    return max(len(text) * min(request.limit.length / request.limit.measure(text), 1.0), 1.0)
