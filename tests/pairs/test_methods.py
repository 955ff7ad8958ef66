import re

import pytest

from core.errors import SenteiError
from core.language.grammar import find_faults
from core.language.sentence import Tree
from core.language.words import sentence_from_tree
from core.pairs.abbreviations import Abbreviation, Abbreviations
from core.pairs.filters import PASSED, Filter, passes_threshold, thresholds_passed
from core.pairs.headline import analyse_headline
from core.pairs.methods import Method
from core.pairs.pair import make_pair, make_pairs
from core.pairs.reasons import Reason, reasons_kept
from core.pairs.shared_words import MatchKind, SharedWord

ROOTED, MULTI_ROOT, REFINED = Method


def tree(spelled):
    """`市が>2 橋を>2 架けた。`: each bunsetsu with the index of its head."""
    parts = [part.partition(">") for part in spelled.split(" ")]
    text = "".join(part[0] for part in parts)
    ends = tuple(len("".join(part[0] for part in parts[: n + 1])) for n in range(len(parts)))
    return sentence_from_tree(text, Tree(ends, tuple(int(part[2] or -1) for part in parts)))


def pair(headline, spelled, method=MULTI_ROOT, **overrides):
    return make_pair(analyse_headline(headline), tree(spelled), method, **overrides)


def matches(made):
    spans = [(word.kind, *word.spans(made.headline, made.source)) for word in made.shared]
    return {
        (kind, made.headline.text[slice(*short)], made.source.text[slice(*full)])
        for kind, short, full in spans
    }


LIBRARY = (
    "広報に>1 よると、>8 北浜市は>7 駅前の>4 空き地で>7 新しい>6 市立中央図書館を>7 建てると>8 発表した。"
)
CONCERT = "関係者の>1 話で、>8 北浜交響楽団が>5 港の>4 記念演奏会を>5 開くと>6 いう>7 ことが>8 分かった。"


def test_the_papers_worked_example(shared_folder, sentei):
    notes = (shared_folder / "method.md").read_text(encoding="utf-8")
    headline, source, expected = re.search(
        r"Worked example.*?Headline `(.*?)`; source\s+`(.*?)`.*?`multi-root\+` gives `(.*?)`", notes, re.S
    ).groups()
    (record,) = sentei("pair", headline, source, "--method", "multi-root+", "--json").records
    assert record["compression"] == expected
    assert record["match_ratio"] == 1
    unlike = [
        (m["kind"], len(m["headline"]), len(m["source"])) for m in record["matches"] if m["kind"] != "lemma"
    ]
    assert unlike == [("abbreviation", 3, 6), ("abbreviation", 3, 7), ("nominalisation", 2, 2)]
    assert sentei("pair", headline, source).out == expected + "\n"
    assert sentei("pair", headline, source, "--method", "rooted").out.endswith(source[-20:] + "\n")


def test_the_three_kinds_of_shared_word():
    made = pair("北響、港の演奏会開催", CONCERT)
    assert matches(made) == {
        (MatchKind.ABBREVIATION, "北響", "北浜交響楽団"),
        (MatchKind.LEMMA, "港", "港"),
        (MatchKind.ABBREVIATION, "演奏会", "記念演奏会"),
        (MatchKind.NOMINALISATION, "開催", "開く"),
    }
    assert made.match_ratio == 1


def test_each_method_on_one_article():
    made = make_pairs(analyse_headline("北響、演奏会開催"), tree(CONCERT))
    assert {method: each.compression for method, each in made.items()} == {
        ROOTED: "北浜交響楽団が記念演奏会を開くということが分かった。",
        MULTI_ROOT: "北浜交響楽団が演奏会を開く",
        REFINED: "北浜交響楽団が演奏会を開く。",
    }


def test_required_arguments_come_with_their_head():
    made = pair("図書館を建てる", LIBRARY, ROOTED)
    assert made.nodes.top == (1, 1, 7, 3, 4, 5, 7, 7, 8)
    assert made.compression == "北浜市は市立中央図書館を建てると発表した。"


def test_the_conjunction_ga_merges_nothing():
    assert pair("試合", "雨だったが、>2 試合は>2 行われた。", ROOTED).compression == "試合は行われた。"


def test_an_abbreviation_that_loses_the_head_deletes_nothing():
    assert (
        pair("演奏を中止", "楽団は>2 記念演奏会を>2 中止した。", ROOTED).compression
        == "楽団は記念演奏会を中止した。"
    )
    assert (
        pair("演奏を中止", "楽団は>2 記念演奏会を>2 中止した。").compression == "楽団は記念演奏会を中止した。"
    )


