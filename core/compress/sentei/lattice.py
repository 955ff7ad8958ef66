"""A sentence's compressions as paths through its units, the runs of words that are kept or dropped together.

Rules about neighbours are edges that exist or not. Each other rule removes the edges that must break it,
and the search deals with what is left of it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.language.grammar.rules import Grammar, Mask

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Lattice:
    """Node 0 is the start and the last node the end; node n between them is unit n - 1."""

    grammar: Grammar
    # Unit n is `words[bounds[n]:bounds[n + 1]]`, and `masks[n]`.
    bounds: Indices
    masks: list[Mask]
    # By pair of nodes: whether the second can be the next one kept after the first.
    edges: NDArray[np.bool_]
    word_count: int

    def nodes_of(self, words: Mask) -> list[int]:
        return [unit + 1 for unit, mask in enumerate(self.masks) if mask & words]


def lattice_of(grammar: Grammar, word_count: int) -> Lattice:
    """Over the first `word_count` words, which must leave out the closing marks."""
    untied = (word for word in range(word_count - 1) if word not in grammar.ties)
    firsts = [0, *(word + 1 for word in untied if not _is_bound_to_next(grammar, word))]
    stops = [*firsts[1:], word_count]
    masks = [(1 << stop) - (1 << first) for first, stop in zip(firsts, stops, strict=True)]
    unit_of = [unit for unit, first in enumerate(firsts) for _ in range(first, stops[unit])]

    # As masks over words, with bit `word_count` for the end of the sentence, or for its start.
    edge = 1 << word_count
    following, preceding = [], []
    for first, stop in zip(firsts, stops, strict=True):
        after, before = grammar.after.get(stop - 1), grammar.before.get(first)
        may_end = edge if grammar.endings >> stop - 1 & 1 else 0
        following.append((after.any_of if after else -1) & edge - 1 | may_end)
        preceding.append(before.any_of & edge - 1 if before else 2 * edge - 1)
    for when, any_of, _, unless_last in grammar.needs:
        unit = unit_of[when.bit_length() - 1]
        words = masks[unit]
        if when & ~words or any_of & words:
            continue
        if not any_of & words - 1:
            following[unit] &= (1 << any_of.bit_length()) - 1 | (edge if unless_last else 0)
        elif any_of < words and not unless_last:
            preceding[unit] &= edge - (any_of & -any_of)

    bounds = np.array([*firsts, word_count])
    forward, backward = _bits(following, word_count + 1), _bits(preceding, word_count + 1)
    edges = np.zeros((len(firsts) + 2,) * 2, dtype=bool)
    edges[0, 1:-1] = backward[:, -1]
    edges[1:-1, -1] = forward[:, -1]
    edges[1:-1, 1:-1] = forward[:, bounds[:-1]] & backward[:, bounds[1:] - 1].T
    return Lattice(grammar, bounds, masks, edges, word_count)


def _is_bound_to_next(grammar: Grammar, word: int) -> bool:
    after, before = grammar.after.get(word), grammar.before.get(word + 1)
    if not after or not before or grammar.endings >> word & 1:
        return False
    return after.any_of == 2 << word and before.any_of == 1 << word


def _bits(masks: list[Mask], count: int) -> NDArray[np.bool_]:
    size = count // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(size, "little") for mask in masks]), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), axis=1, count=count, bitorder="little").view(bool)
