"""Trees are written out, so that these tests do not depend on the parser's weights."""

import re
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.alignment import align
from core.language.grammar import FaultKind as Kind
from core.language.grammar import Grammar, find_faults, grammar_of, repair
from core.language.grammar.rules import mask_of
from core.language.sentence import Tree
from core.language.words import sentence_from_tree
from core.spans import text_of


def marked(text, heads):
    """`|` parts bunsetsu, and `{}` holds what is dropped."""
    parts = [re.sub("[{}]", "", part) for part in text.split("|")]
    tree = Tree(tuple(accumulate(map(len, parts))), (*heads, -1))
    sentence = sentence_from_tree("".join(parts), tree)
    flags, dropping = [], False
    for character in text.replace("|", ""):
        if character in "{}":
            dropping = character == "{"
        else:
            flags.append(not dropping)
    return sentence, frozenset(n for n, word in enumerate(sentence.words) if flags[word.start])


FAULTY = [
    (Kind.COMPOUND_PARTICLE, "{市役所に|}よると、|橋が|完成した。", [1, 3, 3]),
    (Kind.COMPOUND_PARTICLE, "市は|{業者に|}対して|返金を|求めた。", [4, 2, 4, 4]),
    (Kind.BARE_NOUN, "{橋が|傾いている|}ことが|分かった。", [1, 2, 3]),
    (Kind.BARE_NOUN, "{窃盗の|}疑いで|男を|逮捕した。", [1, 3, 3]),
    (Kind.LOST_ARGUMENT, "2社を|{子会社に|}する|ことを|発表した。", [2, 2, 3, 4]),
    (Kind.LOST_ARGUMENT, "市は|{図書館を|}閉鎖した。", [2, 2]),
    (Kind.HALF_COORDINATION, "{北町と|}南町が|合併した。", [1, 2]),
    (Kind.HALF_COORDINATION, "{東京から|}大阪まで|運休した。", [2, 2]),
    (Kind.BRACKETS, "協会{(本部・}東京)が|解散した。", [1]),
    (Kind.BRACKETS, "映画|「{雪国}」が|公開された。", [1, 2]),
    (Kind.SPLIT_NAME, "{午後}1時16分に|地震が|起きた。", [2, 2]),
    (Kind.SPLIT_NAME, "大会を|12月27{日}に|延期した。", [2, 2]),
    (Kind.SPLIT_NAME, "大会を|2031年{12月}27日に|延期した。", [2, 2]),
    (Kind.BROKEN_ENDING, "原因が|わかっ{た}。", [1]),
    (Kind.BROKEN_ENDING, "計画を|発表し{、|工事を|始めた}。", [1, 3, 3]),
    (Kind.BROKEN_ENDING, "市が|計画を{|発表した}。", [2, 2]),
    (Kind.CHANGED_MEANING, "市は|計画を|発表{しなかった}。", [2, 2]),
    (Kind.CHANGED_MEANING, "男が|現金を|盗んだ{|疑いが|ある}。", [2, 2, 3, 4]),
    (Kind.CHANGED_MEANING, "会社が|事故を|隠した{と|主張した}。", [2, 2, 3]),
    (Kind.CHANGED_MEANING, "橋が|来月|完成する{|見通しだ}。", [2, 2, 3]),
    (Kind.CHANGED_MEANING, "{元}社長が|逮捕された。", [1]),
    (Kind.CHANGED_MEANING, "{副}市長が|辞任した。", [1]),
    (Kind.CHANGED_MEANING, "{雨が|降れば、|}大会を|中止する。", [1, 3, 3]),
    (Kind.STRAY_PUNCTUATION, "{5日}、|橋が|完成した。", [2, 2]),
    (Kind.STRAY_PUNCTUATION, "市は、|{5日}、|橋を|閉鎖した。", [3, 3, 3]),
    (Kind.STRAY_PUNCTUATION, "計画を|発表し、{|工事を|始めた}。", [1, 3, 3]),
    (Kind.DANGLING, "市は|5日、|橋を|閉鎖する{と|発表した}。", [4, 4, 3, 4]),
    (Kind.DANGLING, "市長の|{息子の|}逮捕が|報じられた。", [1, 2, 3]),
    (Kind.COMPOUND_PARTICLE, "{事故に|}関連して、|市長が|謝罪した。", [1, 3, 3]),
    (Kind.BARE_NOUN, "{辞任すべきだとの|}意見が|出た。", [1, 2]),
    (Kind.BARE_NOUN, "教員2人と|{生徒|}14人が|避難した。", [2, 2, 3]),
    (Kind.BARE_NOUN, "台風は|{島の|}西海上に|ある。", [3, 2, 3]),
    (Kind.BARE_NOUN, "売上は|{前年の|}2倍を|超えた。", [3, 2, 3]),
    (Kind.BARE_NOUN, "{港の|}入り口付近で|船が|沈んだ。", [1, 3, 3]),
    (Kind.BARE_NOUN, "男を|{条例}違反で|逮捕した。", [2, 2]),
    (Kind.BARE_NOUN, "10日{午後9時}前、|橋が|落ちた。", [2, 2]),
    (Kind.LOST_ARGUMENT, "{牧場は|}馬が|死んだ|ことを|発表した。", [4, 2, 3, 4]),
    (Kind.LOST_ARGUMENT, "兄は|家を|出て、|{弟は|店を|閉め、|}村を|去った。", [2, 2, 7, 5, 5, 7, 7]),
    (Kind.LOST_ARGUMENT, "北町は|{南町と|}長く|対立している。", [3, 3, 3]),
    (Kind.LOST_ARGUMENT, "政府は|{協定に|}隣国と|署名した。", [3, 3, 3]),
    (Kind.LOST_ARGUMENT, "仕事に|{関係の|}ない|本を|読んだ。", [2, 2, 3, 4]),
    (Kind.LOST_ARGUMENT, "町には|{反対する|人も|}残る。", [3, 2, 3]),
    (Kind.LOST_ARGUMENT, "市は|{回収するように|}業者に|要請した。", [3, 3, 3]),
    (Kind.HALF_COORDINATION, "{北町、|}南町両役場が|休んだ。", [1, 2]),
    (Kind.HALF_COORDINATION, "{日本対}韓国戦が|開かれた。", [1]),
    (Kind.SPLIT_NAME, "市は|山田{株式}会社を|訴えた。", [2, 2]),
    (Kind.SPLIT_NAME, "投資{信託}会社が|倒産した。", [1]),
    (Kind.SPLIT_NAME, "{トヨタ}工場が|止まった。", [1]),
    (Kind.CHANGED_MEANING, "{県内で|}初めての|地下鉄が|開業した。", [3, 2, 3]),
    (Kind.CHANGED_MEANING, "{国内}最大の|橋が|完成した。", [1, 2]),
    (Kind.CHANGED_MEANING, "男が|写真を|{無断で|}公開した。", [3, 3, 3]),
    (Kind.CHANGED_MEANING, "男が|{嘘の|}通報を|した。", [3, 2, 3]),
    (Kind.CHANGED_MEANING, "{一部}路線が|運休した。", [1]),
    (Kind.STRAY_PUNCTUATION, "2人が|死亡{、}|14人が|負傷した。", [3, 3, 3]),
    (Kind.STRAY_PUNCTUATION, "決勝が|あり{、}|北高が|優勝した。", [1, 3, 3]),
    (Kind.DANGLING, "兄は|{東京に|残り、|}弟が|家を|継いだ。", [5, 2, 5, 5, 5]),
    (Kind.BRACKETS, "市が|「{地域の|公共交通の|将来を|}考える|会」を|設けた。", [6, 2, 3, 4, 5, 6]),
    (Kind.DATELINE, "【東京＝共同】政府は|法案を|提出した。", [2, 2]),
    (Kind.DATELINE, "政府は|法案を|提出した[1]。", [2, 2]),
    (Kind.DATELINE, "　政府は|法案を|提出した。", [2, 2]),
]

