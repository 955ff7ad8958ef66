"""The words that stand for a bunsetsu, for formats whose trees join words."""

from core.language.sentence import Sentence, Word
from core.pairs.blocks import SYMBOLS, is_content
from core.pairs.nodes import words_in_asides


def head_word(sentence: Sentence, index: int) -> int:
    """Its last content word, though not a helping one such as the し of 建設した."""
    words = _plain_words(sentence, index)
    content = [each for each in words if is_content(sentence.words[each])] or words[:1]
    return next((each for each in reversed(content) if not is_helping(sentence.words[each])), content[0])


def is_helping(word: Word) -> bool:
    return word.pos[1] == "非自立可能"


def function_word(sentence: Sentence, index: int) -> int:
    return _plain_words(sentence, index)[-1]


def _plain_words(sentence: Sentence, index: int) -> list[int]:
    """Without spaces, punctuation and asides, as far as that leaves any word."""
    first, stop, _, _ = sentence.bunsetsu[index]
    words = list(range(first, stop))
    words = [each for each in words if sentence.words[each].surface.strip()] or words
    plain = [each for each in words if sentence.words[each].pos[0] not in SYMBOLS]
    asides = words_in_asides(sentence) if len(plain) < len(words) else frozenset()
    return [each for each in plain if each not in asides] or plain or words
