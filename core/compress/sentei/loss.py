"""What the scorer is trained to do."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from core.compress.base import Example
from core.compress.sentei.scorer import Scorer


def loss_of(scorer: Scorer, examples: Sequence[Example]) -> Tensor:
    """Cross-entropy, per word, of what is kept and of each kept word's neighbours."""
    limits = [max(len(example.sentence.text_of(example.kept)), 1) for example in examples]
    prediction = scorer([example.sentence for example in examples], limits)
    device = prediction.keep.device
    counts = torch.tensor([len(example.sentence.words) for example in examples], device=device)
    weights = torch.tensor([example.weight for example in examples], device=device)
    number, left, right = torch.tensor(_neighbours(examples), device=device).T

    kept = torch.zeros(prediction.following.shape[:2], device=device)
    kept[number, left] = 1
    is_word = torch.arange(prediction.keep.shape[1], device=device) < counts[:, None]
    keeping = functional.binary_cross_entropy_with_logits(prediction.keep, kept[:, 1:], reduction="none")
    pairing = -(prediction.following[number, left, right] + prediction.preceding[number, left, right]) / 2
    total: Tensor = (keeping * is_word).sum(1) @ weights + pairing @ weights[number]
    return total / (counts * weights).sum()


def _neighbours(examples: Sequence[Example]) -> list[tuple[int, int, int]]:
    """Each pair of kept neighbours: its example, and its row and column in a table of pairs."""
    pairs = []
    for number, example in enumerate(examples):
        words = sorted(example.kept)
        for left, right in zip([-1, *words], [*words, len(example.sentence.words)], strict=True):
            pairs.append((number, left + 1, right))
    return pairs
