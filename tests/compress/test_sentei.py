from dataclasses import replace
from itertools import islice, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.compress.base import Example, Limit, Request
from core.compress.sentei.compressor import Sentei
from core.compress.sentei.lattice import lattice_of
from core.compress.sentei.search import Pins, Problem, best_paths
from core.compress.sentei.settings import SenteiSettings
from core.compress.training import train
from core.compress.training_task import ExampleList, Training
from core.language.grammar import find_faults, grammar_of
from core.language.grammar.rules import members
from core.language.sentence import Tree
from core.language.words import grapheme_ends, sentence_from_tree

LEAD = "北浜市役所によると、老朽化が進んでいた市立中央図書館(北浜市本町)について、市は5日、来年3月末で閉館すると発表した。"
BUNSETSU = [
    "市は",
    "5日、",
    "元社長が",
    "橋を",
    "東京と",
    "大阪の",
    "協会(本部)で",
    "ことが",
    "発表し、",
    "閉じると",
    "盗んだ",
    "新型車両に",
    "疑いで",
]
ENDINGS = ["発表した。", "分かった。", "見ない。", "予定だ"]


@pytest.fixture(scope="module")
def compressor():
    return Sentei.load()


@pytest.fixture(scope="module")
def lead(parser):
    return parser.parse([LEAD])[0]


def words_of(sentence, text):
    start = sentence.text.index(text)
    return sentence.words_in([(start, start + len(text))])


@st.composite
def sentences(draw):
    parts = [
        *draw(st.lists(st.sampled_from(BUNSETSU), min_size=1, max_size=5)),
        draw(st.sampled_from(ENDINGS)),
    ]
    heads = [-1] * len(parts)
    for index in reversed(range(len(parts) - 1)):
        reachable = [index + 1]
        while heads[reachable[-1]] >= 0:
            reachable.append(heads[reachable[-1]])
        heads[index] = draw(st.sampled_from(reachable))
    return sentence_from_tree(
        "".join(parts), Tree(tuple(np.cumsum([len(p) for p in parts]).tolist()), tuple(heads))
    )


@settings(max_examples=40)
@given(
    sentences().filter(lambda sentence: len(sentence.words) <= 13), st.integers(0, 999), st.integers(3, 25)
)
def test_the_decoder_ranks_as_brute_force_does(sentence, seed, budget):
    grammar = grammar_of(sentence)
    count = len(sentence.words) - grammar.closing.bit_count()
    lattice, random = lattice_of(grammar, count), np.random.default_rng(seed)
    gains = random.normal(size=lattice.edges.shape).astype(np.float32)
    widths = [0, *(len(sentence.text_of(members(mask))) for mask in lattice.masks), 0]
    pins = Pins(
        *(1 << int(word) if word < count else 0 for word in random.choice(3 * count, 2, replace=False))
    )

    scores = []
    for choice in product((0, 1), repeat=count):
        words = sum(bit << word for word, bit in enumerate(choice))
        kept = frozenset(members(words))
        fits = (
            words
            and len(sentence.text_of(kept)) <= budget
            and words & pins.keep == pins.keep
            and not words & pins.drop
        )
        if (
            fits
            and not any(words >> w & 1 != words >> w + 1 & 1 for w in grammar.ties)
            and not find_faults(sentence, kept)
        ):
            nodes = [0, *lattice.nodes_of(words), len(widths) - 1]
            scores.append(sum(gains[edge] for edge in pairwise(nodes)))

    problem = Problem(lattice, np.where(lattice.edges, gains, -np.inf), widths)
    found = [path.score for path in islice(best_paths(problem, budget, pins), 10)]
    assert found == pytest.approx(sorted(scores, reverse=True)[:10], abs=1e-4)


