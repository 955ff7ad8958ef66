"""What a phrase loses when one of its dependents is left out."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise

from core.language.grammar import lexicon as grammar
from core.language.grammar.arguments import why_required
from core.language.grammar.clauses import is_compound_particle
from core.language.grammar.phrases import Phrase, is_number
from core.language.grammar.rules import Mask
from core.language.sentence import Word
from core.titles.grounded import lexicon
from core.titles.grounded.outline import Outline, case_of, incident_of

REQUIRED = math.inf
COST_OF_BARE_NOUN = 0.6
COST_OF_LOST_COMPLEMENT = 0.4
COST_OF_LOST_ARGUMENT = 0.3
COST_OF_NAMELESS = 0.6
COST_OF_LOST_CONJUNCT = 0.4
COST_OF_LOST_OWNER = 0.5
COST_OF_LOST_TOPIC = 0.9
COST_OF_LOST_DEATH = 0.8
# For what is all but required; a compression pays it where a pattern would have been refused.
COST_OF_BREACH = 1.0


def cost_of_dropping(outline: Outline, dependent: Phrase, head: Phrase) -> float:
    if outline.is_small_print(dependent):
        return 0.0
    is_nearest = dependent is head.dependents[-1]
    if dependent.is_time:
        is_complement = head.word.normal in ("為る", "成る") and dependent.marker.endswith("と")
        needs_it = (
            is_complement
            or is_compound_particle(head)
            or (not head.is_predicate and _needs_modifier(outline, head))
        )
        return REQUIRED if is_nearest and (needs_it or dependent.marker == "を") else 0.0
    if _is_half_of_pair(outline, dependent, head):
        return REQUIRED
    if why_required(outline.words, dependent, head) or dependent.word.normal in lexicon.QUALIFIERS:
        return REQUIRED
    if lexicon.SUPERLATIVE.search(outline.text(head.content)) and (is_nearest or not dependent.is_predicate):
        return REQUIRED
    if head.is_predicate:
        return _cost_to_predicate(outline, dependent, head)
    if is_nearest and dependent.word.pos[0] != "連体詞" and _needs_modifier(outline, head):
        return REQUIRED
    if is_listed_with(dependent, head):
        is_counted_up = head.marker == "の" and head.head is not None and is_counted(outline, head.head)
        return REQUIRED if is_counted_up else COST_OF_LOST_CONJUNCT
    # 倫理委員会 leaves the reader asking whose.
    is_owner = is_nearest and dependent.marker.endswith("の") and not outline.is_named(head)
    return COST_OF_LOST_OWNER * (is_owner and outline.text(dependent.content) != "日本")


def is_prelude(clause: Phrase) -> bool:
    """会議が開かれ、 only sets the scene, unlike 火災があり、."""
    is_staged = clause.word.normal in lexicon.STAGING - {"発生", "起きる", "起こる"}
    return (is_staged and not incident_of(clause)) or is_press_conference(clause)


def is_press_conference(predicate: Phrase) -> bool:
    held = (d for d in predicate.dependents if d.marker == "を")
    return any(phrase.word.normal == "会見" for phrase in (predicate, *held))


def is_content_clause(outline: Outline, clause: Phrase) -> bool:
    """What is said or asked: …したと, …するよう."""
    last = outline.words[clause.last]
    return (clause.marker == "と" and last.pos[1] != "接続助詞") or outline.text(
        clause.content + clause.tail
    ).endswith(("よう", "ように"))


def is_generic(words: Sequence[Word]) -> bool:
    """Short and nameless, like 関係者 or 日本版."""
    is_named = words[-1].pos[1] == "固有名詞" or words[-1].normal in grammar.PLACE_UNITS
    is_named |= any(
        word.pos[2] == "人名" or (word.surface.isascii() and not is_number(word)) for word in words
    )
    return not is_named and sum(len(word.surface) for word in words) <= 4


def is_listed_with(earlier: Phrase, later: Phrase) -> bool:
    is_alike = not earlier.tail and earlier.word.pos[:3] == later.word.pos[:3] and bool(earlier.commas)
    return not earlier.is_predicate and not earlier.is_time and (is_alike or earlier.marker in ("と", "や"))


def is_counted(outline: Outline, phrase: Phrase) -> bool:
    """A mere number of what stands before it, like the 計2人 of 男女の計2人."""
    first = outline.words[phrase.content[0]]
    return (
        bool(phrase.dependents)
        and len(phrase.content) <= 3
        and (is_number(first) or first.normal in ("計", "約"))
    )


def cost_of_whole(outline: Outline, kept: Mask) -> float:
    """For having no name; for 男性と男性; and for two objects or three subjects, which betray a lost verb."""
    cost = COST_OF_NAMELESS if outline.names and not kept & outline.names else 0.0
    phrases = [phrase for phrase in outline.phrases if kept >> phrase.core & 1]
    texts = [outline.text([index for index in p.content if kept >> index & 1]) for p in phrases]
    cost += COST_OF_BREACH * any(first == second for first, second in pairwise(texts))
    for _, clause in groupby(phrases, lambda phrase: phrase.is_predicate):
        cases = ["が" if phrase.is_subject else case_of(phrase) for phrase in clause]
        cost += COST_OF_BREACH * (cases.count("を") > 1 or cases.count("が") > 2)
    return cost


def _is_half_of_pair(outline: Outline, dependent: Phrase, head: Phrase) -> bool:
    """Wherever the parser hung the first of AとBが or A対B, the second is not the whole story."""
    if dependent.is_predicate:
        return False
    if "対" in (outline.words[dependent.core].surface, outline.words[head.content[0]].surface):
        return True
    following = next((d for d in head.dependents if d.index > dependent.index), None)
    return dependent.marker == "と" and following is not None and following.marker in ("が", "は", "を")


def _cost_to_predicate(outline: Outline, dependent: Phrase, head: Phrase) -> float:
    is_last = dependent is head.dependents[-1] and not dependent.commas
    is_light = outline.is_copula(head) or head.word.normal in ("為る", "成る", "有る")
    if (
        dependent.is_subject
        or dependent.marker in ("のが", "のを")
        or dependent.word.normal == "状態"
        or (is_last and is_light)
    ):
        return REQUIRED
    # …することで合意
    if (
        dependent.word.normal in ("こと", "事", "方向")
        and case_of(dependent) in ("で", "に")
        and (head.word.normal in lexicon.SAYING or not dependent.commas)
    ):
        return REQUIRED
    is_charge = dependent.word.normal in ("容疑", "疑い", "罪")
    if dependent.is_predicate:
        return _cost_of_dropping_clause(outline, dependent, head)
    # 遺体で見つかる, 詐欺容疑で逮捕
    if case_of(dependent) == "で" and (is_charge or (is_last and not outline.is_place(dependent))):
        return COST_OF_LOST_COMPLEMENT
    if case_of(dependent) not in ("に", "と", "へ", "から"):
        return 0.0
    # [東京に]本社を置く青葉電機: such a modifier goes whole or not at all.
    if head.head and not head.head.is_predicate and outline.is_named(head.head):
        return REQUIRED
    # [白浜製紙と]経営統合, [世界遺産に]登録される
    if case_of(dependent) == "と" or (case_of(dependent) == "に" and head.word.normal in lexicon.APPOINTING):
        return COST_OF_BREACH
    has_object = any(d.marker.endswith("を") for d in head.dependents)
    return COST_OF_LOST_ARGUMENT if has_object else COST_OF_LOST_COMPLEMENT


def _cost_of_dropping_clause(outline: Outline, clause: Phrase, head: Phrase) -> float:
    if is_compound_particle(clause):
        if head.word.normal in lexicon.APPOINTING and outline.particle(clause) == "として":
            return COST_OF_BREACH
        is_topic = outline.particle(clause).startswith(("について", "に関"))
        if is_topic and not any(outline.names_within(d) for d in head.dependents if d.marker == "を"):
            return COST_OF_LOST_TOPIC
        return COST_OF_LOST_ARGUMENT * outline.particle(clause).startswith(("について", "として", "に対"))
    if is_content_clause(outline, clause):
        return REQUIRED
    # In 機体を発見し、撃墜した the last verb has its object only from the clause.
    has_own = any(not d.is_predicate and not d.is_time and d.marker != "は" for d in head.dependents)
    if not outline.is_clause(clause):
        return 0.0
    if clause.word.normal in lexicon.DYING:
        return COST_OF_LOST_DEATH
    # One with a subject of its own is often the cause, without which the last is no news.
    is_cause = clause.has_subject and head.has_subject and not is_prelude(clause)
    return COST_OF_LOST_COMPLEMENT * is_cause if has_own else COST_OF_BARE_NOUN


def _needs_modifier(outline: Outline, phrase: Phrase) -> bool:
    """解散, 建て替え, 2人 and 場 mean little alone, and so does what something becomes."""
    words = [outline.words[index] for index in phrase.content]
    if is_number(words[0]) or words[0].normal in ("計", "約"):
        return is_counted(outline, phrase) and phrase.dependents[-1].marker == "の"
    is_container = words[-1].normal in lexicon.CONTAINERS and len(outline.text(phrase.content)) <= 5
    if words[-1].surface == "さ" or (is_container and not outline.is_named(phrase)):
        return True
    if phrase.head and phrase.head.word.normal == "成る" and phrase.marker in ("に", "と"):
        return phrase.word.pos[1] != "固有名詞"
    word = words[0]
    is_weak = word.pos[2].startswith(("サ変", "副詞")) or word.normal in grammar.EVENT_NOUNS
    is_letter = len(word.surface) == 1 and word.normal not in grammar.PEOPLE
    is_verb_stem = (
        len(word.surface) > 2 and word.surface[-1] in "えきげしちみりれ" and not word.surface[0] < "一"
    )
    return len(words) == 1 and word.pos[1] == "普通名詞" and (is_weak or is_letter or is_verb_stem)
