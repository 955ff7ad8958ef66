import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from core.language.sentence import Tree
from core.language.user_dictionary import UserDictionary, UserWord
from core.language.words import MAX_SENTENCE_LENGTH, dictionary_version, sentence_from_tree, split_words

AWKWARD = [
    "𠮷",
    "葛\U000e0100",
    "か\u3099",
    "ｶﾞ",
    "👨‍👩‍👧",
    "🇯🇵",
    "㍿",
    "…",
    "ーー",
    " ",
    "\r\n",
    "\0",
    "田氏が",
    "3",
    "(",
    ")",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=20).map("".join)


def surfaces(text, *entries):
    return [word.surface for word in split_words(text, UserDictionary(tuple(map(UserWord, entries))))]


@given(texts)
def test_words_tile_the_text_and_never_cut_a_grapheme(text):
    words = split_words(text)
    assert "".join(word.surface for word in words) == text
    assert all(word.surface and word.surface == text[word.start : word.end] for word in words)
    assert {word.end for word in words} <= {match.end() for match in regex.finditer(r"\X", text)}


def test_offsets_count_code_points():
    resigned = next(word for word in split_words("𠮷田氏が辞任した。") if word.surface == "辞任")
    assert (resigned.start, resigned.end) == (4, 6)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ＮＨＫ", "NHK"),
        ("ｿﾆｰ", "ソニー"),
        ("３件", "三件"),
        ("葛\U000e0100城市", "葛城市"),
        ("カ\u3099ス", "ガス"),
    ],
)
def test_spellings_share_a_normal_form(one, other):
    assert [word.normal for word in split_words(one)] == [word.normal for word in split_words(other)]


def test_a_character_that_grows_when_normalised_is_one_word():
    assert [(word.surface, word.normal) for word in split_words("㍿")] == [("㍿", "株式会社")]
    assert len(split_words("㍿" * MAX_SENTENCE_LENGTH)) == MAX_SENTENCE_LENGTH


def test_a_reading_in_parentheses_is_not_swallowed_by_its_word():
    assert surfaces("徳島（とくしま）に")[:2] == ["徳島", "（"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("あ" * 20_000, "20000 characters"), ("あ\ud800", "position 2")],
    ids=["long", "surrogate"],
)
def test_unusable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(SenteiError, match=cause):
        split_words(text)


def test_threads_get_the_same_words():
    sentences = [f"市は{day}日、新しい図書館を駅前に開いた。" * 10 for day in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(split_words, sentences)) == list(map(split_words, sentences))


def test_a_stored_boundary_splits_a_word():
    tree = Tree((1, 4, 7), (1, 2, -1))
    sentence = sentence_from_tree("大阪府に行く。", tree)
    assert sentence.tree == tree
    assert [word.surface for word in sentence.words] == ["大", "阪", "府", "に", "行く", "。"]


@pytest.mark.parametrize(
    ("ends", "heads", "cause"),
    [
        ((2, 4), (1, -1), "cover"),
        ((2, 2, 8), (1, 2, -1), "cover"),
        ((2, 8), (-1,), "cover"),
        ((2, 8), (1, 0), "root"),
        ((2, 4, 8), (2, 0, -1), "later"),
        ((2, 4, 8), (-1, 2, -1), "later"),
        ((2, 4, 6, 8), (2, 3, 3, -1), "crosses"),
        ((7, 8), (1, -1), "inside a character"),
    ],
)
def test_an_impossible_tree_is_refused(ends, heads, cause):
    with pytest.raises(SenteiError, match=cause):
        sentence_from_tree("私が本を読む葛\U000e0100", Tree(ends, heads))


def test_user_words_stay_whole_and_the_longest_wins():
    assert surfaces("北浜みらい銀行が開業", "北浜みらい", "北浜みらい銀行") == [
        "北浜みらい銀行",
        "が",
        "開業",
    ]
    assert surfaces("駅ではなまる食堂を見た", "はなまる食堂")[:3] == ["駅", "で", "はなまる食堂"]


def test_a_user_word_does_not_break_up_another_noun():
    assert surfaces("東京都の人口", "京都") == surfaces("東京都の人口")


def test_a_user_word_has_its_part_of_speech():
    dictionary = UserDictionary((UserWord("推し活", "サ変名詞"),))
    assert split_words("推し活する", dictionary)[0].pos[:3] == ("名詞", "普通名詞", "サ変可能")
    assert dictionary_version(dictionary) != dictionary_version()


@given(texts, st.lists(st.sampled_from([*AWKWARD[:9], "葛", "氏が", "]", "^", "\\", "👨"]), max_size=4))
def test_user_words_keep_the_tiling(text, entries):
    pieces = surfaces(text, *entries)
    assert "".join(pieces) == text
    assert [g for piece in pieces for g in regex.findall(r"\X", piece)] == regex.findall(r"\X", text)


@pytest.mark.parametrize(("word", "cause"), [(UserWord(" "), "empty"), (UserWord("走る", "動詞"), "動詞")])
def test_a_bad_user_word_is_refused(word, cause):
    with pytest.raises(SenteiError, match=cause):
        UserDictionary((word,))


def test_words_and_the_parsers_version_need_no_torch():
    script = (
        "import sys, core.language.parser_folder as f; f.parser_version(); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(("written", "usual"), [("𠮷田", "吉田"), ("𡈽屋", "土屋"), ("高𣘺", "高橋")])
def test_a_name_with_a_variant_kanji_is_one_word(written, usual):
    name, plain = (split_words(f"{each}氏が辞任した。")[0] for each in (written, usual))
    assert (name.surface, name.normal, name.pos) == (written, plain.normal, plain.pos)
