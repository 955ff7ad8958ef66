"""What the scorer is trained to do."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from core.compress.base import Example
from core.compress.sentei.features import Features, features_of
from core.compress.sentei.scorer import Scorer

NO_TARGET = -100


def loss_of(scorer: Scorer, examples: Sequence[Example]) -> Tensor:
    """Cross-entropy of each keep and of each next kept word, per word. A sentence is encoded only once."""
    device = scorer.gaps.device
    sentences = {id(example.sentence): example.sentence for example in examples}
    row_of = {key: row for row, key in enumerate(sentences)}
    features = Features(
        *(each.to(device) for each in features_of(list(sentences.values()), scorer.vocabulary))
    )
    rows = torch.tensor([row_of[id(example.sentence)] for example in examples], device=device)
    kept, following, limits = (
        torch.from_numpy(a).to(device) for a in _targets(examples, features.symbols.shape[1])
    )
    counts = features.word_counts[rows]
    prediction = scorer.predict(scorer.encode(features)[rows], features.lengths[rows], counts, limits)

    is_word = torch.arange(kept.shape[1], device=device) < counts[:, None]
    keeping = functional.binary_cross_entropy_with_logits(prediction.keep, kept, reduction="none") * is_word
    next_word = functional.nll_loss(prediction.following.flatten(0, 1), following.flatten(), reduction="none")
    weights = torch.tensor([example.weight for example in examples], device=device)
    return (keeping.sum(1) + next_word.view_as(following).sum(1)) @ weights / (counts.float() @ weights)


def _targets(examples: Sequence[Example], width: int) -> tuple[np.ndarray, ...]:
    kept = np.zeros((len(examples), width), np.float32)
    following = np.full((len(examples), width + 1), NO_TARGET)
    limits = np.zeros(len(examples), np.float32)
    for row, example in enumerate(examples):
        words = sorted(example.kept)
        kept[row, words] = 1
        following[row, [0, *(word + 1 for word in words)]] = [*words, len(example.sentence.words)]
        limits[row] = max(len(example.sentence.text_of(words)), 1)
    return kept, following, limits
