"""What a phrase loses when one of its dependents is left out."""

import math
from collections.abc import Sequence

from core.language.grammar import lexicon as grammar
from core.language.grammar.clauses import is_compound_particle
from core.language.grammar.dependents import why_required
from core.language.grammar.phrases import Phrase, is_number
from core.language.grammar.rules import Mask
from core.language.sentence import Word
from core.titles.grounded import lexicon
from core.titles.grounded.outline import Outline, case_of

REQUIRED = math.inf
COST_OF_BARE_NOUN = 0.6
COST_OF_LOST_COMPLEMENT = 0.4
COST_OF_LOST_ARGUMENT = 0.2
COST_OF_LOST_CONJUNCT = 0.15
# What a compression pays where a pattern would have been refused.
COST_OF_BREACH = 1.0


def cost_of_dropping(outline: Outline, dependent: Phrase, head: Phrase) -> float:
    if outline.is_attribution(dependent):
        return 0.0
    is_nearest = dependent is head.dependents[-1]
    if dependent.is_time:
        is_complement = head.word.normal in ("為る", "成る") and dependent.marker.endswith("と")
        needs_it = (
            is_complement
            or is_compound_particle(head)
            or (not head.is_predicate and _needs_modifier(outline, head))
        )
        return REQUIRED if is_nearest and needs_it else 0.0
    if why_required(outline.words, dependent, head) or dependent.word.normal in lexicon.QUALIFIERS:
        return REQUIRED
    if lexicon.SUPERLATIVE.search(outline.text(head.content)) and (is_nearest or not dependent.is_predicate):
        return REQUIRED
    if head.is_predicate:
        return _cost_to_predicate(outline, dependent, head)
    if is_nearest and dependent.word.pos[0] != "連体詞" and _needs_modifier(outline, head):
        return REQUIRED
    return COST_OF_LOST_CONJUNCT if dependent.marker == "や" else 0.0


def is_prelude(clause: Phrase) -> bool:
    """会議が開かれ、 only sets the scene, unlike 火災があり、."""
    is_incident = any(d.is_subject and lexicon.INCIDENT.search(d.word.surface) for d in clause.dependents)
    return clause.word.normal in lexicon.STAGING - {"発生", "起きる", "起こる"} and not is_incident


def is_generic(words: Sequence[Word]) -> bool:
    """Short and nameless, like 関係者 or 日本版."""
    is_named = words[-1].pos[1] == "固有名詞" or words[-1].normal in grammar.PLACE_UNITS
    is_named |= any(
        word.pos[2] == "人名" or (word.surface.isascii() and not is_number(word)) for word in words
    )
    return not is_named and sum(len(word.surface) for word in words) <= 4


def cost_of_compression(outline: Outline, kept: Mask) -> float:
    """What patterns would pay for the same omissions."""
    cost = 0.0
    for phrase in outline.phrases:
        own = [outline.words[index] for index in phrase.content if kept >> index & 1]
        if not own:
            # A particle that has moved to another noun: 台湾[の男]が.
            cost += COST_OF_BARE_NOUN * (phrase.is_subject and bool(kept >> phrase.last & 1))
            continue
        lost = [d for d in phrase.dependents if not any(kept >> index & 1 for index in d.content + d.tail)]
        cost += sum(min(cost_of_dropping(outline, dependent, phrase), COST_OF_BREACH) for dependent in lost)
        is_cut = len(own) < len(phrase.content) or bool(lost)
        if not phrase.is_predicate and not phrase.is_time and is_cut and len(lost) == len(phrase.dependents):
            cost += COST_OF_BARE_NOUN * is_generic(own)
    return cost


def _cost_to_predicate(outline: Outline, dependent: Phrase, head: Phrase) -> float:
    is_last = dependent is head.dependents[-1] and not dependent.commas
    is_light = outline.is_copula(head) or head.word.normal in ("為る", "成る")
    if dependent.is_subject or (is_last and is_light):
        return REQUIRED
    is_charge = dependent.word.normal in ("容疑", "疑い", "罪")
    if dependent.is_predicate:
        return _cost_of_dropping_clause(outline, dependent, head)
    # 遺体で見つかる, 詐欺容疑で逮捕
    if case_of(dependent) == "で" and (is_charge or (is_last and not outline.is_place(dependent))):
        return COST_OF_LOST_COMPLEMENT
    if case_of(dependent) not in ("に", "と", "へ", "から"):
        return 0.0
    has_object = any(d.marker.endswith("を") for d in head.dependents)
    return COST_OF_LOST_ARGUMENT if has_object else COST_OF_LOST_COMPLEMENT


def _cost_of_dropping_clause(outline: Outline, clause: Phrase, head: Phrase) -> float:
    if is_compound_particle(clause):
        return COST_OF_LOST_ARGUMENT * outline.particle(clause).startswith(("について", "として", "に対"))
    if clause.marker in ("と", "よう") and outline.words[clause.last].pos[1] != "接続助詞":
        return REQUIRED
    # In 機体を発見し、撃墜した the last verb has its object only from the clause.
    has_own = any(not d.is_predicate and not d.is_time and d.marker != "は" for d in head.dependents)
    if not outline.is_clause(clause):
        return 0.0
    # One with a subject of its own is often the cause, without which the last is no news.
    is_cause = clause.has_subject and head.has_subject and not is_prelude(clause)
    return COST_OF_LOST_COMPLEMENT * is_cause if has_own else COST_OF_BARE_NOUN


def _needs_modifier(outline: Outline, phrase: Phrase) -> bool:
    """解散, 建て替え, 2人 and 場 mean little alone, and so does what something becomes."""
    words = [outline.words[index] for index in phrase.content]
    if is_number(words[0]) or words[0].normal in ("計", "約"):
        return len(words) <= 3 and phrase.dependents[-1].marker == "の"
    if words[-1].surface == "さ":
        return True
    if phrase.head and phrase.head.word.normal == "成る" and phrase.marker in ("に", "と"):
        return phrase.word.pos[1] != "固有名詞"
    word = words[0]
    is_weak = word.pos[2].startswith(("サ変", "副詞")) or word.normal in grammar.EVENT_NOUNS | {"問題"}
    is_letter = len(word.surface) == 1 and word.normal not in grammar.PEOPLE
    is_verb_stem = (
        len(word.surface) > 2 and word.surface[-1] in "えきげしちみりれ" and not word.surface[0] < "一"
    )
    return len(words) == 1 and word.pos[1] == "普通名詞" and (is_weak or is_letter or is_verb_stem)
