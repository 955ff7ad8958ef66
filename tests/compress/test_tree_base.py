import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.compress.base import Limit, Request
from core.compress.settings import TreeBaseSettings
from core.compress.systems import load_compressor
from core.compress.tree_base import TreeBase, best_subtree


@st.composite
def problems(draw):
    count = draw(st.integers(1, 9))
    heads = [*(draw(st.integers(node + 1, count - 1)) for node in range(count - 1)), -1]
    scores = draw(st.lists(st.integers(0, 500).map(lambda n: n / 100), min_size=count, max_size=count))
    lengths = draw(st.lists(st.integers(1, 16).map(lambda n: n / 2), min_size=count, max_size=count))
    return heads, scores, lengths, lengths[-1] + draw(st.integers(0, 30))


def is_rooted_and_fits(nodes, heads, lengths, limit):
    connected = all(heads[node] in {-1, *nodes} for node in nodes)
    return len(heads) - 1 in nodes and connected and sum(lengths[node] for node in nodes) <= limit


@given(problems())
def test_the_solver_agrees_with_brute_force(problem):
    heads, scores, lengths, limit = problem
    subsets = ({node for node, bit in enumerate(bits) if bit} for bits in product((0, 1), repeat=len(heads)))
    best = max(
        sum(scores[n] for n in each) for each in subsets if is_rooted_and_fits(each, heads, lengths, limit)
    )
    chosen = best_subtree(heads, scores, lengths, limit, 10)
    assert is_rooted_and_fits(chosen, heads, lengths, limit)
    assert sum(scores[node] for node in chosen) == pytest.approx(best)


def test_running_out_of_time_still_gives_a_subtree():
    heads = [*(min(node + 1 + node % 7, 299) for node in range(299)), -1]
    lengths = [2 + node * 7 % 11 for node in range(300)]
    chosen = best_subtree(heads, [length + 0.5 for length in lengths], lengths, 700, 1e-9)
    assert is_rooted_and_fits(chosen, heads, lengths, 700)


def test_the_score_is_the_papers_formula(sentence_of):
    sentence = sentence_of("町の", "猫が", "魚を", "食べた。", heads=(1, 3, 3, -1))
    model = TreeBase.count([sentence, sentence_of("魚を", "食べた。")], TreeBaseSettings(smoothing=1))
    assert model.labels == {"猫": {"の": 1}, "食べる": {"が": 1, "を": 2}}
    # Four arcs with three labels; six content words, of which two are 魚. 魚を is at depth 1 of 2.
    probability = (2 + (2 + 1) / (4 + 3 + 1)) / (3 + 1)
    assert model.node_scores(sentence)[2] == pytest.approx(probability * 1 / 2 * math.log((6 + 2) / (2 + 1)))


def test_a_root_that_does_not_fit_gives_a_fragment(sentence_of):
    sentence = sentence_of("市は", "図書館を", "建て替えなければならなくなった。")
    [result] = load_compressor("tree-base").compress([Request(sentence, Limit(5))])
    assert (result.text, result.fragment) == ("図書館を", True)
