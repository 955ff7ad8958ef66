"""Content words, and the runs of nouns that the paper calls blocks."""

import re
from collections.abc import Iterable, Sequence

from core.language.sentence import Word

CONTENT = frozenset({"名詞", "動詞", "副詞", "形容詞", "形状詞"})
SYMBOLS = frozenset({"補助記号", "空白"})

# The paper's dictionary counts suffixes and adjectival nouns as nouns.
_LETTERS = {"接頭辞": "p", "名詞": "n", "形状詞": "n", "接尾辞": "n"}
_BLOCK = re.compile("p*n+")


def is_content(word: Word) -> bool:
    return word.pos[0] in CONTENT and word.pos[1] != "助動詞語幹"


def is_verbal_noun(word: Word) -> bool:
    return word.pos[0] == "名詞" and word.pos[2].startswith("サ変")


def matching_forms(words: Iterable[Word]) -> list[str]:
    """Equal for inflections, and for variants in width, case, numerals and spelling."""
    return [word.normal.lower() for word in words]


def noun_blocks(words: Sequence[Word], stretches: Iterable[tuple[int, int]]) -> list[range]:
    """Section 2.1: each run of nouns inside one of the stretches, with the prefixes before it."""
    letters = "".join([_LETTERS.get(word.pos[0], " ") for word in words])
    return [range(*run.span()) for first, stop in stretches for run in _BLOCK.finditer(letters, first, stop)]


def appears_in_order(parts: Iterable[str], whole: Iterable[str]) -> bool:
    remaining = iter(whole)
    return all(part in remaining for part in parts)
