"""Rules that keep a bunsetsu's particles, inflections and commas in their place."""

from itertools import pairwise

from core.language.brackets import OPENING
from core.language.grammar import lexicon
from core.language.grammar.dependents import lent_cores
from core.language.grammar.phrases import Phrase
from core.language.grammar.rules import FaultKind, Grammar, Mask, Neighbour, members
from core.language.sentence import Word, Words

_BROKEN = FaultKind.BROKEN_PHRASE


def add_particle_rules(grammar: Grammar, words: Words, phrase: Phrase) -> None:
    """Content needs a core, a core its function words, and each of those the one before."""
    cores = phrase.cores
    content = (2 << phrase.core) - (1 << phrase.content[0])
    for word in phrase.content:
        if not cores >> word & 1 and words[word].surface not in OPENING:
            grammar.need(word, cores >> word << word & content, FaultKind.SPLIT_NAME)
    tail = phrase.tail
    if _may_lose_first_particle(words, phrase):
        grammar.before[tail[0]] = Neighbour(cores, phrase.core, _BROKEN)
        content, cores, tail = content | 1 << tail[0], cores | 1 << tail[0], tail[1:]
    if not tail:
        phrase.anchor = phrase.cores
        return
    lent = lent_cores(phrase)
    phrase.anchor = phrase.cores if phrase.is_predicate else 1 << tail[0]
    grammar.before[tail[0]] = Neighbour(cores | lent, phrase.core, _BROKEN)
    for core in members(cores):
        _may_follow(grammar, core, content | 1 << tail[0], tail[0], _kind_of_losing(words[tail[0]]))
    for core in members(lent):
        if own := grammar.after.get(core):
            grammar.after[core] = own._replace(any_of=own.any_of | 1 << tail[0])
    for word, following in pairwise(tail):
        kind = _kind_of_losing(words[following])
        grammar.after[word] = Neighbour(1 << following, following, kind)
        grammar.before[following] = Neighbour(1 << word, word, _BROKEN)


def add_comma_rules(grammar: Grammar, phrases: list[Phrase]) -> None:
    """A comma may outlive its phrase if it then follows another pause: 県警は[20日]、."""
    pauses = 0
    for phrase in phrases:
        own = 1 << phrase.last | (phrase.cores if phrase.is_time or not phrase.tail else 0)
        for comma in phrase.commas:
            grammar.before[comma] = Neighbour(own | pauses, comma, FaultKind.STRAY_PUNCTUATION)
            own, pauses = 1 << comma, pauses if len(phrase.commas) == 1 else 0
        if phrase.commas and phrase.head and (allowed := _in_place_of_comma(phrase, phrases)):
            grammar.after[phrase.last] = Neighbour(allowed, phrase.commas[0], FaultKind.STRAY_PUNCTUATION)
        if phrase.is_time and not phrase.tail:
            pauses |= phrase.cores
        elif (phrase.marker and phrase.marker != "の") or (phrase.is_predicate and phrase.commas):
            pauses |= 1 << phrase.last


def _in_place_of_comma(phrase: Phrase, phrases: list[Phrase]) -> Mask:
    """What may follow a phrase that would run into the next: 東京、大阪, or 2人が死亡、14人が負傷."""
    assert phrase.head is not None
    if phrase.is_predicate and not phrase.marker:
        commas = sum(1 << comma for later in phrases[phrase.index :] for comma in later.commas)
        return commas | (1 << phrases[-1].last if phrase.tail or phrase.word.pos[0] == "動詞" else 0)
    if phrase.tail or phrase.is_time:
        return 0
    return 1 << phrase.commas[0] | _particles_of(phrase.head)


def lend_final_past(grammar: Grammar, stems: Mask, past: int) -> None:
    """Lets the た that ends the sentence follow an earlier stem: 発表し[、…し]た。"""
    if stems and (own := grammar.before.get(past)):
        grammar.before[past] = own._replace(any_of=own.any_of | stems)


def _may_follow(grammar: Grammar, word: int, words: Mask, own: int, kind: FaultKind) -> None:
    earlier = grammar.after.get(word)
    grammar.after[word] = (
        earlier._replace(any_of=earlier.any_of & words) if earlier else Neighbour(words, own, kind)
    )


def _particles_of(phrase: Phrase) -> Mask:
    return sum(1 << word for word in phrase.tail[:2])


def _may_lose_first_particle(words: Words, phrase: Phrase) -> bool:
    """The など of などを, and the に of 22日に、."""
    if phrase.is_time:
        return phrase.marker == "に" and bool(phrase.commas) and len(phrase.tail) == 1
    return len(phrase.tail) > 1 and words[phrase.tail[0]].normal == "など" and not phrase.is_predicate


def _kind_of_losing(word: Word) -> FaultKind:
    return FaultKind.CHANGED_MEANING if word.normal in lexicon.NEGATIONS else _BROKEN
