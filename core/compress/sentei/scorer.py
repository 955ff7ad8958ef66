"""The network: for a sentence and a limit, how likely each word is to be kept, and which word comes next."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.compress.sentei.features import CHARACTER_BUCKETS, SHAPE_SIZES, UNKNOWN, Features, Vocabulary

IMPOSSIBLE = -1e4
WIDEST_GAP = 8


@dataclass(frozen=True)
class Sizes:
    embedding: int = 96
    hidden: int = 96
    dropout: float = 0.3
    word_dropout: float = 0.15


class Prediction(NamedTuple):
    # By word: the logit of keeping it.
    keep: Tensor
    # log P(next kept word | this one is kept). Row 0 is the start and row n + 1 word n; the column after a
    # sentence's last word is its end.
    following: Tensor


class TwoWayLstm(nn.Module):
    """A bidirectional LSTM that padding cannot affect, without the slow path of packed sequences."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, hidden, batch_first=True)
        self.leftward = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, vectors: Tensor, counts: Tensor) -> Tensor:
        mirror = (counts[:, None] - 1 - torch.arange(vectors.shape[1], device=counts.device)).clamp(min=0)
        leftward = _pick(self.leftward(_pick(vectors, mirror))[0], mirror)
        return torch.cat([self.rightward(vectors)[0], leftward], -1)


class Scorer(nn.Module):
    """`encode` reads a sentence once; `predict` is cheap, and runs once per limit."""

    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        self.vocabulary, self.sizes = vocabulary, sizes
        tables = [len(vocabulary.words) + 1, len(vocabulary.tags) + 1, *[CHARACTER_BUCKETS] * 2, *SHAPE_SIZES]
        self.register_buffer("offsets", torch.tensor([0, *tables[:-1]]).cumsum(0), persistent=False)
        hidden, width = sizes.hidden, 2 * sizes.hidden
        self.symbols = nn.EmbeddingBag(sum(tables), sizes.embedding, mode="sum")
        nn.init.normal_(self.symbols.weight, std=0.1)
        self.over_words = TwoWayLstm(sizes.embedding, hidden)
        self.to_bunsetsu = nn.Linear(2 * width, width)
        self.along_tree = nn.Linear(3 * width, width)
        self.over_bunsetsu = TwoWayLstm(width, hidden)
        self.from_bunsetsu = nn.Linear(2 * width, width)
        self.from_limit = nn.Sequential(nn.Linear(12, 32), nn.ReLU(), nn.Linear(32, width))
        self.under_limit = TwoWayLstm(width, hidden // 2)
        self.outputs = nn.Linear(width + hidden, 1 + hidden)
        self.ends = nn.Parameter(torch.zeros(2, hidden // 2))
        self.gaps = nn.Parameter(torch.zeros(WIDEST_GAP + 1))
        self.dropout = nn.Dropout(sizes.dropout)

    def encode(self, features: Features) -> Tensor:
        symbols = features.symbols
        if self.training:
            forgotten = torch.rand(symbols.shape[:2], device=symbols.device) < self.sizes.word_dropout
            symbols = torch.cat(
                [symbols[..., :1].masked_fill(forgotten[..., None], UNKNOWN), symbols[..., 1:]], -1
            )
        embedded = self.symbols((symbols + self.get_buffer("offsets")).flatten(0, 1)).unflatten(
            0, symbols.shape[:2]
        )
        words = self.over_words(self.dropout(embedded), features.word_counts)
        first, last, head = features.bunsetsu.unbind(-1)
        own = self.to_bunsetsu(self.dropout(torch.cat([_pick(words, first), _pick(words, last)], -1))).relu()
        heads = _pick(own, head)
        own = own + self.along_tree(torch.cat([own, heads, _pick(heads, head)], -1)).relu()
        in_context = self.over_bunsetsu(self.dropout(own), features.bunsetsu_counts)
        bunsetsu = self.from_bunsetsu(self.dropout(torch.cat([in_context, _pick(in_context, head)], -1)))
        return words + _pick(bunsetsu, features.bunsetsu_of_word)

    def predict(self, encoded: Tensor, lengths: Tensor, counts: Tensor, limits: Tensor) -> Prediction:
        words = self.dropout((encoded + self.from_limit(_beside_limit(lengths, limits))).relu())
        outputs = self.outputs(torch.cat([words, self.under_limit(words, counts)], -1)).float()
        keep, asking, answering = outputs.split([1, *[self.sizes.hidden // 2] * 2], -1)
        return Prediction(keep[..., 0], self._following(keep[..., 0], asking, answering, counts))

    def _following(self, keep: Tensor, asking: Tensor, answering: Tensor, counts: Tensor) -> Tensor:
        """Starts from the chance of keeping that word and none between, and corrects it for the pair."""
        position = torch.arange(keep.shape[1] + 1, device=keep.device)
        is_end = (position == counts[:, None])[..., None]
        asking = torch.cat([self.ends[0].expand(len(keep), 1, -1), asking], 1)
        answering = torch.where(is_end, self.ends[1], functional.pad(answering, (0, 0, 0, 1)))
        all_dropped = functional.pad(functional.logsigmoid(-keep).cumsum(1), (1, 0))
        is_kept = functional.pad(functional.logsigmoid(keep), (0, 1)).masked_fill(is_end[..., 0], 0)
        arrival = (0.5 * (all_dropped + is_kept)).masked_fill(position > counts[:, None], IMPOSSIBLE)
        gap = position - position[:, None]
        by_gap = self.gaps[gap.clamp(0, WIDEST_GAP)].masked_fill(gap < 0, IMPOSSIBLE)
        return (asking @ answering.mT + arrival[:, None] + by_gap).log_softmax(-1)


def _beside_limit(lengths: Tensor, limits: Tensor) -> Tensor:
    limit = limits[:, None, None].expand(-1, lengths.shape[1], 1)
    whole = lengths[..., :3].sum(-1, keepdim=True).clamp(min=1)
    ratio = (limit / whole).clamp(max=1)
    return torch.cat([(lengths / limit).clamp(max=3), lengths / whole, 4 * ratio - 2, limit.log() - 3.5], -1)


def _pick(vectors: Tensor, positions: Tensor) -> Tensor:
    rows = torch.arange(len(vectors), device=vectors.device)[:, None] * vectors.shape[1]
    return vectors.flatten(0, 1).index_select(0, (positions + rows).flatten()).unflatten(0, positions.shape)
