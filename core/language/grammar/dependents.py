"""Rules between bunsetsu: what a phrase can hang on, and what it cannot do without."""

from collections.abc import Iterator

from core.language.grammar import lexicon
from core.language.grammar.clauses import Link, is_compound_particle
from core.language.grammar.compounds import is_part_of, is_place
from core.language.grammar.phrases import Phrase, is_number
from core.language.grammar.rules import FaultKind, Grammar, Mask
from core.language.sentence import Word

Words = tuple[Word, ...]
_CASE_MARKERS = ("が", "は", "で")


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


def add_argument_rules(grammar: Grammar, words: Words, phrase: Phrase, links: list[Link]) -> None:
    for dependent in phrase.dependents:
        if kind := why_required(words, dependent, phrase):
            grammar.need_each(phrase.cores, dependent.anchor, kind)
    if not phrase.is_predicate or is_compound_particle(phrase):
        return
    if arguments := sum(d.anchor for d in phrase.dependents if not d.is_time and not is_compound_particle(d)):
        grammar.need_each(phrase.cores, arguments | _shared_subjects(phrase, links), FaultKind.LOST_ARGUMENT)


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


def _shared_subjects(phrase: Phrase, links: list[Link]) -> Mask:
    subjects = 0
    for clause in phrase.dependents:
        if links[clause.index] is Link.SEQUENCE:
            subjects |= sum(d.anchor for d in clause.dependents if d.is_subject) | _shared_subjects(
                clause, links
            )
    return subjects


def why_required(words: Words, dependent: Phrase, head: Phrase) -> FaultKind | None:
    is_nearest = dependent is head.dependents[-1]
    if is_nearest and is_compound_particle(head):
        return FaultKind.COMPOUND_PARTICLE
    if is_nearest and (_is_relational(words, head) or _is_completed_by(words, dependent, head)):
        return FaultKind.BARE_NOUN
    if _is_conjunct(words, dependent, head):
        return FaultKind.HALF_COORDINATION
    if _is_condition(words, dependent) or _limits_claim(dependent, head):
        return FaultKind.CHANGED_MEANING
    takes_arguments = head.is_predicate or head.word.pos[2].startswith("サ変")
    return FaultKind.LOST_ARGUMENT if takes_arguments and _is_argument(dependent, head) else None


def _is_relational(words: Words, phrase: Phrase) -> bool:
    first = words[phrase.content[0]]
    is_short = phrase.is_count or len(phrase.content) == 2
    if is_short and phrase.word.normal in ("目", "後", "前"):
        return True
    if phrase.marker == "で" and len(phrase.content) == 1 and first.normal in lexicon.CASE_NOUNS:
        return True
    is_alone = len(phrase.content) == 1 or words[phrase.content[1]].pos[0] == "接尾辞"
    return first.pos[0] in ("助詞", "助動詞", "接尾辞") or (
        is_alone and first.normal in lexicon.RELATIONAL_NOUNS
    )


def _is_completed_by(words: Words, dependent: Phrase, noun: Phrase) -> bool:
    """The 園児 of 園児14名, the 島の of 島の西海上, and the clause of 辞任すべきだとの意見."""
    if dependent.marker == "との":
        return True
    if dependent.marker == "の" and not noun.is_predicate:
        return words[noun.content[0]].normal in lexicon.DIRECTIONS
    is_bare = not (dependent.tail or dependent.commas or dependent.is_time or dependent.is_predicate)
    return (
        is_bare
        and noun.is_count
        and noun.word.normal in ("人", "名")
        and dependent.word.pos[0] in ("名詞", "接尾辞")
    )


def _limits_claim(dependent: Phrase, head: Phrase) -> bool:
    """The 県内で of 県内で初の, and the 無断で of 無断で公開した."""
    if head.word.normal in lexicon.SUPERLATIVES:
        return dependent.marker in ("で", "では", "て", "ては") and dependent.index == head.index - 1
    is_adverb = dependent.marker in ("", "で", "に", "て") and not dependent.commas
    return head.is_predicate and is_adverb and dependent.word.normal in lexicon.WRONGFUL_MANNERS


def _is_conjunct(words: Words, dependent: Phrase, head: Phrase) -> bool:
    if dependent.is_predicate:
        return False
    if dependent.marker == "から":
        ends = (d for d in (head, *head.dependents) if d.index > dependent.index)
        return any(end.marker.startswith(lexicon.RANGE_ENDS) for end in ends) or (
            head.is_time and dependent.is_time
        )
    if dependent.marker in ("まで", "までに") and any(d.marker == "から" for d in head.dependents):
        return True
    if head.is_predicate:
        return False
    # 18、19日 and 東京、大阪両都市 share their last words.
    if dependent.commas and not dependent.tail:
        is_numeral = is_number(dependent.word) and not dependent.is_time
        return is_numeral or any(words[word].surface == "両" for word in head.content)
    return dependent.marker == "と" or head.word.normal in lexicon.COORDINATORS


def _is_condition(words: Words, phrase: Phrase) -> bool:
    if is_compound_particle(phrase):
        return False
    if phrase.word.normal == "場合":
        return True
    return phrase.is_predicate and (phrase.marker == "ば" or words[phrase.last].pos[5].startswith("仮定形"))


def _is_argument(dependent: Phrase, head: Phrase) -> bool:
    marker = dependent.marker
    if marker.endswith("を") or (marker.endswith("が") and not dependent.is_predicate):
        return True
    if marker == "と" and not (dependent.is_predicate or dependent.is_time):
        return True
    # Who said it.
    if dependent.is_subject and any(d.is_predicate and d.marker == "と" for d in head.dependents):
        return True
    if marker == "も" and dependent.is_subject and dependent.index == head.index - 1:
        return True
    if marker in ("より", "よりも") and head.word.pos[0] in ("形容詞", "形状詞"):
        return True
    is_adjacent = dependent.index == head.index - 1 and not dependent.commas
    if (
        head.word.normal in lexicon.LIGHT_VERBS
        and len(head.content) == 1
        and is_adjacent
        and marker in ("", "に", "と", "も", "は")
    ):
        return True
    # The subject of 関係のない.
    if marker == "の" and is_adjacent and head.word.pos[0] in ("動詞", "形容詞"):
        return True
    if dependent.is_predicate:
        return marker in ("と", "などと", "か") and not is_compound_particle(dependent) and is_adjacent
    # Which police made the arrest can go.
    is_optional = dependent.is_time or (
        dependent.word.normal in lexicon.AUTHORITIES and len(head.dependents) > 1
    )
    return is_adjacent and marker in ("に", "へ") and not is_optional
