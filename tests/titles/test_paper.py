import math
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.titles import paper, statistics
from core.titles.clusters import NounClusters, cluster_corpus, cluster_thesaurus
from core.titles.filling import Choices, Filler, Filling, all_fillings, fillings_best_first
from core.titles.key_words import (
    RankedNoun,
    better_half_by_idf,
    score_by_formula_1,
    score_evenly,
    svm_features,
)
from core.titles.model import load_title_model
from core.titles.nouns import Tag, extract_nouns
from core.titles.patterns import Slot, TitlePattern, is_factual, make_pattern, tag_title
from core.titles.readability import rank_fillings
from core.titles.statistics import CorpusStatistics, Tally, Transitions

NO_COUNTS = Transitions({})
CLUSTERS = NounClusters(
    {"計画": "1f", "工夫": "2a 2b", "努力": "2a"}, {"計画": "87", "工夫": "0", "住民": "0"}
)


def corpus(**nouns):
    return CorpusStatistics(100, nouns, NO_COUNTS, NO_COUNTS)


@pytest.fixture
def title(tree):
    return tree("もっと|新しい|交通安全計画を|支える|工夫", 1, 2, 3, 4)


def test_table_2_a_title_becomes_a_pattern(title):
    assert tag_title(title) == [Tag.OTHER, Tag.OTHER, Tag.NOUN, Tag.VERB, Tag.NOUN]
    pattern = make_pattern(title, corpus(工夫=40, 交通安全計画=2), CLUSTERS)
    assert [slot.notation for slot in pattern.slots] == [
        "名詞節/1f/87/1/1/を",
        "動詞節/2/",
        "名詞節/2a::2b/0/0/-1/",
    ]
    assert pattern.outline == "[重要語]を[動詞][名詞]"


def test_what_depends_on_a_deleted_bunsetsu_goes_too(tree):
    pattern = make_pattern(tree("計画を|見直した|住民が|参加した|工夫", 1, 2, 3, 4), corpus(), CLUSTERS)
    assert pattern.outline == "[重要語]"


def test_of_equally_rare_nouns_the_first_is_the_key(title):
    assert make_pattern(title, corpus(), CLUSTERS).outline.startswith("[重要語]")
    assert make_pattern(title, corpus(交通安全計画=9), CLUSTERS).outline.endswith("[重要語]")


def test_a_title_with_a_noun_in_no_cluster_gives_no_pattern(tree):
    assert make_pattern(tree("計画を|支える|屋台骨", 1, 2), corpus(), CLUSTERS) is None


def test_table_3_compounds_and_their_representative_nouns(tree):
    sentence = tree("港町の|漁業は|燃料価格に|悩み、|補助を|求める", 1, 3, 3, 5, 5)
    assert [noun[:2] for noun in extract_nouns(sentence)] == [
        ("港町の漁業", "漁業"),
        ("燃料価格", "価格"),
        ("補助", "補助"),
    ]


def test_table_4_formula_1():
    rows = [
        ("新交通法", "法", 1, 7),
        ("道路法", "法", 2, 7),
        ("余剰麦", "麦", 3, 5),
        ("転作支援", "支援", 4, 24),
        ("収穫量", "量", 5, 90),
    ]
    scored = score_by_formula_1(RankedNoun(*row) for row in rows)
    assert [(word.text, f"{word.score:.2g}") for word in scored] == [
        ("新交通法", "1.1"), ("余剰麦", "0.53"), ("道路法", "0.5"), ("転作支援", "0.29"), ("収穫量", "0.21")
    ]  # fmt: skip


def test_one_first_place_wins_under_formula_1_but_not_when_ranks_weigh_evenly():
    nouns = [RankedNoun("珍語", "珍語", 1, 90), RankedNoun("主題", "主題", 3, 3)]
    assert score_by_formula_1(nouns)[0].text == "珍語"
    assert score_evenly(nouns)[0].text == "主題"
    assert better_half_by_idf(nouns) == nouns[:1]


def test_the_svm_sees_frequency_position_and_two_words_each_side(tree, document):
    features = dict(svm_features(document(tree("町が|橋を|造り、|橋を|守る", 2, 2, 4, 4))))["橋"]
    assert {
        "frequency=2",
        "sentence=0",
        "form=橋",
        "form-2=町",
        "form-1=が",
        "form1=を",
        "form2=造り",
    } <= set(features)


@pytest.mark.parametrize(
    "text",
    [
        "なぜ議論を避けるのか",
        "国は説明すべきだ",
        "避難計画の見直しを",
        "再稼働は急ぐな",
        "安全を最優先にせよ",
        "",
    ],
)
def test_the_rule_calls_questions_and_demands_opinions(text):
    assert not is_factual(text)


@pytest.mark.parametrize("text", ["県、新駅を建設へ", "映画「なぜ走る？」が受賞", "工場で火災、放火か"])
def test_the_rule_calls_reports_factual(text):
    assert is_factual(text)


