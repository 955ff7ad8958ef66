"""A BiLSTM over words that finds the bunsetsu, and one over bunsetsu that scores their heads.

Tensors are [position, sentence, ...], padded at the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from core.language.parser.features import UNKNOWN, Features, Vocabulary
from core.language.sentence import Word

FARTHEST_DISTANCE = 12
MOST_UNITS = 512
MOST_LAYERS = 4
IMPOSSIBLE = -1e4
# Form, first character and last character: the features that a new word will not have.
_LEXICAL_FEATURES = 3


@dataclass(frozen=True)
class Sizes:
    embeddings: tuple[int, ...] = (72, 20, 28, 28, 8, 4)
    convolutions: int = 1
    word_units: int = 128
    word_layers: int = 1
    bunsetsu_units: int = 96
    bunsetsu_layers: int = 2
    arc_units: int = 128

    def __post_init__(self) -> None:
        """Sizes are read from model folders, which may be someone else's."""
        units = (*self.embeddings, self.word_units, self.bunsetsu_units, self.arc_units)
        layers = (self.convolutions, self.word_layers, self.bunsetsu_layers)
        if max(units) > MOST_UNITS or max(layers) > MOST_LAYERS:
            raise ValueError(f"too large: {self}")


class WordBatch(NamedTuple):
    sentences: Sequence[Sequence[Word]]
    features: Tensor
    lengths: Tensor

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Word]], features: Features) -> "WordBatch":
        lengths = np.array([len(words) for words in sentences])
        return cls(sentences, padded(features, lengths), torch.from_numpy(lengths))


def padded(rows: NDArray[np.generic], lengths: NDArray[np.int64]) -> Tensor:
    """Rows that lie end to end, as [position, sentence, ...] with zeros after each sentence."""
    table = np.zeros((lengths.max(), len(lengths), *rows.shape[1:]), dtype=rows.dtype)
    table.swapaxes(0, 1)[np.arange(lengths.max()) < lengths[:, None]] = rows
    return torch.from_numpy(table)


def batches_by_length(lengths: Sequence[float], words_per_batch: int) -> list[list[int]]:
    """Indices in groups of similar length, longest first, so that little of a batch is padding.

    Sizes are powers of two, since torch compiles a kernel for each new shape.
    """
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    batches: list[list[int]] = []
    start = 0
    while start < len(order):
        fitting = max(int(words_per_batch // max(lengths[order[start]], 1)), 1)
        batches.append(order[start : start + 2 ** (fitting.bit_length() - 1)])
        start += len(batches[-1])
    return batches


def has_fast_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


class SequenceDropout(nn.Module):
    """One mask for a whole sentence: it suits LSTMs, and drawing a mask per word is slow on a CPU."""

    def __init__(self) -> None:
        super().__init__()
        self.rate = 0.0

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[0]), self.rate)


class Convolution(nn.Module):
    """Mixes each word with its two neighbours, at a fifth of an LSTM layer's cost."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mix = nn.Linear(3 * width, width)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        inside = (torch.arange(len(states))[:, None] < lengths)[..., None].to(states.dtype)
        edged = nn.functional.pad(states * inside, (0, 0, 0, 0, 1, 1))
        mixed: Tensor = self.mix(torch.cat([edged[:-2], states, edged[2:]], -1))
        return states + mixed.relu()


class BiLstm(nn.Module):
    """Reverses each sentence within its length, since packed sequences miss torch's fast CPU kernel."""

    def __init__(self, inputs: int, units: int, layers: int) -> None:
        super().__init__()
        widths = [inputs] + [2 * units] * (layers - 1)
        self.rightward = nn.ModuleList(nn.LSTM(width, units) for width in widths)
        self.leftward = nn.ModuleList(nn.LSTM(width, units) for width in widths)
        self.dropout = SequenceDropout()

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        mirror = (lengths - 1 - torch.arange(len(states))[:, None]) % len(states)
        for layer, (rightward, leftward) in enumerate(zip(self.rightward, self.leftward, strict=True)):
            inputs = self.dropout(states)
            both = [rightward(inputs)[0], at_positions(leftward(at_positions(inputs, mirror))[0], mirror)]
            states = states + torch.cat(both, -1) if layer else torch.cat(both, -1)
        dropped: Tensor = self.dropout(states)
        return dropped


