"""Bunsetsu tags and the nouns taken from them (paper, 3.1.3 step 2 and 3.2.1)."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from core.language.sentence import Sentence, Word
from core.spans import Span

# The paper's analyser counts affixes and adjectival nouns as nouns.
NOMINAL = frozenset(("名詞", "接頭辞", "接尾辞", "形状詞", "代名詞"))
MARKS = frozenset(("補助記号", "空白", "記号"))
FUNCTION = frozenset(("助詞", "助動詞"))


class Tag(StrEnum):
    NOUN = "名詞節"
    VERB = "動詞節"
    OTHER = "その他"


class Noun(NamedTuple):
    text: str
    # The last word of a compound, which stands for it.
    representative: str
    span: Span


def words_of(sentence: Sentence, index: int) -> tuple[Word, ...]:
    bunsetsu = sentence.bunsetsu[index]
    return sentence.words[bunsetsu.first : bunsetsu.stop]


def tag_bunsetsu(words: Sequence[Word]) -> Tag:
    """Step 2. A noun bunsetsu has only nouns and particles; a verb bunsetsu has a verb and no noun."""
    kinds = {word.pos[0] for word in words} - MARKS
    if kinds & NOMINAL:
        return Tag.NOUN if kinds <= NOMINAL | {"助詞"} else Tag.OTHER
    return Tag.VERB if kinds & {"動詞", "助動詞"} else Tag.OTHER


def function_words(words: Sequence[Word]) -> tuple[str, ...]:
    """The particles, auxiliaries and commas at the end of a bunsetsu."""
    ending: list[str] = []
    for word in reversed(words):
        if word.pos[0] in FUNCTION or word.pos[1] == "読点":
            ending.append(word.surface)
        elif word.pos[0] not in MARKS:
            break
    return tuple(reversed(ending))


def compound_noun(words: Sequence[Word]) -> Noun:
    """The first run of nouns in a noun bunsetsu; a name's ・ does not end it."""
    run: list[Word] = []
    for word in words:
        if word.pos[0] in NOMINAL or (run and word.surface == "・"):
            run.append(word)
        elif run:
            break
    while run[-1].pos[0] not in NOMINAL:
        run.pop()
    return Noun("".join(word.surface for word in run), run[-1].normal, (run[0].start, run[-1].end))


def extract_nouns(sentence: Sentence) -> Iterator[Noun]:
    """Table 3. Nouns in neighbouring bunsetsu that の joins are one noun: 日本の外交."""
    start = None
    tags = [tag_bunsetsu(words_of(sentence, index)) for index in range(len(sentence.bunsetsu))]
    for index, (tag, following) in enumerate(zip(tags, [*tags[1:], Tag.OTHER], strict=False)):
        if tag is not Tag.NOUN:
            continue
        words = words_of(sentence, index)
        noun = compound_noun(words)
        start = noun.span[0] if start is None else start
        if not (following is Tag.NOUN and sentence.text[noun.span[1] : words[-1].end] == "の"):
            yield Noun(sentence.text[start : noun.span[1]], noun.representative, (start, noun.span[1]))
            start = None
