"""CoNLL-U. Each bunsetsu's words hang on its head word, and head words on each other as `dep`."""

from collections.abc import Mapping

from core.language.sentence import ROOT, Kept, Sentence, Word
from core.pairs.blocks import is_verbal_noun
from core.pairs.head_words import head_word, is_helping

# By the first two levels of the part of speech, or else the first.
_UNIVERSAL_TAGS = {
    "名詞": "NOUN",
    "名詞-固有名詞": "PROPN",
    "名詞-数詞": "NUM",
    "名詞-助動詞語幹": "AUX",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞": "ADJ",
    "形状詞-助動詞語幹": "AUX",
    "連体詞": "DET",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX",
    "助詞": "ADP",
    "助詞-接続助詞": "SCONJ",
    "助詞-準体助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "接頭辞": "NOUN",
    "接尾辞": "PART",
    "接尾辞-名詞的": "NOUN",
    "記号": "SYM",
    "補助記号": "PUNCT",
    "補助記号-一般": "SYM",
}
_RELATIONS_AFTER_HEAD = {"ADP": "case", "AUX": "aux", "SCONJ": "mark", "PART": "mark", "PUNCT": "punct"}
_RELATIONS_BEFORE_HEAD = {"NOUN": "compound", "PROPN": "compound", "NUM": "nummod", "PUNCT": "punct"}


def conllu_text(sentence: Sentence, kept: Kept, comments: Mapping[str, object]) -> str:
    """Spaces are no tokens: they show as the absence of SpaceAfter=No."""
    words = sentence.words
    tokens = [index for index, word in enumerate(words) if word.surface.strip()]
    number = {index: place for place, index in enumerate(tokens, 1)} | {ROOT: 0}
    heads = [head_word(sentence, index) for index in range(len(sentence.bunsetsu))]
    texts = {**comments, "text": sentence.text}
    lines = [f"# {name} = {text}" for name, value in texts.items() if (text := _one_line(str(value)))]
    previous = None
    for index in tokens:
        word, bunsetsu = words[index], sentence.bunsetsu_of_word[index]
        tag = _universal_tag(sentence, index, heads[bunsetsu])
        if index == (head := heads[bunsetsu]):
            head = _governor(sentence, bunsetsu, heads, tokens[-1])
            relation = "root" if head == ROOT else "dep"
        else:
            relation = (_RELATIONS_AFTER_HEAD if index > head else _RELATIONS_BEFORE_HEAD).get(tag, "dep")
        marks = f"BunsetuBILabel={'I' if bunsetsu == previous else 'B'}|Keep={int(index in kept)}"
        spacing = "" if sentence.text[word.end : word.end + 1].isspace() else "|SpaceAfter=No"
        form, lemma = _one_line(word.surface), _one_line(word.lemma) or "_"
        fields = number[index], form, lemma, tag, _own_tag(word), "_", number[head], relation, "_"
        lines.append("\t".join([*map(str, fields), marks + spacing]))
        previous = bunsetsu
    return "\n".join([*lines, "", ""])


def _governor(sentence: Sentence, bunsetsu: int, heads: list[int], last_token: int) -> int:
    """A bunsetsu of nothing but spaces is passed through."""
    root = sentence.bunsetsu_of_word[last_token]
    if bunsetsu == root:
        return ROOT
    above = sentence.bunsetsu[bunsetsu].head
    while above < root and not sentence.words[heads[above]].surface.strip():
        above = sentence.bunsetsu[above].head
    return heads[min(above, root)]


def _universal_tag(sentence: Sentence, index: int, head: int) -> str:
    word, stop = sentence.words[index], sentence.bunsetsu[sentence.bunsetsu_of_word[index]].stop
    if index > head and is_helping(word):
        return "AUX"
    if is_verbal_noun(word) and index + 1 < stop and is_helping(sentence.words[index + 1]):
        return "VERB"
    return _UNIVERSAL_TAGS.get("-".join(word.pos[:2])) or _UNIVERSAL_TAGS.get(word.pos[0], "X")


def _own_tag(word: Word) -> str:
    return "-".join([level for level in word.pos[:4] if level != "*"])


def _one_line(text: str) -> str:
    return " ".join(text.split())
