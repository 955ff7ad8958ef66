"""A headline, analysed only as far as matching needs: words and blocks, but no tree."""

import re
from dataclasses import dataclass

from core.language.sentence import Word
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.language.words import split_words
from core.pairs.blocks import is_content, noun_blocks

_LABEL = re.compile(
    r"【[^】]*】|〔[^〕]*〕|[\[［][^\]］]*[\]］]"
    r"|(?:^|(?<=[】〕\]］]))\s*(?:[^\s、「『:：]{1,8}(?<!\d)[:：]|(?:訃報|社説)(?![ぁ-ん])|[速続詳]報\s)"
)


@dataclass(frozen=True)
class Headline:
    text: str
    words: tuple[Word, ...]
    # Indices of the content words, and the blocks, outside labels such as 社説： and 【大阪】.
    content: tuple[int, ...]
    blocks: tuple[range, ...]


def analyse_headline(text: str, user_dictionary: UserDictionary = NO_USER_WORDS) -> Headline:
    words = split_words(text, user_dictionary)
    stretches = _outside_labels(text, words)
    content = [index for first, stop in stretches for index in range(first, stop) if is_content(words[index])]
    return Headline(text, words, tuple(content), tuple(noun_blocks(words, stretches)))


def _outside_labels(text: str, words: tuple[Word, ...]) -> list[tuple[int, int]]:
    edges = [0]
    for label in _LABEL.finditer(text):
        edges += [sum(word.end <= offset for word in words) for offset in label.span()]
    edges.append(len(words))
    stretches = [(first, stop) for first, stop in zip(edges[::2], edges[1::2], strict=True) if first < stop]
    # Brackets round the whole headline are no label.
    return stretches or [(0, len(words))]
