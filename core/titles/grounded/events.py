"""What a sentence says happened, or is planned or suspected, and who did it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from core.language.grammar import lexicon as grammar
from core.language.grammar.clauses import Link, is_compound_particle
from core.language.grammar.phrases import Phrase
from core.pairs.blocks import is_verbal_noun
from core.titles.grounded import lexicon
from core.titles.grounded.compounds import is_place
from core.titles.grounded.needs import is_prelude
from core.titles.grounded.outline import Outline, incident_of, subject_of


class Mood(StrEnum):
    FACT = "fact"
    # …すると発表した
    PLAN = "plan"
    # …する見通しだ: the noun after the predicate says how sure it is.
    HEDGED = "hedged"
    # …したとみられる
    DOUBT = "doubt"


@dataclass(frozen=True)
class Event:
    predicate: Phrase
    mood: Mood
    # A subject that the parser hung on another predicate.
    shared_subject: Phrase | None
    # Likewise the place, the case at issue and the incident that led to it.
    shared_setting: tuple[Phrase, ...]


def find_events(outline: Outline) -> Iterator[Event]:
    for phrase in outline.phrases:
        is_headline_style = phrase.head is None and is_verbal_noun(phrase.word) and not phrase.tail
        # What an adjective says rests on its subject's modifiers: 賛成する人は少ない is not 人は少ない.
        is_verb = (phrase.is_predicate or is_headline_style) and phrase.word.pos[0] != "形容詞"
        is_verb = is_verb and not is_compound_particle(phrase)
        if is_verb and (mood := _mood_of(outline, phrase)):
            is_own = phrase.has_subject or phrase.word.normal in lexicon.HAPPENING
            subject = None if is_own else _shared_subject(outline, phrase)
            yield Event(phrase, mood, subject, _shared_setting(outline, phrase))


def _mood_of(outline: Outline, phrase: Phrase) -> Mood | None:
    """None for what the sentence neither asserts nor hedges in a way that a headline can keep."""
    head = phrase.head
    if outline.stated[phrase.index]:
        is_manner = head is not None and outline.words[phrase.last].normal == "ず" and not phrase.commas
        if is_manner or _shares_hedge(outline, phrase) or _is_background(phrase) or _is_frame(phrase):
            return None
        if _is_future(outline, phrase):
            return Mood.PLAN
        return None if _may_be_planned(outline, phrase) else Mood.FACT
    # 配線が切断されているのが見つかった
    if head and phrase.marker == "のが" and head.word.normal in lexicon.FINDING:
        return Mood.FACT if outline.stated[head.index] and _is_affirmed(outline, head) else None
    if head and head.word.normal in ("こと", "事") and head.marker in ("に", "と") and head.head:
        is_settled = head.head.word.normal in ("成る", "為る") and outline.stated[head.head.index]
        is_plan = is_settled and _is_affirmed(outline, head.head) and _is_future(outline, phrase)
        return Mood.PLAN if is_plan else None
    if head is None or not outline.stated[head.index] or not _is_affirmed(outline, head):
        return None
    if head.word.normal in grammar.PLAN_NOUNS and not phrase.marker and head.dependents[-1] is phrase:
        return Mood.HEDGED
    is_supposed = head.word.normal == "見る" and outline.is_passive(head) and phrase.marker == "と"
    return Mood.DOUBT if is_supposed else None


def _is_affirmed(outline: Outline, phrase: Phrase) -> bool:
    return not any(outline.words[index].normal in grammar.NEGATIONS for index in phrase.tail)


def _shares_hedge(outline: Outline, clause: Phrase) -> bool:
    """In 接近し、上陸する恐れがある, both are only feared, wherever the parser hung the first."""
    while clause.head and outline.is_clause(clause) and clause.marker in ("", "て"):
        clause = clause.head
        hedges = (
            d for d in clause.dependents if d.word.normal in grammar.HEDGE_NOUNS and d.marker in ("が", "も")
        )
        if clause.word.normal == "有る" and any(hedges):
            return True
    return False


def _may_be_planned(outline: Outline, clause: Phrase) -> bool:
    """In 販売を終え、撤退すると発表した, the sales may end later, though the parser hung them on 発表した."""
    if clause.head is None or not outline.is_clause(clause) or is_prelude(clause):
        return False
    later = (
        d for d in clause.head.dependents if d.index > clause.index and outline.links[d.index] is Link.REPORT
    )
    contents = (d if d.is_predicate else d.dependents[-1] for d in later if d.is_predicate or d.dependents)
    return any(_is_future(outline, content) for content in contents)


def _is_frame(phrase: Phrase) -> bool:
    """…と報じた and …ことが分かった add nothing to the event that they hold."""
    if phrase.word.normal in lexicon.RELAYING:
        return any(d.is_predicate and d.marker == "と" for d in phrase.dependents)
    holds_clause = any(d.word.normal in ("こと", "事") for d in phrase.dependents)
    return holds_clause and phrase.word.normal in lexicon.EMERGING


def _is_background(phrase: Phrase) -> bool:
    """Under …した事件で、: true, but the news is what follows."""
    while head := phrase.head:
        if head.word.normal in grammar.CASE_NOUNS and head.marker == "で":
            return True
        phrase = head
    return False


def _is_future(outline: Outline, phrase: Phrase) -> bool:
    words = outline.words
    while True:
        if any(
            words[i].pos[4] == "助動詞-タ" or words[i].normal in ("居る", "おる", "つつ") for i in phrase.tail
        ):
            return False
        if not (phrase.head and outline.is_clause(phrase)) or phrase.marker in ("が", "し", "ので"):
            break
        phrase = phrase.head
    # In …する事故があった the verb has no tense of its own.
    takes_tense = phrase.head is not None and phrase.head.word.normal in grammar.EVENT_NOUNS
    is_state = (
        phrase.word.normal in lexicon.STATES or phrase.word.pos[0] == "形容詞" or outline.is_copula(phrase)
    )
    # In 減少することを確認した it is a finding.
    is_finding = bool(
        phrase.head and phrase.head.head and phrase.head.head.word.normal in lexicon.FINDING - {"分かる"}
    )
    return phrase.is_predicate and not (takes_tense or is_state or is_finding)


def _shared_setting(outline: Outline, predicate: Phrase) -> tuple[Phrase, ...]:
    """In 港町で、火災があり、2人が死亡、3人が負傷した, both the town and the fire are the deaths' too."""
    setting: list[Phrase] = []
    phrase = predicate
    while (head := phrase.head) and (
        outline.is_clause(phrase) or not head.is_predicate or head.word.normal in lexicon.EMERGING
    ):
        earlier = (d for d in head.dependents if d.index < phrase.index and d.commas)
        setting[:0] = [d for d in earlier if _is_setting(outline, d)]
        phrase = head
    return tuple(setting)


