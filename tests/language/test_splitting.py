import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.brackets import aside_spans, bracket_pairs, parenthesis_spans
from core.language.splitting import first_sentence, sentence_spans


def texts_of(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    "sentences",
    [
        ["男性は「助かりました。ありがとう」と話した。", "けがはなかった。"],
        ["モーニング娘。が来日した。", "公演は来月。"],
        ["モーニング娘。の新曲が出た。"],
        ["Yahoo!ニュースが伝えた。"],
        ["市長は「再開すると述べた。", "時期は未定だ。", "市民は「歓迎する」と話す。"],
        ["本当か！？", "誰も知らない。"],
        ["試合は中止。", "はじめての事態だ。", "ところが雨はやんだ。"],
        ["工事は終わった。", "が、開通は遅れた。"],
        ["原因は不明（調査中。来週公表)だ。", "句点のない文"],
    ],
)
def test_sentences_end_outside_quotes_and_names(sentences):
    text = "".join(sentences)
    assert texts_of(text, sentence_spans(text)) == sentences
    assert first_sentence(text) == (0, len(sentences[0]))


def test_a_line_break_ends_a_sentence_and_space_is_left_out():
    text = "\n　見出し \r\n　本文だ。　次だ。\n"
    assert texts_of(text, sentence_spans(text)) == ["見出し", "本文だ。", "次だ。"]


@pytest.mark.parametrize("between", ["続く。" * 300, "\n\n"], ids=["far", "paragraph"])
def test_an_unclosed_quote_does_not_reach_a_stray_closing_one(between):
    assert first_sentence(f"彼は「行くと言った。{between}終わり」だ。") == (0, 10)


@pytest.mark.parametrize("body", ["", " \n　"])
def test_a_blank_body_has_an_empty_first_sentence(body):
    assert first_sentence(body) == (0, 0)


def test_very_long_bodies():
    assert first_sentence("あ" * 20_000 + "。次。") == (0, 20_001)
    assert first_sentence(" " * 5000 + "文。次。") == (5000, 5002)
    assert len(sentence_spans("「(" * 50_000 + "』文。" * 50_000)) == 1


@given(st.text("あが娘。！「」()\n　", max_size=40))
def test_sentences_hold_everything_but_space_in_order(text):
    spans = sentence_spans(text)
    assert "".join("".join(texts_of(text, spans)).split()) == "".join(text.split())
    assert first_sentence(text) == (spans[0] if spans else (0, 0))


def test_brackets_nest_and_strays_are_left_out():
    text = "【東京】市(旧「北（きた）町」)は)「発表[1]"
    assert texts_of(text, bracket_pairs(text)) == [
        "【東京】",
        "(旧「北（きた）町」)",
        "「北（きた）町」",
        "（きた）",
        "[1]",
    ]
    assert texts_of(text, parenthesis_spans(text)) == ["(旧「北（きた）町」)"]
    assert texts_of(text, aside_spans(text)) == ["【東京】", "(旧「北（きた）町」)", "[1]"]
