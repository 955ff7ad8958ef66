import random
from collections import Counter
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evaluate.bootstrap import interval_of_mean
from core.evaluate.cases import Against, Case, Limits, Measure, Scoring, cases_of
from core.evaluate.references import Output, Reference, Source, output_for
from core.evaluate.rouge import rouge
from core.evaluate.scores import CaseScore, score_text, signature
from core.evaluate.summary import summarise

words = st.lists(st.sampled_from(["東京", "大阪", "京都", "、"]), min_size=2, max_size=8)


def test_japanese_is_not_dropped():
    assert rouge("3人が死亡", ["3社が合併"], Scoring()) == (50, 0, 50)


@given(words, words)
def test_rouge_2_is_the_overlap_of_word_pairs(output, reference):
    ours, theirs = (Counter(pairwise(each)) for each in (output, reference))
    shared = (ours & theirs).total()
    texts = " ".join(output), [" ".join(reference)]
    assert rouge(*texts, Scoring())[1] == pytest.approx(200 * shared / (ours.total() + theirs.total()))
    assert rouge(*texts, Scoring(Measure.RECALL))[1] == pytest.approx(100 * shared / theirs.total())


def test_mean_and_best_over_references():
    references = ["猫が鳴く", "犬が走る"]
    assert rouge("猫が鳴く", references, Scoring(against=Against.MEAN))[1] == 50
    assert rouge("猫が鳴く", references, Scoring(against=Against.BEST))[1] == 100


def test_cases_follow_the_scoring(parser):
    texts = ("橋が開通した。", "新しい橋が開通した。", "昨日、橋が開通した")
    sources = [Source("昨日、新しい橋が開通した。", tuple(map(Reference, texts)))]
    sentences = parser.parse([sources[0].text])
    assert [(c.limit, c.references) for c in cases_of(sources, sentences)] == [(len(t), (t,)) for t in texts]
    drawn = [
        cases_of(sources, sentences, Scoring(against=Against.BEST, limits=Limits.ONE, seed=n))
        for n in range(20)
    ]
    assert {(case.limit, case.references) for [case] in drawn} == {(len(text), texts) for text in texts}
    reordered = [Source(sources[0].text, sources[0].references[::-1])]
    assert cases_of(reordered, sentences, Scoring(limits=Limits.ONE, seed=3))[0].limit == drawn[3][0].limit


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ("橋が壊れたことがわかった。", set()),
        ("橋が壊れたことがわかっ", {"faulty", "broken_ending"}),
        ("橋が壊", {"faulty", "broken_ending"}),
        ("ことがわかった。", {"faulty"}),
        ("", {"faulty", "empty"}),
        ("橋が崩落した。", {"rewritten"}),
        ("昨日、古い橋が壊れたことがわかった。", {"over_limit"}),
    ],
)
def test_what_is_found_in_an_output(output, found, parser):
    [sentence] = parser.parse(["昨日、古い橋が壊れたことがわかった。"])
    score = score_text(Case(sentence, 13, ("橋が壊れたことがわかった。",)), output, Scoring())
    assert {name for name, value in score._asdict().items() if value is True} == found
    assert score.ratio == pytest.approx(100 * len(output) / 18)


def test_the_signature_names_every_choice():
    other = [
        Scoring(Measure.RECALL),
        Scoring(against=Against.BEST),
        Scoring(limits=Limits.ONE),
        Scoring(seed=1),
    ]
    assert len({signature(each) for each in (Scoring(), *other)}) == 5


def test_the_interval_is_that_of_sentences_not_of_cases():
    generator = random.Random(0)
    values, sources = [generator.gauss(50, 10) for _ in range(400)], [str(n) for n in range(400)]
    low, high = interval_of_mean(values, sources, 0)
    assert (low, high) == pytest.approx((fmean(values) - 0.98, fmean(values) + 0.98), abs=0.12)
    assert interval_of_mean(values * 5, sources * 5, 0) == pytest.approx((low, high))
    assert interval_of_mean([1, 2], ["a", "a"], 0) is None


def test_a_small_steady_gain_shows_because_the_bootstrap_is_paired(parser):
    cases = [Case(each, 5, ("",)) for each in parser.parse([f"{n}人が来た。" for n in range(30)])]

    def run(gain):
        return [CaseScore(0, 3 * n + gain, 0, 0, n < 3, False, False, False, False) for n in range(30)]

    summary = summarise([run(1), run(3)], cases, [run(0)], 0)
    assert summary.rouge_2_interval.high - summary.rouge_2_interval.low > 10
    assert (summary.gain, *summary.gain_interval) == pytest.approx((2, 2, 2))
    assert (summary.faulty, summary.seed_deviation) == pytest.approx((10, 2**0.5))


def test_the_output_for_a_limit():
    made_for_5, short, long = (
        Output("s", "", "あ", 5),
        Output("s", "", "あいう"),
        Output("s", "", "あいうえおか"),
    )
    assert [output_for([made_for_5, short, long], n) for n in (5, 4, 9, 1)] == [
        made_for_5,
        short,
        long,
        short,
    ]
    assert output_for([made_for_5], 6) is None