def test_shortening_spares_another_shared_word():
    assert "中央図書館" in pair("図書館を中央に建てる", LIBRARY).compression


def test_only_the_papers_methods_end_on_any_noun():
    spelled = "新薬の>1 研究で>3 賞を>3 受けた。"
    assert pair("新薬の研究", spelled).compression == "新薬の研究"
    assert pair("新薬の研究", spelled, REFINED).compression == "新薬の研究で賞を受けた。"


def test_a_passive_is_not_cut_back_to_its_noun_under_refined():
    spelled = "男が>1 逮捕され、>3 町は>3 落ち着いた。"
    assert pair("男を逮捕", spelled).compression == "男が逮捕"
    assert "逮捕され" in pair("男を逮捕", spelled, REFINED).compression


def test_of_two_occurrences_the_one_with_the_smaller_subtree():
    made = pair("港で火事", "港の>1 倉庫の>2 持ち主の>3 話では、>6 港で>6 火事が>6 起きた。", ROOTED)
    assert made.shared[0].spans(made.headline, made.source)[1] == (13, 14)


@pytest.mark.parametrize(
    ("in_headline", "in_source"),
    [("ＮＨＫ", "NHK"), ("NHK", "ＮＨＫ"), ("３人", "3人"), ("3人", "三人"), ("三人", "３人"), ("ｿﾆｰ", "ソニー"), ("ソニー", "ｿﾆｰ"), ("ｶﾞｽ", "ガス"), ("iphone", "iPhone"), ("𠮷田氏", "𠮷田氏"), ("葛城市", "葛󠄀城市")],
)  # fmt: skip
@pytest.mark.parametrize("method", Method)
def test_variants_match_and_the_source_keeps_its_spelling(in_headline, in_source, method):
    made = pair(f"{in_headline}が受賞", f"遠い>1 町で>3 {in_source}が>3 受賞した。", method)
    assert made.match_ratio == 1
    assert made.compression == f"{in_source}が受賞した。"


@pytest.mark.parametrize("label", ["社説：", "【大阪】", "[速報] ", "訃報 ", "【大阪】解説:"])
def test_labels_are_left_out_of_the_ratio(label):
    assert pair(f"{label}北浜市が図書館を建てる", LIBRARY).match_ratio == 1


def test_the_ratio_counts_words_and_not_blocks():
    assert pair("北浜市、巨大地下図書館", LIBRARY).match_ratio == pytest.approx(3 / 5)


def test_weak_matches_count_only_for_the_papers_methods():
    spelled = "散歩を>1 する>2 人の>3 前で>5 13人が>5 歌った。"
    assert len(pair("3人、旅をする", spelled).shared) == 2
    assert pair("3人、旅をする", spelled, REFINED).shared == ()


@pytest.mark.parametrize("lead", ["【東京＝共同】", "　", "（共同）", "[1]"])
def test_datelines_and_footnotes_never_reach_the_default(lead):
    made = pair(
        "東京で政府が予算案を決定", f"{lead}政府は>3 東京都内で>3 予算案[2]を>3 決定した[3]。", REFINED
    )
    assert made.compression == "政府は東京都内で予算案を決定した。"


def test_refined_drops_parentheses_but_follows_a_match_in_one():
    made = pair("WHOの報告を公表", "国は>4 きょう>4 世界保健機関(WHO)の>3 報告を>4 公表した。", REFINED)
    assert made.compression == "国は世界保健機関の報告を公表した。"


def test_refined_leaves_out_a_date_that_only_merging_brought_in():
    spelled = "新駅が、>2 3月14日に>2 開業した。"
    assert pair("新駅が開業", spelled).compression == "新駅が、3月14日に開業した。"
    assert pair("新駅が開業", spelled, REFINED).compression == "新駅が開業した。"


@pytest.mark.parametrize(
    ("headline", "spelled", "expected"),
    [
        (
            "新型車を発売",
            "北浜自動車は>3 新型車を>2 発売すると>3 発表した。",
            "北浜自動車は新型車を発売する。",
        ),
        ("優勝を決める", "きょう>4 北浜が>2 勝ち、>4 優勝を>4 決めた。", "北浜が勝ち、優勝を決めた。"),
        (
            "住民が起こす",
            "きょう>5 住民が>5 工事の>3 差し止めの>4 訴えを>5 起こした。",
            "住民が差し止めの訴えを起こした。",
        ),
        (
            "市が回答を求める",
            "市は>6 きょう>6 月末を>6 期限と>4 して>6 回答を>6 求めた。",
            "市は月末を期限として回答を求めた。",
        ),
        ("南電が値上げ", "きょう>3 北電、>2 南電は>3 値上げした。", "北電、南電は値上げした。"),
    ],
)
def test_refined_keeps_what_a_sentence_needs_and_a_headline_omits(headline, spelled, expected):
    assert pair(headline, spelled, REFINED).compression == expected


