"""Rules between bunsetsu: the dependents that a phrase cannot do without."""

from core.language.grammar import lexicon
from core.language.grammar.clauses import Link, is_compound_particle
from core.language.grammar.phrases import Phrase, is_number
from core.language.grammar.rules import FaultKind, Grammar, Mask
from core.language.sentence import Words


def add_argument_rules(grammar: Grammar, words: Words, phrase: Phrase, links: list[Link]) -> None:
    for dependent in phrase.dependents:
        if kind := why_required(words, dependent, phrase):
            grammar.need_each(phrase.cores, dependent.anchor, kind)
    if not phrase.is_predicate or is_compound_particle(phrase):
        return
    if arguments := sum(d.anchor for d in phrase.dependents if not d.is_time and not is_compound_particle(d)):
        grammar.need_each(phrase.cores, arguments | _shared_subjects(phrase, links), FaultKind.LOST_ARGUMENT)


def add_scope_rule(grammar: Grammar, scope: Phrase, following: Phrase) -> None:
    """The 県内で of 県内で初の, whichever head the parser gave it."""
    is_scope = scope.marker in ("で", "では") or (scope.word.normal == "為る" and is_compound_particle(scope))
    if is_scope and not scope.commas and following.word.normal in lexicon.SUPERLATIVES:
        grammar.need_each(following.cores, scope.anchor, FaultKind.CHANGED_MEANING)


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
    if head.is_predicate and _is_request(words, dependent, head):
        return FaultKind.LOST_ARGUMENT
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
        first, last = words[noun.content[0]], noun.word.normal
        is_part = len(noun.content) == 2 and first.pos[1] == "普通名詞" and last in lexicon.RELATIONAL_NOUNS
        is_share = noun.is_count and dependent.word.pos[0] == "名詞" and last in lexicon.RATIOS
        return is_part or is_share or first.normal in lexicon.DIRECTIONS
    is_bare = not (dependent.tail or dependent.commas or dependent.is_time or dependent.is_predicate)
    return (
        is_bare
        and noun.is_count
        and noun.word.normal in ("人", "名")
        and dependent.word.pos[0] in ("名詞", "接尾辞")
    )


def _limits_claim(dependent: Phrase, head: Phrase) -> bool:
    """The 嘘の of 嘘の通報, and the 無断で of 無断で公開した."""
    if dependent.marker == "の":
        return dependent.word.normal in lexicon.FALSEHOODS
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
        return is_numeral or any(words[word].surface[0] == "両" for word in head.content)
    return dependent.marker == "と" or head.word.normal in lexicon.COORDINATORS


def _is_condition(words: Words, phrase: Phrase) -> bool:
    if is_compound_particle(phrase):
        return False
    if phrase.word.normal == "場合":
        return True
    return phrase.is_predicate and (phrase.marker == "ば" or words[phrase.last].pos[5].startswith("仮定形"))


def _is_request(words: Words, dependent: Phrase, verb: Phrase) -> bool:
    """What is asked for, where the verb has no を: 回収するよう求めた."""
    if dependent.commas or any(other.marker == "を" for other in verb.dependents):
        return False
    return any(words[word].normal in ("よう", "様") for word in [dependent.core, *dependent.tail][-2:])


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
    # The 協定に of 協定に隣国と署名した.
    is_nearest = is_adjacent or (
        not dependent.commas and [d.marker for d in head.dependents if d.index > dependent.index] == ["と"]
    )
    return is_nearest and marker in ("に", "へ") and not is_optional
