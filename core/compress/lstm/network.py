"""The encoder-decoder. `lstm`, `leninit` and `lenemb` differ only in how the decoder hears of the limit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.compress.settings import LstmSettings
from core.language.sentence import Sentence

KEEP, DELETE = 0, 1
UNKNOWN = 0
# Longer lengths share the last embedding.
LONGEST_LENGTH = 300
EMBEDDING_SCALE = 0.3
CELL_PER_CHARACTER_SCALE = 0.03
LONGEST_MEMORY = 100


class LengthControl(StrEnum):
    NONE = "lstm"
    INITIAL_CELL = "leninit"
    EMBEDDING = "lenemb"


def frequent_words(sentences: Iterable[Sentence], least_count: int) -> list[str]:
    counts = Counter(word.surface for sentence in sentences for word in sentence.words)
    return sorted(word for word, count in counts.items() if count >= least_count)


class EncoderDecoder(nn.Module):
    """Each layer is a module of its own, so that its last state can be had without packing, which is slow."""

    def __init__(self, control: LengthControl, words: Sequence[str], settings: LstmSettings) -> None:
        super().__init__()
        self.control, self.words, self.settings = control, words, settings
        self.number_of = {word: number for number, word in enumerate(words, UNKNOWN + 1)}
        self.word_embedding = _embedding(len(words) + 1, settings.embedding)
        inputs = settings.embedding + 2
        if control is LengthControl.INITIAL_CELL:
            self.cell_per_character = nn.Parameter(torch.zeros(settings.layers, settings.hidden))
            nn.init.uniform_(self.cell_per_character, -CELL_PER_CHARACTER_SCALE, CELL_PER_CHARACTER_SCALE)
        if control is LengthControl.EMBEDDING:
            self.length_embedding = _embedding(LONGEST_LENGTH + 1, settings.length_embedding)
            inputs += settings.length_embedding
        self.encoder = _layers(settings.embedding, settings)
        self.decoder = _layers(inputs, settings)
        for layer in self.decoder:
            _lengthen_memory(layer)
        self.output = nn.Linear(settings.hidden, 2)

    @property
    def device(self) -> torch.device:
        return self.output.weight.device

    def padded(self, rows: Sequence[Sequence[float]], dtype: torch.dtype = torch.long) -> Tensor:
        """[word, sentence]"""
        width = max(map(len, rows))
        table = torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], dtype=dtype)
        return table.T.contiguous().to(self.device)

    def numbers_of(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """The words' numbers, and how many words each sentence has."""
        rows = [[self.number_of.get(word.surface, UNKNOWN) for word in each.words] for each in sentences]
        return self.padded(rows), torch.tensor([len(row) for row in rows], device=self.device)

    def encode(self, words: Tensor, counts: Tensor) -> list[Tensor]:
        """s_0 of each layer. The encoder reads backwards, so that it ends where the decoder starts."""
        backwards = (counts - 1 - torch.arange(len(words), device=self.device)[:, None]).clamp(min=0)
        vectors = self.word_embedding(words.gather(0, backwards))
        sentences, states = torch.arange(len(counts), device=self.device), []
        for layer in self.encoder:
            vectors = layer(self._dropout(vectors))[0]
            states.append(vectors[counts - 1, sentences])
        return states

    def first_cells(self, limits: Tensor) -> Tensor:
        """m_0 of each layer: zero, or for `leninit` tarlen * b_len."""
        if self.control is LengthControl.INITIAL_CELL:
            return limits[None, :, None] * self.cell_per_character[:, None]
        return torch.zeros(self.settings.layers, len(limits), self.settings.hidden, device=self.device)

    def forward(self, words: Tensor, counts: Tensor, labels: Tensor, lengths: Tensor) -> Tensor:
        """The logits of each label, given the true ones before it. The limit is the length that they keep."""
        kept = lengths * (labels == KEEP)
        limits = kept.sum(0)
        previous = functional.pad(functional.one_hot(labels[:-1], 2), (0, 0, 0, 0, 1, 0))
        inputs = [self._dropout(self.word_embedding(words)), previous]
        if self.control is LengthControl.EMBEDDING:
            inputs.append(self.length_embedding(length_number(limits - kept.cumsum(0) + kept)))
        vectors = torch.cat(inputs, -1)
        states, cells = self.encode(words, counts), self.first_cells(limits)
        for layer, state, cell in zip(self.decoder, states, cells, strict=True):
            vectors = self._dropout(layer(vectors, (state[None], cell[None].to(state.dtype)))[0])
        logits: Tensor = self.output(vectors)
        return logits

    def _dropout(self, vectors: Tensor) -> Tensor:
        if not (self.training and (rate := self.settings.dropout)):
            return vectors
        # torch's own dropout draws its mask more slowly on a CPU.
        return vectors * torch.rand_like(vectors).ge_(rate).div_(1 - rate)


def length_number(length_left: Tensor) -> Tensor:
    """Footnote 7: past the limit, the length left counts as 0."""
    return length_left.long().clamp(0, LONGEST_LENGTH)


def _embedding(count: int, size: int) -> nn.Embedding:
    embedding = nn.Embedding(count, size)
    nn.init.normal_(embedding.weight, std=EMBEDDING_SCALE)
    return embedding


@torch.no_grad()
def _lengthen_memory(layer: nn.Module) -> None:
    """Starts the gates so that cells last up to a sentence. With torch's own start they halve at each word,
    and `leninit` has forgotten its limit before it can learn to use it."""
    enter, forget, _, _ = layer.get_parameter("bias_ih_l0").chunk(4)
    enter.copy_(-forget.uniform_(1, LONGEST_MEMORY).log_())


def _layers(inputs: int, settings: LstmSettings) -> nn.ModuleList:
    sizes = [inputs, *[settings.hidden] * (settings.layers - 1)]
    return nn.ModuleList(nn.LSTM(size, settings.hidden) for size in sizes)