def _is_setting(outline: Outline, phrase: Phrase) -> bool:
    if outline.is_clause(phrase):
        return incident_of(phrase) is not None
    is_scene = is_place(phrase.word) or phrase.word.normal in grammar.CASE_NOUNS
    return phrase.marker == "で" and (is_scene or bool(lexicon.CONTEST.search(phrase.word.surface)))


def _shared_subject(outline: Outline, phrase: Phrase) -> Phrase | None:
    earlier = [d for d in phrase.dependents if outline.is_clause(d)]
    for clause in reversed(earlier):
        if subject := subject_of(clause) or _earlier_subject(outline, clause):
            is_same = outline.is_passive(clause) == outline.is_passive(phrase)
            is_outcome = phrase.word.normal == "成る" and clause.word.normal in grammar.FACTUAL_VERBS
            return subject if is_same and not is_outcome and _can_lend(outline, clause, subject) else None
    return _outer_subject(outline, phrase) or _accused(outline, phrase)


def _accused(outline: Outline, predicate: Phrase) -> Phrase | None:
    """In 男が盗んだ疑いで逮捕された, the man was arrested."""
    if not outline.is_passive(predicate) or predicate.word.normal not in lexicon.PROSECUTING:
        return None
    charges = (d for d in predicate.dependents if d.word.normal in ("疑い", "容疑", "罪", "為る"))
    return next((s for d in charges for clause in d.dependents if (s := subject_of(clause))), None)


def _earlier_subject(outline: Outline, clause: Phrase) -> Phrase | None:
    clauses = (d for d in reversed(clause.dependents) if outline.is_clause(d))
    return next((s for d in clauses if (s := subject_of(d)) and _can_lend(outline, d, s)), None)


def _can_lend(outline: Outline, clause: Phrase, subject: Phrase) -> bool:
    """試合があり、優勝した does not mean that the match won."""
    is_staged = clause.word.normal in lexicon.STAGING | {"成る", "無い"} and subject.marker != "は"
    return not is_staged and subject.word.normal not in grammar.FACTUAL_NOUNS


def _outer_subject(outline: Outline, predicate: Phrase) -> Phrase | None:
    """In A社は、B社を買収すると発表した, the speaker is the buyer."""
    phrase, is_reported = predicate, False
    while head := phrase.head:
        is_reported |= outline.links[phrase.index] is not Link.SEQUENCE
        subjects = [d for d in head.dependents if d.is_subject and d.index < predicate.index]
        if subjects and is_reported:
            is_second = len(subjects) > 1
            return subjects[-1] if is_second or _reports_own_act(outline, head, predicate) else None
        if subjects:
            is_same = outline.is_passive(head) == outline.is_passive(predicate)
            return subjects[-1] if is_same or subjects[-1].marker == "は" else None
        phrase = head
    return None


def _reports_own_act(outline: Outline, frame: Phrase, predicate: Phrase) -> bool:
    if frame.word.normal in lexicon.EMERGING:
        return True
    if predicate.word.normal == "成る":
        return False
    acts = any(d.marker.endswith(("を", "と", "に", "から")) and not d.is_time for d in predicate.dependents)
    is_own = acts or _is_future(outline, predicate)
    return is_own and frame.word.normal not in lexicon.RELAYING and not outline.is_passive(predicate)