def test_the_thesaurus_is_cut_by_leaf_count():
    hypernyms = [("2", "1"), ("3", "1"), ("4", "2"), ("5", "2"), ("6", "3"), ("7", "3")]
    senses = [("犬", "4"), ("猫", "5"), ("松", "6"), ("虎", "5"), ("虎", "7"), ("生物", "1")]
    assert cluster_thesaurus(senses, hypernyms, 2) == {
        "犬": "2",
        "猫": "2",
        "松": "3",
        "虎": "2 3",
        "生物": "1",
    }
    assert set(cluster_thesaurus(senses, hypernyms, 4).values()) == {"1"}


def test_nouns_that_share_articles_share_a_cluster():
    topics = [[f"{topic}{n}" for n in range(21)] for topic in "甲乙"]
    articles = [{noun: 1 + (n == k) for k, noun in enumerate(nouns)} for nouns in topics for n in range(21)]
    clusters = cluster_corpus(articles)
    assert [len({clusters[noun] for noun in nouns}) for nouns in topics] == [1, 1]
    assert clusters["甲0"] != clusters["乙0"]


@pytest.fixture
def one_pattern_model(title):
    pattern = make_pattern(title, corpus(), CLUSTERS)
    return replace(
        load_title_model(),
        statistics=corpus(努力=50, 住民=50),
        clusters=CLUSTERS,
        svm={},
        patterns={pattern: 1},
    )


def test_slots_take_thesaurus_words_first_and_verbs_with_the_same_ending(tree, document, one_pattern_model):
    article = document(tree("住民は|避難計画を|練る|努力を|続けた。", 4, 2, 3, 4))
    (candidate,) = paper.summarise_by_paper(article, one_pattern_model).candidates
    assert (candidate.text, candidate.key_word, candidate.evidence) == (
        "避難計画を練る努力",
        "避難計画",
        ((3, 7), (8, 12)),
    )


def test_slots_fall_back_on_corpus_clusters(tree, document, one_pattern_model):
    article = document(tree("避難計画を|練る|住民が|増えた。", 1, 2, 3))
    assert paper.summarise_by_paper(article, one_pattern_model).text == "避難計画を練る住民"


def test_a_pattern_with_an_empty_slot_fails(tree, document, one_pattern_model):
    summary = paper.summarise_by_paper(document(tree("住民は|避難計画を|練った。", 2, 2)), one_pattern_model)
    assert not summary.candidates
    assert "No title pattern" in summary.note


def test_past_the_cap_the_search_is_best_first_and_says_so(tree, document, one_pattern_model, monkeypatch):
    article = document(tree("避難計画を|練る|努力と|守る|工夫が|要る", 1, 2, 4, 4, 5))
    assert not paper.summarise_by_paper(article, one_pattern_model).note
    monkeypatch.setattr(paper, "MOST_FILLINGS", 2)
    assert "best-first" in paper.summarise_by_paper(article, one_pattern_model).note


@given(
    st.lists(
        st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=3), min_size=1, max_size=3), max_size=3
    )
)
def test_best_first_lists_every_filling_once_in_order(costs):
    choices = [
        Choices(
            TitlePattern(()),
            [
                [Filler(f"{p}{s}{n}", (), "", (cost, 0)) for n, cost in enumerate(slot)]
                for s, slot in enumerate(slots)
            ],
        )
        for p, slots in enumerate(costs)
    ]
    found = list(fillings_best_first(choices, lambda filler: filler.span[0]))
    totals = [sum(filler.span[0] for filler in filling.fillers) for filling in found]
    assert totals == sorted(totals)
    assert Counter(found) == Counter(all_fillings(choices))


def test_ranking_keeps_the_better_half_by_verb_connection_and_adds_normalised_costs():
    pattern = TitlePattern((Slot(Tag.NOUN, 1, ("を",)), Slot(Tag.VERB, -1, ())))
    noun = Filler("大橋を", ("橋", "を"), "橋", (0, 0))
    fillings = [
        Filling(pattern, (noun, Filler(verb, (verb,), verb, (0, 0))))
        for verb in ("泳ぐ", "造る", "降る", "渡る")
    ]
    counts = CorpusStatistics(
        9, {}, Transitions({"を\t渡る": 90, "を\t造る": 2}), Transitions({"を\t渡る": 8, "を\t造る": 9})
    )
    ranked = rank_fillings(fillings, counts)
    assert [filling.text for _, filling in ranked] == ["大橋を渡る", "大橋を造る"]
    verb_costs = [counts.connections.cost("を", verb) for verb in ("渡る", "造る")]
    assert verb_costs[0] == pytest.approx(-math.log(8 / 18), abs=0.01)
    assert ranked[1][0] == pytest.approx(verb_costs[1] / verb_costs[0] + 1)


def test_counts_stay_bounded_and_keep_what_is_common(monkeypatch):
    monkeypatch.setattr(statistics, "MOST_ENTRIES", 20)
    monkeypatch.setattr(statistics, "LARGEST_SAMPLE", 10)
    tally = Tally()
    for number in range(200):
        tally.add(Tally(1, nouns=Counter(["町", f"珍語{number}"]), sample=[Counter({"番号": number})]))
    assert len(tally.nouns) <= 20
    assert tally.statistics().nouns == {"町": 200}
    assert [counts["番号"] for counts in tally.sample] == list(range(0, 200, 32))