def test_known_abbreviations_match_either_way_round():
    known = Abbreviations((Abbreviation("五輪", "オリンピック"),))
    assert pair("五輪が開幕", "オリンピックが>1 開幕した。").match_ratio == 0.5
    for headline, source in (("五輪", "オリンピック"), ("オリンピック", "五輪")):
        made = pair(f"冬季{headline}が開幕", f"冬季{source}が>1 開幕した。", abbreviations=known)
        assert (MatchKind.ABBREVIATION, headline, source) in matches(made)
        assert made.match_ratio == 1


@pytest.mark.parametrize(
    ("headline", "failed"),
    [
        ("北浜市が図書館を建てる", PASSED),
        ("北浜市が図書館を建てる？", Filter.QUESTION),
        ("北浜市が図書館を建てるか", Filter.QUESTION),
        ("「なぜ?」北浜市が図書館を建てる", PASSED),
        ("図書館、建てる。", Filter.TOO_FEW_WORDS),
        ("北浜市が図書館を建てる" + "ぞ" * 20, Filter.LONG_HEADLINE),
        ("駅前の空き地に新しい図書館と発表", Filter.LONG_COMPRESSION),
        ("南の島で雪が降る", Filter.LONG_COMPRESSION),
    ],
)
def test_the_four_filters(headline, failed):
    assert pair(headline, LIBRARY).failed_filters == failed


def test_a_ratio_must_exceed_the_threshold_unless_both_are_one():
    assert not passes_threshold(3 / 10, 0.3)
    assert passes_threshold(1, 1)
    assert not passes_threshold(0.99, 1)
    assert [thresholds_passed(ratio) for ratio in (0, 0.1, 0.5, 0.51, 0.95, 1)] == [0, 0, 4, 5, 9, 10]


def test_a_persons_links_replace_the_matching():
    headline, source = analyse_headline("跡地に建設"), tree(LIBRARY)
    start = source.text.index("空き地")
    link = SharedWord.between(headline, source, (0, 2), (start, start + 3))
    made = make_pair(headline, source, MULTI_ROOT, shared=[link])
    assert matches(made) == {(MatchKind.MANUAL, "跡地", "空き地")}
    assert made.compression == "空き地"
    with pytest.raises(SenteiError, match="must join"):
        SharedWord.between(headline, source, (0, 0), (0, 1))


def test_a_persons_root_replaces_the_smallest_subtrees():
    assert (
        pair("北響、演奏会開催", CONCERT, root=8).compression
        == "北浜交響楽団が演奏会を開くということが分かった。"
    )
    assert pair("北響の演奏会が分かる", CONCERT, root=5).compression == "北浜交響楽団が演奏会を開く"
    with pytest.raises(SenteiError, match="bunsetsu 4"):
        pair("北響、演奏会開催", CONCERT, REFINED, root=3)


def test_every_kept_word_has_its_reason():
    made = pair("駅前で発表", LIBRARY, ROOTED)
    reasons = {made.source.words[index].surface: reason for index, reason in reasons_kept(made).items()}
    assert reasons_kept(made).keys() == made.kept
    assert [reasons[word] for word in ("駅前", "の", "建てる", "北浜")] == [
        Reason.SHARED,
        Reason.BESIDE_SHARED,
        Reason.PATH,
        Reason.MERGED,
    ]
    repaired = pair("広報が発表", "町の>1 広報の>2 説明を>3 受けて>6 学校を>5 避難所と>6 した。", REFINED)
    assert repaired.kept > repaired.extracted
    assert {reasons_kept(repaired)[word] for word in repaired.kept - repaired.extracted} == {Reason.GRAMMAR}


@pytest.mark.parametrize("text", ["。", "、、", "Hello world", "😀", "(株)", "「", "【速報】"])
def test_odd_text_makes_a_pair_without_a_crash(parser, text):
    for made in make_pairs(analyse_headline(text), parser.parse([text])[0]).values():
        assert made.failed_filters


def test_refined_pairs_of_real_news_break_no_rule(public_data, parser):
    articles = public_data.training_articles[:200]
    sources = parser.parse([article["body"].partition("。")[0][:500] + "。" for article in articles])
    made = [make_pair(analyse_headline(a["headline"]), s) for a, s in zip(articles, sources, strict=True)]
    assert sum(not each.failed_filters for each in made) > 100
    assert [find_faults(each.source, each.kept) for each in made if each.kept] == [
        [] for each in made if each.kept
    ]