def at_positions(states: Tensor, positions: Tensor) -> Tensor:
    """`states[positions[i, s], s]` for every i and sentence s."""
    sentences = states.shape[1]
    rows = (positions * sentences + torch.arange(sentences)).flatten()
    return states.flatten(0, 1).index_select(0, rows).unflatten(0, positions.shape)  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, sizes: Sizes, extra_inputs: int = 0) -> None:
        super().__init__()
        self.vocabulary, self.sizes = vocabulary, sizes
        self.unknown_rate = 0.0
        self.embeddings = nn.ModuleList(map(nn.Embedding, vocabulary.sizes, sizes.embeddings))
        for table in self.embeddings.parameters():
            table.data.mul_(0.3)
        inputs = sum(sizes.embeddings) + extra_inputs
        self.convolutions = nn.ModuleList(Convolution(inputs) for _ in range(sizes.convolutions))
        self.word_lstm = BiLstm(inputs, sizes.word_units, sizes.word_layers)
        self.boundary = nn.Linear(2 * sizes.word_units, 1)
        width = 2 * sizes.bunsetsu_units
        self.bunsetsu_input = nn.Sequential(nn.Linear(4 * sizes.word_units, width), nn.LayerNorm(width))
        self.bunsetsu_lstm = BiLstm(width, sizes.bunsetsu_units, sizes.bunsetsu_layers)
        self.as_dependent = nn.Sequential(
            nn.Linear(2 * width, sizes.arc_units),
            nn.LeakyReLU(0.1),
            nn.Linear(sizes.arc_units, sizes.arc_units + FARTHEST_DISTANCE + 1),
        )
        self.as_head = nn.Sequential(nn.Linear(2 * width, sizes.arc_units), nn.LeakyReLU(0.1))

    def set_dropout(self, rate: float) -> None:
        self.unknown_rate = rate / 2
        for module in self.modules():
            if isinstance(module, SequenceDropout):
                module.rate = rate

    def embed(self, batch: WordBatch) -> Tensor:
        features = batch.features
        if self.training:
            hidden = torch.rand(features.shape) < self.unknown_rate
            hidden[..., _LEXICAL_FEATURES:] = False
            features = features.masked_fill(hidden, UNKNOWN)
        return torch.cat([table(features[..., i]) for i, table in enumerate(self.embeddings)], -1)

    def read_words(self, batch: WordBatch) -> tuple[Tensor, Tensor]:
        """Each word's state, and the logit that a bunsetsu ends with it."""
        states = self.embed(batch)
        for convolution in self.convolutions:
            states = convolution(states, batch.lengths)
        states = self.word_lstm(states, batch.lengths)
        return states, self.boundary(states).squeeze(-1).float()

    def score_heads(self, word_states: Tensor, last_words: Tensor, counts: Tensor) -> Tensor:
        """Log probabilities as [sentence, dependent, head], given each bunsetsu's last word."""
        first_words = torch.cat([torch.zeros_like(last_words[:1]), last_words[:-1] + 1])
        first_words = first_words.clamp(max=len(word_states) - 1)
        edges = [at_positions(word_states, first_words), at_positions(word_states, last_words)]
        inputs = self.bunsetsu_input(torch.cat(edges, -1))
        states = torch.cat([inputs, self.bunsetsu_lstm(inputs, counts)], -1).transpose(0, 1).contiguous()
        queries, by_distance = self.as_dependent(states).float().tensor_split([self.sizes.arc_units], -1)
        scores = (queries @ self.as_head(states).float().transpose(1, 2)).float()
        positions = torch.arange(len(last_words))
        distances = positions - positions[:, None]
        scores = scores + by_distance.gather(2, distances.clamp(0, FARTHEST_DISTANCE).expand_as(scores))
        impossible = (distances <= 0) | (positions >= counts[:, None, None])
        log_probabilities: Tensor = scores.masked_fill(impossible, IMPOSSIBLE).log_softmax(-1)
        return log_probabilities
