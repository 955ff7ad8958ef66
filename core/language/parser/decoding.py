"""The best head-final, non-crossing tree under the network's arc scores."""

import numpy as np
from numpy.typing import NDArray

from core.language.sentence import ROOT


def best_heads(scores: NDArray[np.float32], counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Heads as [sentence, bunsetsu], padded with ROOT, from scores as [sentence, dependent, head].

    Most sentences' individually best heads already form a tree, and need no search.
    """
    positions = np.arange(scores.shape[1])
    rightward = np.where(positions > positions[:, None], scores, -np.inf)
    heads = np.where(positions < counts[:, None] - 1, rightward.argmax(-1), ROOT)
    outer, inner = heads[:, :, None], heads[:, None, :]
    crossing = ((positions[:, None] < positions) & (positions < outer) & (outer < inner)).any((1, 2))
    if len(tangled := np.flatnonzero(crossing)):
        size = counts[tangled].max()
        for sentence, splits in zip(tangled, _best_splits(scores[tangled, :size, :size]), strict=True):
            _follow_splits(splits, int(counts[sentence]), heads[sentence])
    return heads


def _best_splits(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """CKY. A span's root is its last bunsetsu; [sentence, start, width] is where its leftmost child lies."""
    size = scores.shape[1]
    by_start = np.zeros_like(scores)  # [start, width]
    by_end = np.zeros_like(scores)  # [end, width], plus the arc into the end from just before the span
    splits = np.zeros(scores.shape, dtype=np.int64)
    for width in range(1, size):
        by_end[:, width:, width - 1] += scores.diagonal(width, 1, 2)
        totals = by_start[:, :-width, :width] + by_end[:, width:, width - 1 :: -1]
        splits[:, :-width, width] = totals.argmax(-1)
        by_start[:, :-width, width] = by_end[:, width:, width] = totals.max(-1)
    return splits


def _follow_splits(splits: NDArray[np.int64], count: int, heads: NDArray[np.int64]) -> None:
    spans = [(0, count - 1)]
    while spans:
        start, end = spans.pop()
        if start < end:
            child = start + splits.item(start, end - start)
            heads[child] = end
            spans += (start, child), (child + 1, end)