SOUND = [
    ("{市役所に|よると、|}橋が|完成した。", [1, 3, 3]),
    ("大会を|12月27日{午後}に|延期した。", [2, 2]),
    ("市は|{5日}、|橋を|閉鎖した。", [3, 3, 3]),
    ("市は|{5日、|}橋を|閉鎖する{と|発表した}。", [4, 4, 3, 4]),
    ("橋が|傾いている{|ことが|分かった}。", [1, 2, 3]),
    ("市は|計画を|発表{した}。", [2, 2]),
    ("計画を|発表し{、|工事を|始め}た。", [1, 3, 3]),
    ("市は|橋を|閉鎖する|方針{を|固めた}。", [4, 2, 3, 4]),
    ("{日本放送協会(}NHK{)}が|番組を|中止した。", [2, 2]),
    ("{人気}俳優{(78)}が|引退した。", [1]),
    ("男性が|{川に|転落し、|}死亡した。", [2, 2, 3]),
    ("{市は|}図書館を|閉鎖した。", [2, 2]),
    ("男が|{県警に|}逮捕された。", [2, 2]),
    ("市長が|5日{午後7:30}、|辞任した。", [2, 2]),
    ("横浜市{の|公園}で|火災が|起きた。", [1, 3, 3]),
    ("市は|「{異論は|多いが、|}工事は|適法の|範囲内」と|答えた。", [6, 2, 5, 5, 5, 6]),
    ("{【東京＝共同】}政府は|法案を|提出した{[1]}。", [2, 2]),
]


