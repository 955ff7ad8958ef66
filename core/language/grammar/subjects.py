"""The rule that keeps each act with whoever did it."""

from core.language.grammar.clauses import Link
from core.language.grammar.dependents import shared_with
from core.language.grammar.phrases import Phrase
from core.language.grammar.rules import FaultKind, Grammar, Need


def add_subject_rules(grammar: Grammar, phrases: list[Phrase], links: list[Link], stated: list[bool]) -> None:
    """A verb may lose its subject, unless another would be read as its own: [牧場は]馬が死んだと発表した."""
    subjects = [phrase for phrase in phrases if _is_actor(phrase)]
    if len(subjects) < 2:
        return
    acts = [phrase for phrase in phrases if stated[phrase.index] and _is_act(phrase)]
    predicates = {subject: shared_with(subject, links, stated) for subject in subjects}
    for act in acts:
        own = 0
        for subject in subjects:
            if predicates[subject] & act.cores:
                # A new topic takes over from those before it.
                own = subject.anchor | (0 if subject.marker == "は" else own)
        for other in subjects:
            if own and other.index < act.index and not other.anchor & own:
                grammar.needs.append(Need(other.anchor | act.cores, own, FaultKind.LOST_ARGUMENT))


def _is_actor(phrase: Phrase) -> bool:
    """Not the 今回は that only sets the scene."""
    return phrase.is_subject and phrase.marker != "も" and phrase.word.pos[2] != "副詞可能"


def _is_act(phrase: Phrase) -> bool:
    is_hearsay = phrase.word.normal in ("言う", "見る")
    has_complement = any(dependent.marker in ("を", "に", "と") for dependent in phrase.dependents)
    return phrase.is_predicate and has_complement and not is_hearsay
