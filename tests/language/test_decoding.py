from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.language.parser.decoding import best_heads
from core.language.parser.scoring import dependency_f1
from core.language.sentence import Tree


def best_by_enumeration(scores, count):
    trees = [
        heads
        for heads in product(*(range(index + 1, count) for index in range(count - 1)))
        if not any(i < j < heads[i] < heads[j] for i in range(count - 1) for j in range(count - 1))
    ]
    return [*max(trees, key=lambda heads: sum(scores[i, head] for i, head in enumerate(heads))), -1]


@given(st.lists(st.integers(1, 7), min_size=1, max_size=4), st.integers(0, 10_000))
def test_the_decoder_finds_the_best_of_all_trees(counts, seed):
    size = max(counts)
    scores = np.random.default_rng(seed).normal(size=(len(counts), size, size)).astype(np.float32)
    for table, count in zip(scores, counts, strict=True):
        table[:, count:] = -1e4
    for table, count, heads in zip(scores, counts, best_heads(scores, np.array(counts)), strict=True):
        assert heads[:count].tolist() == best_by_enumeration(table, count)


def test_an_arc_counts_only_when_both_spans_are_right():
    expected = Tree((2, 4, 6, 8), (3, 2, 3, -1))
    merged = Tree((2, 6, 8), (2, 2, -1))
    assert dependency_f1([expected], [expected]) == 100
    # One right of two found and three expected.
    assert dependency_f1([merged], [expected]) == 40
