import pytest

from core.compress.base import Compression, Compressor
from core.language.words import split_words
from core.titles.document import prose_spans
from core.titles.grounded.compounds import shortenings
from core.titles.grounded.frames import Ending, HeadlinePatterns, headline_parts
from core.titles.grounded.ranker import learn_ranker
from core.titles.grounded.summariser import summarise_grounded
from core.titles.model import load_title_model


@pytest.fixture
def lines(tree, document):
    def summarise(text, *heads, length=30, off=()):
        model = load_title_model().without(frozenset(off))
        (summary,) = summarise_grounded([document(tree(text, *heads))], model, length, None)
        return [candidate.text for candidate in summary.candidates]

    return summarise


def test_a_report_of_a_plan_ends_in_he_and_never_reads_as_done(lines):
    found = lines("青葉電機は|3日、|蓄電池を|発売すると|発表した。", 4, 4, 3, 4)
    assert found[0] == "青葉電機、蓄電池を発売へ"
    assert not [text for text in found if text.endswith("発売")]


def test_a_report_of_an_own_act_ends_in_its_verbal_noun(lines):
    assert (
        lines("新聞に|よると、|青葉電機は|白浜製紙を|買収したと|発表した。", 1, 5, 5, 4, 5)[0]
        == "青葉電機、白浜製紙を買収"
    )


@pytest.mark.parametrize(
    ("text", "heads", "marks"),
    [
        ("青葉電機は|工場を|閉鎖しなかった。", (2, 2), ("しない",)),
        ("野党は|市長が|資金を|流用したと|主張した。", (4, 3, 3, 4), ("と主張",)),
        ("市長は|資金を|流用した|ことを|否定した。", (4, 2, 3, 4), ("否定",)),
        ("青葉電機は|工場を|閉鎖する|見通しだ。", (3, 2, 3), ("見通し",)),
        ("漁船が|岩場に|衝突したと|みられる。", (2, 2, 3), ("か", "とみられる")),
        ("台風が|九州に|接近し、|四国に|上陸する|恐れが|ある。", (4, 2, 4, 4, 5, 6), ("恐れ",)),
        ("市長が|資金を|流用した|疑いが|ある。", (2, 2, 3, 4), ("疑い",)),
        ("山田容疑者が|県警に|逮捕された。", (2, 2), ("される",)),
        ("青葉電機は|生産を|一時|停止した。", (3, 3, 3), ("一時停止",)),
    ],
)
def test_every_candidate_keeps_negation_hedge_and_voice(lines, text, heads, marks):
    found = lines(text, *heads)
    assert found
    assert [line for line in found if not line.endswith(marks)] == []


def test_a_charge_is_never_stated_as_fact(lines):
    found = lines("県警は、|現金を|盗んだと|して、|山田容疑者を|逮捕した。", 5, 2, 3, 5, 5)
    assert found
    assert all(line.endswith("山田容疑者を逮捕") and ("盗" not in line or "として" in line) for line in found)


def test_roles_stay_as_in_the_article_whatever_their_order(lines):
    found = lines("白浜製紙を|青葉電機が|買収した。", 2, 2)
    assert found
    assert all("白浜製紙を" in line and "青葉電機を" not in line for line in found)


def test_a_newspaper_is_not_the_subject_of_what_it_reports(lines):
    assert not [
        line for line in lines("北浜日報は、|工場を|閉鎖したと|報じた。", 3, 2, 3) if "北浜日報" in line
    ]


def test_what_took_place_is_not_the_subject_of_the_next_clause(lines):
    assert not [
        line
        for line in lines("決勝戦が|あり、|初優勝を|決めた。", 1, 3, 3)
        if line.startswith(("決勝戦、", "決勝戦が初"))
    ]


def test_a_clause_that_the_parser_hung_past_its_hedge_is_not_stated(lines):
    found = lines("台風が|九州に|接近し、|四国に|上陸する|恐れが|ある。", 2, 2, 6, 4, 5, 6)
    assert found
    assert all(line.endswith("恐れ") for line in found)


def test_a_superlative_keeps_its_scope(lines):
    found = lines("青葉電機は|県内で|初の|水素工場を|建設した。", 4, 4, 3, 4)
    assert found
    assert all("県内で初の" in line for line in found if "初" in line)


def test_a_back_reference_is_resolved(lines):
    assert "球団が山田投手を解雇" in {
        line.replace("、", "が")
        for line in lines("山田投手が|違反した|ため、|球団は|同投手を|解雇した。", 1, 2, 5, 5, 5)
    }


def test_a_contest_that_was_held_becomes_where_it_was_won(lines):
    found = lines("県大会の|決勝が|行われ、|青葉高校が|優勝した。", 1, 2, 4, 4)
    assert "県大会で青葉高校が優勝" in found or "県大会の決勝で青葉高校が優勝" in found
    assert "優勝" in found[0]


def test_a_death_shares_the_place_and_incident_of_a_later_clause(lines):
    found = lines("浜松市で、|火災が|あり、|2人が|死亡し、|3人が|負傷した。", 6, 2, 6, 4, 6, 6)
    assert "浜松市で火災、2人が死亡" in found


def test_a_counted_list_is_cut_to_its_first_name_and_never_miscounted(lines):
    found = lines("県警は|山田太郎容疑者と|田中次郎容疑者の|計2人を|逮捕した。", 4, 2, 3, 4, length=14)
    assert found
    assert all("容疑者らを" in line for line in found)