@pytest.mark.parametrize(("kind", "text", "heads"), FAULTY)
def test_a_fault_is_named_and_its_fix_mends_it(kind, text, heads):
    sentence, kept = marked(text, heads)
    faults = [fault for fault in find_faults(sentence, kept) if fault.kind is kind]
    assert faults, find_faults(sentence, kept)
    assert faults[0].words not in [f.words for f in find_faults(sentence, faults[0].fix) if f.kind is kind]
    assert not find_faults(sentence, repair(sentence, kept))


@pytest.mark.parametrize(("text", "heads"), SOUND)
def test_a_good_compression_has_no_fault(text, heads):
    sentence, kept = marked(text, heads)
    assert find_faults(sentence, kept) == []
    assert repair(sentence, kept) == kept


@pytest.mark.parametrize(("confidence", "kinds"), [(0.6, [Kind.DANGLING]), (1.0, [])])
def test_an_object_with_a_doubtful_head_keeps_the_nearest_verb(confidence, kinds):
    sentence, kept = marked("男性を|{車で|はねて|}逃げた。", [3, 2, 3])
    first, *others = sentence.bunsetsu
    sentence = replace(sentence, bunsetsu=(first._replace(confidence=confidence), *others))
    assert find_faults(sentence, kept) == []
    decoding = Grammar(needs=grammar_of(sentence).precautions)
    assert [need.kind for need in decoding.unmet(mask_of(kept))] == kinds


def test_only_a_count_of_people_gives_its_particle_to_its_modifier():
    assert not find_faults(*marked("生徒{の|2人}が|来た。", [1, 2]))
    assert find_faults(*marked("市内{の|フランス人}が|来た。", [1, 2]))


@given(st.sampled_from([case[-2:] for case in FAULTY + SOUND]), st.data())
def test_repair_mends_any_choice_of_words(case, data):
    sentence, _ = marked(*case)
    kept = data.draw(st.frozensets(st.integers(0, len(sentence.words) - 1)))
    assert find_faults(sentence, repair(sentence, kept)) == []


def test_real_sentences_break_no_rule_themselves(public_data, parser):
    texts = [row["source"] for row in public_data.references("dev")]
    texts += ["".join(row["bunsetsu"]) for row in public_data.training_blogs[:600]]
    for sentence in parser.parse(texts):
        faults = find_faults(sentence, frozenset(range(len(sentence.words))))
        assert {fault.kind for fault in faults} <= {Kind.DATELINE}, sentence.text


def test_alignment_prefers_whole_words_and_few_cuts():
    assert align("東京都の京都料理店", "京都店", {2, 3, 4, 6, 8, 9}) == ((4, 6), (8, 9))
    assert align("橋が完成した。", "橋を完成") is None


@given(st.lists(st.tuples(st.sampled_from("あい𠮷、"), st.booleans()), max_size=30))
def test_alignment_spells_any_deletion(characters):
    source, compression = "".join(c for c, _ in characters), "".join(c for c, keep in characters if keep)
    assert text_of(source, align(source, compression)) == compression
