"""Rules between bunsetsu: what a phrase can hang on."""

from collections.abc import Iterator

from core.language.grammar import lexicon
from core.language.grammar.clauses import Link, is_compound_particle
from core.language.grammar.compounds import is_part_of, is_place
from core.language.grammar.phrases import Phrase
from core.language.grammar.rules import FaultKind, Grammar, Mask, Need, members

_CASE_MARKERS = ("が", "は", "で")
# By particle, the parser's probability below which a head is often wrong.
_DOUBT = {"を": 0.8, "が": 0.75}


def possible_heads(phrase: Phrase, links: list[Link], stated: list[bool]) -> Mask:
    """Its own head, and the words that it is also true of when that head is dropped."""
    head = phrase.head
    assert head is not None
    if not head.is_predicate and head.head:
        if phrase.marker in _CASE_MARKERS and not head.word.pos[2].startswith("サ変") and not head.commas:
            return head.cores | _nearest_predicate(head).cores
        return head.cores | _outer_nouns(phrase, head) | lent_cores(head, after=phrase.index)
    is_setting = phrase.is_time or (phrase.marker in ("で", "では") and not phrase.is_predicate)
    if not (
        is_setting
        or phrase.is_subject
        or links[phrase.index] is Link.SEQUENCE
        or is_compound_particle(phrase)
    ):
        return head.cores
    heads = head.cores | _later_predicates(phrase, head, links)
    for inner in _inner_predicates(phrase, head, links, stated):
        heads |= inner.cores
    return heads


def add_rival_head_rule(grammar: Grammar, phrase: Phrase, phrases: list[Phrase]) -> None:
    """An argument with a doubtful head keeps the nearest verb too: 男性を[はねて]逃げた."""
    if phrase.confidence >= _DOUBT.get(phrase.marker, 0) or phrase.is_predicate or phrase.head is None:
        return
    if phrase.commas:
        return
    between = phrases[phrase.index + 1 : phrase.head.index]
    kinds = ("動詞", "名詞", "形容詞") if phrase.marker == "が" else ("動詞", "名詞")
    verbs = (p for p in between if p.is_predicate and p.word.pos[0] in kinds)
    rival = next((verb for verb in verbs if not is_compound_particle(verb)), None)
    if (
        rival
        and not rival.commas
        and all(dependent.marker != phrase.marker for dependent in rival.dependents)
    ):
        grammar.precautions += [
            Need(1 << word, rival.cores, FaultKind.DANGLING) for word in members(phrase.anchor)
        ]


def lent_cores(phrase: Phrase, after: int = -1) -> Mask:
    """The nouns that can take over this phrase's particle: 市川市[の駅]で, 契約金[や費用]を."""
    if phrase.is_predicate or not phrase.dependents:
        return 0
    nearest = phrase.dependents[-1]
    if nearest.index <= after or nearest.is_predicate or not _can_stand_for(nearest, phrase):
        return 0
    return nearest.cores | lent_cores(nearest, after)


def _can_stand_for(modifier: Phrase, noun: Phrase) -> bool:
    if modifier.word.pos[0] not in ("名詞", "接尾辞") or modifier.is_time != noun.is_time:
        return False
    if modifier.marker == "の":
        is_within = is_part_of(noun.word, modifier.word) or (
            is_place(modifier.word) and noun.word.normal in lexicon.SITES and noun.marker == "で"
        )
        return is_within or noun.is_time or _is_transparent(noun)
    return modifier.marker in ("や", "") and noun.word.normal not in lexicon.HEDGE_NOUNS


def _is_transparent(noun: Phrase) -> bool:
    """2人 is, but ユダヤ人 is not."""
    return noun.word.normal in lexicon.TRANSPARENT_NOUNS and (len(noun.content) == 1 or noun.is_count)


def shared_with(subject: Phrase, links: list[Link], stated: list[bool]) -> Mask:
    """The predicates that it is the subject of."""
    head = subject.head
    if head is None or not head.is_predicate:
        return 0
    inner = _inner_predicates(subject, head, links, stated)
    return head.cores | _later_predicates(subject, head, links) | sum(clause.cores for clause in inner)


def _nearest_predicate(phrase: Phrase) -> Phrase:
    """Where a case-marked phrase belongs when the parser has hung it on a noun."""
    while phrase.head and not phrase.is_predicate:
        phrase = phrase.head
    return phrase


def _outer_nouns(phrase: Phrase, noun: Phrase) -> Mask:
    """販売した[川口市の]マンション"""
    outer = noun.head
    if (
        phrase.marker in ("と", "や")
        or outer is None
        or noun.marker not in ("の", "", "や")
        or noun.word.normal in lexicon.HEDGE_NOUNS
    ):
        return 0
    if phrase.marker == "の" and noun.marker == "の" and noun.word.normal in lexicon.PEOPLE:
        return 0
    if outer.is_predicate:
        is_noun = outer.word.pos[0] == "名詞" and not outer.word.pos[2].startswith("サ変")
        return outer.cores if is_noun and outer.head is None else 0
    return outer.cores | _outer_nouns(phrase, outer)


def _later_predicates(phrase: Phrase, head: Phrase, links: list[Link]) -> Mask:
    """A topic or a date set off by a comma reaches past any clause; the rest only past し、."""
    # In 決勝が行われ、優勝した the final wins nothing.
    if phrase.is_subject and head.word.normal in lexicon.STAGING_VERBS and phrase.marker == "が":
        return 0
    reaches_far = bool(phrase.commas) and (phrase.marker == "は" or phrase.is_time)
    heads = 0
    while head.head and (reaches_far or links[head.index] is Link.SEQUENCE):
        head = head.head
        if phrase.is_subject and head.has_subject:
            break
        if phrase.marker == "が" and head.word.normal in lexicon.IMPERSONAL:
            break
        if head.is_predicate or head.head is None:
            heads |= head.cores
    return heads


def _inner_predicates(
    phrase: Phrase, outer: Phrase, links: list[Link], stated: list[bool]
) -> Iterator[Phrase]:
    """In A社は、B社を買収すると発表した, the topic is the subject of 買収する too; a date is not its date."""
    if phrase.is_subject and outer.word.normal in lexicon.NEWS_VERBS:
        return
    for inner in outer.dependents:
        if inner.index <= phrase.index or not stated[inner.index]:
            continue
        if not inner.has_subject if phrase.is_subject else links[inner.index] is Link.SEQUENCE:
            if inner.is_predicate or inner.word.normal in lexicon.PLAN_NOUNS:
                yield inner
            yield from _inner_predicates(phrase, inner, links, stated)