def test_a_relative_is_never_named_as_the_famous_person_s_own(lines):
    found = lines("県警は|山田太郎さんの|長男・一郎容疑者を|詐欺容疑で|逮捕した。", 4, 2, 4, 4, length=21)
    assert found
    assert not [line for line in found if "さんの一郎" in line]


def test_what_was_found_to_be_so_is_the_event(lines):
    assert "北浜駅で配線が切断される" in lines("北浜駅で|配線が|切断されているのが|見つかった。", 2, 2, 3)


def test_a_verb_of_saying_never_stands_without_what_was_said(lines):
    sentence = ("青葉電機は|「全ての工場を来年の春までに必ず建て替える」と|発表した。", 2, 2)
    assert lines(*sentence, length=12) == []


def test_an_agreement_keeps_what_was_agreed(lines):
    found = lines("青葉電機と|白浜製紙は|工場を|統合する|ことで|合意した。", 1, 5, 3, 4, 5)
    assert found
    assert all("統合することで" in line for line in found)


def test_a_state_in_the_present_tense_is_no_plan(lines):
    found = lines("研究所は|月に|氷が|存在する|ことを|確認した。", 5, 3, 3, 4, 5)
    assert found
    assert not [line for line in found if line.endswith("へ")]


def test_a_step_before_an_announced_plan_is_not_told_as_done(lines):
    found = lines("青葉電機は|販売を|終了し、|事業から|撤退すると|発表した。", 5, 2, 5, 4, 5)
    assert found
    assert not [line for line in found if line.endswith("終了")]


def test_a_compression_that_gives_a_subject_to_another_verb_is_not_offered(tree, document):
    sentence = tree("県大会の|決勝が|行われ、|青葉高校が|初優勝を|決めた。", 1, 2, 5, 5, 5)

    class Careless(Compressor):
        def compress(self, requests):
            return [Compression(sentence.text, ((0, 7), (16, 24))) for _ in requests]

    (summary,) = summarise_grounded([document(sentence)], load_title_model(), 30, Careless())
    lines = [candidate.text for candidate in summary.candidates]
    assert "県大会の決勝が初優勝を決めた" not in lines
    assert "青葉高校" in lines[0]


def test_headings_that_ran_into_the_first_sentence_are_passed_over():
    lead = "青葉電機は3日、家庭向けの蓄電池を来春から全国で発売すると発表した。"
    body = "関連記事白浜製紙が新工場を建設へ" * 10 + "北浜日報によると、" + lead
    assert [body[start:end] for start, end in prose_spans(body)] == [lead]


def test_a_switched_off_ending_or_frame_is_not_used(lines):
    sentence = ("青葉電機は|蓄電池を|発売すると|発表した。", 3, 2, 3)
    assert not [line for line in lines(*sentence, off=["…[動作名詞]へ"]) if line.endswith("へ")]
    assert "青葉電機、蓄電池を発売へ" not in lines(*sentence, off=["[名詞]、[名詞]を…"])


def test_a_long_phrase_is_shortened_to_fit(lines):
    sentence = ("静岡県浜松市の|山田太郎市長は|老朽化した|市民会館の|建て替えを|表明した。", 1, 5, 3, 4, 5)
    assert lines(*sentence, length=17)[0] == "山田市長、市民会館の建て替えを表明"
    assert not [line for line in lines(*sentence) if "静岡県の" in line]


@pytest.mark.parametrize(
    ("compound", "allowed", "forbidden"),
    [
        ("作曲家・山田太郎氏", "山田太郎氏", "太郎氏"),
        ("山田太郎元市長", "山田元市長", "市長"),
        ("静岡県浜松市", "浜松市", "県浜松市"),
        ("広島県警呉署", "広島県警", "広島県"),
        ("前経済産業大臣", "前経済産業大臣", "産業大臣"),
        ("国際テニス連盟", "国際テニス連盟", "テニス連盟"),
    ],
)
def test_a_shortened_compound_names_the_same_thing(compound, allowed, forbidden):
    words = split_words(compound)
    forms = {"".join(words[n].surface for n in kept) for kept, _ in shortenings(words)}
    assert allowed in forms
    assert forbidden not in forms


def test_headlines_teach_frames_and_endings(tree):
    patterns = HeadlinePatterns.of(
        [tree("青葉電機、|小型の|蓄電池を|発売へ", 3, 2, 3), tree("港町で|火災", 1)]
    )
    assert patterns.endings == {Ending.PLAN: 1, Ending.NOUN: 1}
    assert set(patterns.frames) == {("、", "を"), ("が", "を"), ("、",), ("が",), ("を",), ("で",)}
    assert headline_parts("【速報】港町で火災 2人けが - 静岡") == ["港町で火災", "2人けが", "静岡"]


def test_the_ranker_learns_from_differences_between_rivals():
    articles = [[({"good": 1.0}, base + 0.2), ({"bad": 1.0}, base)] for base in (0.1, 0.7) * 100]
    weights = learn_ranker(articles)
    assert weights["good"] - weights["bad"] == pytest.approx(0.2, abs=0.01)


def test_captions_headings_and_citation_lines_are_passed_over():
    lead, second = "青葉電機は3日、新工場を建設。", "投資額は20億円に上る(推計)。"
    body = f"新工場の完成予想図\n写真＝会見する社長の様子を写した。\n　{lead}{second}\n『青葉電機が新工場』。北浜日報、2020年4月3日。"
    assert [body[start:end] for start, end in prose_spans(body)] == [lead, second]
