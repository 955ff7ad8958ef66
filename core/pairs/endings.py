"""Section 2.3: where a sentence may end, which decides the candidates for an inner root."""

from collections.abc import Callable

from core.language.sentence import Kept, Sentence, Word
from core.pairs.blocks import SYMBOLS, is_verbal_noun
from core.pairs.nodes import BunsetsuSet, each_of

# The word at which a node can close a sentence, given the node and the words in asides.
Ending = Callable[[Sentence, BunsetsuSet, Kept], int | None]

_NOUNS = frozenset({"名詞", "代名詞", "接尾辞"})
# What may follow a verbal noun in its bunsetsu without changing its voice, polarity or mood.
_PLAIN_CONTINUATIONS = frozenset({"し", "して", "しており", "していて"})
_FINITE_FORMS = ("終止形", "連体形")


def can_end_sentence(word: Word, following: Word | None) -> bool:
    """Footnote 4, read literally: any noun before a particle will do."""
    if word.pos[0] not in _NOUNS and not (word.pos[0] in ("動詞", "助動詞") and word.surface == word.lemma):
        return False
    if following is None:
        return True
    is_adnominal = following.surface == "の" and following.pos[1] == "格助詞"
    return not (following.pos[0] == "助動詞" or following.pos[0] in _NOUNS or is_adnominal)


def literal_ending(source: Sentence, node: BunsetsuSet, asides: Kept) -> int | None:
    """The node's last word that can end a sentence."""
    words = source.words
    for index in reversed(list(each_of(node))):
        bunsetsu = source.bunsetsu[index]
        for place in reversed(range(bunsetsu.first, bunsetsu.stop)):
            following = words[place + 1] if place + 1 < len(words) else None
            if place not in asides and can_end_sentence(words[place], following):
                return place
    return None


def predicate_ending(source: Sentence, node: BunsetsuSet, asides: Kept) -> int | None:
    """A finite predicate in the node's last bunsetsu, or a verbal noun that is used as one."""
    bunsetsu, words = source.bunsetsu[node.bit_length() - 1], source.words
    rest = ""
    for place in reversed(range(bunsetsu.first, bunsetsu.stop)):
        word = words[place]
        if place in asides or word.pos[0] in SYMBOLS:
            continue
        if word.pos[5].startswith(_FINITE_FORMS) and word.surface not in ("な", "べき"):
            return place
        if word.pos[0] in _NOUNS:
            is_predicate = rest in _PLAIN_CONTINUATIONS
            return place if is_predicate and is_verbal_noun(word) else None
        rest = word.surface + rest
    return None
