"""How clauses join, and which of them a sentence can end on and still claim the same."""

from enum import Enum, auto

from core.language.grammar import lexicon
from core.language.grammar.phrases import INFLECTED, Layout, Phrase
from core.language.grammar.rules import Mask
from core.language.sentence import Word, Words


class Link(Enum):
    """How a phrase joins its head."""

    # 発表し、… Both clauses are stated.
    SEQUENCE = auto()
    # …と発表した, …ことが分かった. The frame adds no doubt.
    REPORT = auto()
    # Anything else, hedges included: …と主張した, …した疑いで, …すれば.
    OTHER = auto()


def link_of(words: Words, phrase: Phrase) -> Link:
    head = phrase.head
    if head is None:
        return Link.OTHER
    if not phrase.is_predicate:
        return Link.REPORT if _is_reported_noun(phrase, head) else Link.OTHER
    last = words[phrase.last]
    if phrase.marker in ("と", "などと"):
        is_fact = _reports_fact(head) or _is_toiu_before_noun(head)
        return Link.REPORT if is_fact and last.pos[1] == "格助詞" else Link.OTHER
    if not phrase.marker and last.pos[5].startswith(("連体形", "終止形")):
        is_event = head.word.normal in lexicon.EVENT_NOUNS and phrase.has_subject
        return Link.REPORT if is_event or head.word.normal in lexicon.FACTUAL_NOUNS else Link.OTHER
    continues = phrase.marker in ("て", "で", "が", "し", "ので") or (
        not phrase.marker and (last.pos[5].startswith("連用形") or last.pos[0] == "名詞")
    )
    is_clause = phrase.word.pos[0] != "形状詞" and not is_compound_particle(phrase)
    is_complement = not phrase.commas and head.index == phrase.index + 1
    return (
        Link.SEQUENCE
        if continues and is_clause and not is_complement and _is_clause_end(head)
        else Link.OTHER
    )


def is_compound_particle(phrase: Phrase) -> bool:
    """The よると of 新聞によると, or the して of 代表として."""
    if not phrase.dependents or phrase.dependents[-1].index != phrase.index - 1 or phrase.head is None:
        return False
    marker = phrase.dependents[-1].marker
    if phrase.word.normal == "為る":
        return marker.endswith("と") and phrase.marker.startswith("て")
    return phrase.word.normal in lexicon.COMPOUND_PARTICLE_VERBS and marker.endswith(("に", "を", "と"))


def stated_phrases(layout: Layout, links: list[Link]) -> list[bool]:
    """Whether the sentence asserts each phrase: no hedge, negation or condition stands above it."""
    stated = [True] * len(layout.phrases)
    for phrase in reversed(layout.phrases[:-1]):
        head, link = phrase.head, links[phrase.index]
        assert head is not None
        if link is Link.OTHER or not stated[head.index] or _is_conjecture(layout.words, head):
            stated[phrase.index] = False
        elif link is Link.REPORT:
            # In Aし、Bしない the negation is B's alone; in AしたとBしない it covers A.
            stated[phrase.index] = not any(layout.words[w].normal in lexicon.NEGATIONS for w in head.tail)
    return stated


def endings_of(words: Words, phrase: Phrase) -> Mask:
    """The words of a stated predicate after which only neutral function words follow."""
    if not phrase.is_predicate:
        return 1 << phrase.core if phrase.word.normal in lexicon.PLAN_NOUNS else 0
    if not phrase.tail and phrase.word.pos[0] == "名詞":
        return 1 << phrase.core
    endings = 0
    chain = [phrase.core, *phrase.tail]
    for position in reversed(range(len(chain))):
        word = words[chain[position]]
        following = words[chain[position + 1]] if position + 1 < len(chain) else None
        if is_finite(word) or (position == 0 and following and _can_end_as_noun(word, following, phrase)):
            endings |= 1 << chain[position]
        # The と of したとして or したとされる reports a claim.
        if not _is_neutral(word) or (word.surface == "と" and following):
            break
    return endings


def takes_past_ending(word: Word) -> bool:
    """Whether the た that ends the sentence can follow it: 発表し[、…し]た。"""
    is_regular = word.pos[4].startswith(("上一段", "下一段", "サ行変格", "五段-サ行", "助動詞-レル"))
    return is_regular and word.pos[5] == "連用形-一般"


def is_finite(word: Word) -> bool:
    return (
        word.pos[0] in INFLECTED
        and word.pos[5].startswith(("終止形-一般", "連体形-一般"))
        and word.surface != "な"
    )


def _can_end_as_noun(word: Word, following: Word, phrase: Phrase) -> bool:
    if following.normal == "為る":
        return word.pos[2].startswith("サ変") and len(word.surface) > 1
    # With が, であった may be "took place at".
    is_copula = following.normal in ("だ", "です") and not any(d.marker == "が" for d in phrase.dependents)
    return word.pos[0] in ("名詞", "接尾辞") and is_copula and phrase.head is None


def _is_neutral(word: Word) -> bool:
    is_condition = word.pos[5].startswith(("仮定形", "意志推量形", "命令形")) or (
        word.surface == "と" and word.pos[1] == "接続助詞"
    )
    return word.normal in lexicon.NEUTRAL_ENDINGS and not is_condition


def _is_conjecture(words: Words, phrase: Phrase) -> bool:
    return any(
        words[word].normal in ("らしい", "たい", "べし", "そう", "よう", "か", "ば")
        or (words[word].normal == "と" and word != phrase.last and words[word - 1].pos[0] in INFLECTED)
        or words[word].pos[5].startswith(("仮定形", "意志推量形"))
        for word in phrase.tail
    )


def _is_clause_end(phrase: Phrase) -> bool:
    is_verbal_noun = phrase.head is None and phrase.word.pos[2].startswith("サ変")
    is_plan = phrase.word.normal in lexicon.RELATIONAL_NOUNS
    return (phrase.is_predicate or is_verbal_noun) and not is_plan


def _is_toiu_before_noun(phrase: Phrase) -> bool:
    return phrase.word.normal == "言う" and not phrase.tail and phrase.head is not None


def _is_reported_noun(phrase: Phrase, head: Phrase) -> bool:
    noun = phrase.word.normal
    if noun in lexicon.PLAN_NOUNS:
        return _reports_fact(head) or head.word.normal in lexicon.PLAN_VERBS
    if noun in lexicon.EVENT_NOUNS:
        return phrase.marker == "で" or head.word.normal in ("有る", "起きる", "発生", "起こる")
    return noun in lexicon.FACTUAL_NOUNS and _reports_fact(head)


def _reports_fact(phrase: Phrase) -> bool:
    if phrase.word.normal in lexicon.FACTUAL_VERBS or phrase.word.normal in lexicon.FACTUAL_STATES:
        return True
    return phrase.word.normal in lexicon.LIGHT_VERBS and any(
        dependent.word.normal in lexicon.FACTUAL_STATES for dependent in phrase.dependents
    )