def test_every_length_fits_and_sentences_break_no_rule(compressor, lead):
    results = compressor.every_length(Request(lead, Limit(1)))
    assert list(results) == list(range(1, len(LEAD) + 1))
    for limit, result in results.items():
        assert len(result.text) <= limit
        assert result.fragment or not find_faults(lead, lead.words_in(result.spans))
    assert results[len(LEAD)].text == LEAD
    assert results[4].fragment and results[4].text
    assert not results[30].fragment and "図書館" in results[30].text and "閉館" in results[30].text
    assert results[30] == compressor.compress([Request(lead, Limit(30))])[0]


def test_pins_are_obeyed(compressor, lead):
    request = Request(lead, Limit(32), keep=words_of(lead, "老朽化"), drop=words_of(lead, "来年"))
    (result,) = compressor.compress([request])
    assert "老朽化" in result.text and "来年" not in result.text and len(result.text) <= 32


def test_the_limit_outranks_pins_and_pins_outrank_grammar(compressor, parser):
    (sentence,) = parser.parse(["元社長が会社の資金を使い込んだ。"])
    everything = frozenset(range(len(sentence.words)))
    too_much, no_object, no_prefix = compressor.compress(
        [
            Request(sentence, Limit(6), keep=everything),
            Request(sentence, Limit(15), drop=words_of(sentence, "会社の資金を")),
            Request(sentence, Limit(15), keep=words_of(sentence, "社長"), drop=words_of(sentence, "元")),
        ]
    )
    assert 0 < len(too_much.text) <= 6
    assert no_object.text == "元社長が使い込んだ。"
    assert no_prefix.text.startswith("社長")


def test_the_n_best_differ_and_start_with_the_best(compressor, lead):
    request = Request(lead, Limit(35))
    best = compressor.best(request, 5)
    assert len({result.text for result in best}) == 5 and best[0] == compressor.compress([request])[0]


def test_half_width_characters_can_count_as_half(compressor, parser):
    (sentence,) = parser.parse(["ABCDEFGH社が新製品を発売した。"])
    request = Request(sentence, Limit(15, half_width=True))
    assert compressor.compress([request])[0].text == sentence.text
    assert len(compressor.compress([replace(request, limit=Limit(15))])[0].text) <= 15


@pytest.mark.parametrize("dateline", ["　【東京＝共同】", "（ロイター）　"])
def test_datelines_go_even_when_there_is_room(compressor, parser, dateline):
    (sentence,) = parser.parse([f"{dateline}政府は法案を提出した[1]。"])
    assert compressor.compress([Request(sentence, Limit(100))])[0].text == "政府は法案を提出した。"


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            [*BUNSETSU, *"。、「」()【】 　!?・", "[1]", "𠮷田氏", "葛󠄀", "👩‍👧", "Hello", "NHK", "た"]
        ),
        max_size=9,
    ),
    st.integers(1, 30),
)
def test_any_text_gives_a_deletion_within_the_limit(compressor, parser, parts, limit):
    (sentence,) = parser.parse(["".join(parts)])
    (result,) = compressor.compress([Request(sentence, Limit(limit))])
    assert len(result.text) <= limit
    assert {end for _, end in result.spans} <= grapheme_ends(sentence.text)
    if limit >= len(sentence.text) and not any(mark in sentence.text for mark in "[【 　"):
        assert result.text == sentence.text


def test_training_moves_the_shipped_model_towards_corrections(compressor, lead, tmp_path):
    wanted = (
        words_of(lead, "北浜市役所によると、")
        | words_of(lead, "市は")
        | words_of(lead, "閉館すると発表した。")
    )
    request = Request(lead, Limit(len(lead.text_of(wanted))))
    assert compressor.compress([request])[0].text != lead.text_of(wanted)
    settings = SenteiSettings(epochs=15, learning_rate=0.003)
    shipped = Sentei.load()
    shipped.save(tmp_path / "start")
    train(
        Training(
            "sentei", settings, ExampleList([Example(lead, wanted)] * 8), [], tmp_path, tmp_path / "start"
        )
    )
    assert Sentei.load(tmp_path).compress([request])[0].text.startswith("北浜市役所によると")
