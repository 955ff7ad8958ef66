"""The network: for a sentence and a limit, how likely each word is to be kept, and next to which others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.compress.sentei.features import (
    CHARACTER_BUCKETS,
    SHAPE_SIZES,
    UNKNOWN,
    Features,
    Vocabulary,
    features_of,
)
from core.language.parser.network import IMPOSSIBLE, BiLstm, SequenceDropout, at_positions
from core.language.sentence import Sentence

WIDEST_GAP = 8
LIMIT_FEATURES = 12


@dataclass(frozen=True)
class Sizes:
    embedding: int = 96
    hidden: int = 96
    dropout: float = 0.3
    word_dropout: float = 0.3


class Prediction(NamedTuple):
    """In a table of pairs, row 0 is the start and row n + 1 word n; the column past the words is the end."""

    # By word: the logit of keeping it.
    keep: Tensor
    # log P(the column is the next one kept | the row is kept)
    following: Tensor
    # log P(the row is the last one kept before it | the column is kept)
    preceding: Tensor


class Scorer(nn.Module):
    def __init__(self, vocabulary: Vocabulary, sizes: Sizes) -> None:
        super().__init__()
        self.vocabulary, self.sizes = vocabulary, sizes
        tables = [len(vocabulary.words) + 1, len(vocabulary.tags) + 1, *[CHARACTER_BUCKETS] * 2, *SHAPE_SIZES]
        self.register_buffer("offsets", torch.tensor([0, *tables[:-1]]).cumsum(0), persistent=False)
        hidden, width = sizes.hidden, 2 * sizes.hidden
        self.symbols = nn.EmbeddingBag(sum(tables), sizes.embedding, mode="sum")
        nn.init.normal_(self.symbols.weight, std=0.05)
        self.over_words = BiLstm(sizes.embedding, hidden, 1)
        self.to_bunsetsu = nn.Linear(2 * width, width)
        self.along_tree = nn.Linear(3 * width, width)
        self.over_bunsetsu = BiLstm(width, hidden, 1)
        self.from_bunsetsu = nn.Linear(2 * width, width)
        self.from_limit = nn.Sequential(nn.Linear(LIMIT_FEATURES, 32), nn.ReLU(), nn.Linear(32, width))
        self.under_limit = BiLstm(width, hidden // 2, 1)
        self.outputs = nn.Linear(width + hidden, 3 + 2 * hidden)
        self.edges = nn.Parameter(torch.zeros(2, 2, 1, hidden // 2))
        self.gaps = nn.Parameter(torch.zeros(2, 1, WIDEST_GAP + 1))
        for module in self.modules():
            if isinstance(module, SequenceDropout):
                module.rate = sizes.dropout

    def forward(self, sentences: Sequence[Sentence], limits: Sequence[float]) -> Prediction:
        """A sentence that stands several times, with different limits, is read only once."""
        distinct = {id(sentence): sentence for sentence in sentences}
        row_of = {key: row for row, key in enumerate(distinct)}
        device = self.gaps.device
        rows = torch.tensor([row_of[id(sentence)] for sentence in sentences], device=device)
        features = features_of(list(distinct.values()), self.vocabulary, device)
        counts = features.word_counts[rows]
        by_limit = self.from_limit(_beside_limit(features.lengths[rows], torch.tensor(limits, device=device)))
        words = (self._encode(features).index_select(1, rows) + by_limit.transpose(0, 1)).relu()
        outputs = self.outputs(torch.cat([words, self.under_limit(words, counts)], -1))
        with torch.autocast(device.type, enabled=False):
            return self._prediction(outputs.transpose(0, 1).float(), counts)

    def embed(self, features: Features) -> Tensor:
        """By position, then sentence."""
        symbols = features.symbols.transpose(0, 1).contiguous()
        if self.training:
            forgotten = torch.rand(symbols.shape[:2], device=symbols.device) < self.sizes.word_dropout
            symbols[..., 0].masked_fill_(forgotten, UNKNOWN)
        summed: Tensor = self.symbols((symbols + self.get_buffer("offsets")).flatten(0, 1))
        return summed.view(*symbols.shape[:2], -1)

    def _encode(self, features: Features) -> Tensor:
        words: Tensor = self.over_words(self.embed(features), features.word_counts)
        first, last, head = features.bunsetsu.permute(2, 1, 0)
        own = self.to_bunsetsu(torch.cat([at_positions(words, first), at_positions(words, last)], -1)).relu()
        heads = at_positions(own, head)
        own = own + self.along_tree(torch.cat([own, heads, at_positions(heads, head)], -1)).relu()
        in_context = self.over_bunsetsu(own, features.bunsetsu_counts)
        bunsetsu = self.from_bunsetsu(torch.cat([in_context, at_positions(in_context, head)], -1))
        return words + at_positions(bunsetsu, features.bunsetsu_of_word.T)

    def _prediction(self, outputs: Tensor, counts: Tensor) -> Prediction:
        """A pair starts from the chance of keeping both words and none between, and is then corrected."""
        keep = outputs[..., 0]
        as_right, as_left = outputs[..., 1], outputs[..., 2]
        left, right = outputs[..., 3:].unflatten(-1, (2, 2, -1)).permute(2, 3, 0, 1, 4)
        position = torch.arange(keep.shape[1] + 1, device=keep.device)
        is_end, is_past_end = position == counts[:, None], position > counts[:, None]
        left = torch.cat([self.edges[0, :, None].expand(-1, len(keep), 1, -1), left], 2)
        right = torch.where(is_end[..., None], self.edges[1, :, None], functional.pad(right, (0, 0, 0, 1)))
        gap = position - position[:, None]
        pairs = left @ right.mT + self.gaps[..., gap.clamp(0, WIDEST_GAP)].masked_fill(gap < 0, IMPOSSIBLE)
        all_dropped = functional.pad(functional.logsigmoid(-keep).cumsum(1), (1, 0)) / 2
        is_kept = functional.logsigmoid(keep) / 2
        arrival = functional.pad(is_kept + as_right, (0, 1)).masked_fill(is_end, 0) + all_dropped
        departure = functional.pad(is_kept + as_left, (1, 0)) - all_dropped
        return Prediction(
            keep,
            (pairs[0] + arrival.masked_fill(is_past_end, IMPOSSIBLE)[:, None]).log_softmax(2),
            (pairs[1] + departure[..., None]).log_softmax(1),
        )


def _beside_limit(lengths: Tensor, limits: Tensor) -> Tensor:
    limit = limits.float()[:, None, None].expand(-1, lengths.shape[1], 1)
    whole = lengths[..., :3].sum(-1, keepdim=True).clamp(min=1)
    ratio = (limit / whole).clamp(max=1)
    return torch.cat([(lengths / limit).clamp(max=3), lengths / whole, 4 * ratio - 2, limit.log() - 3.5], -1)
