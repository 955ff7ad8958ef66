"""Fills headline frames with an event's own arguments, each only in a slot that gives it the same role."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.language.grammar import lexicon as grammar
from core.language.grammar.clauses import is_compound_particle
from core.language.grammar.phrases import Phrase
from core.titles.grounded import lexicon
from core.titles.grounded.endings import Close, closes_of
from core.titles.grounded.events import Event, Mood
from core.titles.grounded.frames import CLAUSE, MOST_SLOTS, TOPIC, Ending, Frame, HeadlinePatterns
from core.titles.grounded.needs import (
    REQUIRED,
    cost_of_dropping,
    is_content_clause,
    is_prelude,
    is_press_conference,
)
from core.titles.grounded.outline import Outline, case_of, focus_of
from core.titles.grounded.phrasing import COST_OF_DOUBT, Phrasing
from core.titles.grounded.wording import Wording, Wordings, charged, followed_by, frontier, joined

# The particles by which a headline can give the same role as the article's.
_SAME_ROLE = {
    "にて": "で",
    "において": "で",
    "へと": "へ",
    "に対し": "に",
    "に対して": "に",
    "によって": "により",
    "を受けて": "を受け",
    "に向けて": "に向け",
    "に伴って": "に伴い",
    "をめぐり": "で",
    "をめぐって": "で",
    "を巡り": "で",
    "を巡って": "で",
}
_AFTER_TOPIC = (Ending.PLAN, Ending.RESULT)
MOST_ARGUMENTS = 7
# What a terse filling asks of each character, in gain.
GAIN_OF_TERSE_CHARACTER = 0.06
COST_OF_NO_AUTHORITY = 0.01
COST_OF_NO_SUBJECT = 0.9
COST_OF_LOST_OCCASION = 0.5
COST_OF_LOST_REFERENCE = 0.9
COST_OF_PRELUDE = 1.6
COST_OF_FIRST_CLAUSE = 0.5
COST_OF_AMBIGUITY = 0.35
COST_OF_NO_NAME = 0.5
COST_OF_SECOND_CLAUSE = 0.15


class Argument(NamedTuple):
    # The slots that it can fill, each with the text that follows it there.
    slots: dict[str, str]
    wordings: Wordings
    # What a headline pays for leaving it out; infinite if it must not.
    cost_of_absence: float = 0.0


class Filled(NamedTuple):
    wording: Wording
    frame: Frame
    ending: Ending
    event: Event


def fill_frames(event: Event, phrasing: Phrasing, patterns: HeadlinePatterns) -> Iterator[Filled]:
    """The fullest and a terse filling of each frame that the event's arguments fit."""
    for close in closes_of(event, phrasing):
        if close.ending not in patterns.endings or not close.wordings:
            continue
        arguments = _arguments_of(event, close, phrasing)
        has_subject = event.predicate.has_subject or event.shared_subject is not None
        start = charged(
            [Wording()],
            COST_OF_NO_SUBJECT * (not has_subject) + _cost_of_prelude(event, phrasing),
        )
        room = phrasing.limit - len(close.wordings[0].text)
        for frame, wordings in _fillings(arguments, (), start, room, patterns):
            if (frame or _stands_alone(close)) and (
                whole := joined(wordings, close.wordings, phrasing.limit)
            ):
                terse = max(whole, key=lambda each: each.gain - GAIN_OF_TERSE_CHARACTER * len(each.text))
                for wording in dict.fromkeys((whole[-1], terse)):
                    yield Filled(wording, frame, close.ending, event)


def _stands_alone(close: Close) -> bool:
    """…する事故, …の地震 and …した疑い are headlines without any slot."""
    noun = close.absorbed.word.normal if close.absorbed and close.ending is Ending.NOUN else ""
    return bool(lexicon.INCIDENT.search(noun)) or noun in grammar.HEDGE_NOUNS


def _cost_of_prelude(event: Event, phrasing: Phrasing) -> float:
    """In 会議が開かれ、廃止を決めた the news is the second clause."""
    predicate = event.predicate
    if is_press_conference(predicate):
        return COST_OF_PRELUDE
    if not phrasing.outline.is_clause(predicate):
        return 0.0
    if is_prelude(predicate):
        return COST_OF_PRELUDE
    return 0.0 if predicate.word.normal in lexicon.HAPPENING | lexicon.DYING else COST_OF_FIRST_CLAUSE


def _fillings(
    arguments: Sequence[Argument], frame: Frame, wordings: Wordings, room: int, patterns: HeadlinePatterns
) -> Iterator[tuple[Frame, Wordings]]:
    if not arguments:
        if not frame or frame in patterns.frames:
            yield frame, wordings
        return
    first, rest = arguments[0], arguments[1:]
    if first.cost_of_absence < REQUIRED:
        yield from _fillings(rest, frame, charged(wordings, first.cost_of_absence), room, patterns)
    for slot, particle in first.slots.items():
        longer = (*frame, slot)
        # The comma marks a subject only at the start; and two slots of one kind are hard to read.
        is_allowed = not (slot == TOPIC and frame) and slot not in frame and len(longer) <= MOST_SLOTS
        if not is_allowed or longer not in patterns.beginnings:
            continue
        if filled := joined(wordings, followed_by(first.wordings, particle), room):
            yield from _fillings(rest, longer, filled, room, patterns)


def _arguments_of(event: Event, close: Close, phrasing: Phrasing) -> list[Argument]:
    """In the article's order, except that a topic comes first unless a clause has another subject."""
    predicate = event.predicate
    phrases = [d for d in predicate.dependents if d is not close.absorbed]
    if event.shared_subject:
        phrases.insert(0, event.shared_subject)
    phrases[:0] = event.shared_setting
    if not any(phrasing.outline.is_clause(phrase) and phrase.has_subject for phrase in phrases):
        phrases.sort(key=lambda phrase: not (phrase.is_subject and phrase.marker.endswith("は")))
    arguments = [_argument(phrase, event, close, phrasing) for phrase in phrases]
    usable = [a for a in arguments if a.cost_of_absence or (a.wordings and a.slots)]
    least = sorted((a.wordings[-1].gain for a in usable if a.wordings), reverse=True)[:MOST_ARGUMENTS]
    return [a for a in usable if a.cost_of_absence or a.wordings[-1].gain >= least[-1]]


def _argument(phrase: Phrase, event: Event, close: Close, phrasing: Phrasing) -> Argument:
    outline, predicate = phrasing.outline, event.predicate
    if outline.is_small_print(phrase):
        return Argument({}, [])
    if phrase.is_subject:
        return _subject(phrase, event, close, phrasing)
    if occasion := _occasion_in(outline, phrase):
        return Argument({"で": "で"}, phrasing.place(occasion), COST_OF_LOST_OCCASION)
    slots, wordings = _slots_and_wordings(phrase, event, phrasing)
    if close.ending is Ending.PLAN and "へ" in slots:
        slots = {"に": "に"}
    loss = (
        0.0
        if any(phrase is each for each in event.shared_setting)
        else cost_of_dropping(outline, phrase, predicate)
    )
    if not wordings and lexicon.BACK_REFERENCE.match(outline.text(phrase.content)):
        loss = min(loss, COST_OF_LOST_REFERENCE)
    risk = COST_OF_DOUBT * outline.doubt(phrase)
    if loss == REQUIRED:
        wordings = _preferring_names(phrase, wordings, phrasing)
    elif outline.is_ambiguous(phrase) and not phrase.is_predicate:
        risk += COST_OF_AMBIGUITY
    return Argument(slots, charged(wordings, risk), loss)


def _occasion_in(outline: Outline, clause: Phrase) -> Phrase | None:
    """県大会の決勝が行われ、 is 県大会の決勝で."""
    if (
        not outline.is_clause(clause)
        or not is_prelude(clause)
        or clause.marker
        or clause.word.normal == "始まる"
    ):
        return None
    marker = "が" if outline.is_passive(clause) or clause.word.normal == "有る" else "を"
    staged = (d for d in clause.dependents if d.marker == marker and not d.is_time)
    return next(
        (d for d in staged if outline.is_passive(clause) or lexicon.MEETING.search(d.word.surface)), None
    )


def _preferring_names(phrase: Phrase, wordings: Wordings, phrasing: Phrasing) -> Wordings:
    """株式の上場廃止 leaves the reader asking whose."""
    names = phrasing.outline.names_within(phrase)
    return frontier(w if w.words & names or not names else charged([w], COST_OF_NO_NAME)[0] for w in wordings)


def _subject(phrase: Phrase, event: Event, close: Close, phrasing: Phrasing) -> Argument:
    outline, predicate = phrasing.outline, event.predicate
    particle = case_of(phrase)
    is_double = any(d.is_subject and d is not phrase for d in predicate.dependents)
    has_object = any(d.marker.endswith("を") and d is not close.absorbed for d in predicate.dependents)
    takes_comma = bool(outline.names_within(phrase)) and (has_object or close.ending in _AFTER_TOPIC)
    risk, loss = COST_OF_DOUBT * outline.doubt(phrase), REQUIRED
    slots: tuple[str, ...] = (particle,)
    if particle == "は" and is_double:
        # Beside a が, it often belongs to another clause.
        has_clause = any(outline.is_clause(d) and not d.has_subject for d in predicate.dependents)
        slots = () if has_clause else (TOPIC,)
        risk, loss = risk + COST_OF_AMBIGUITY, COST_OF_AMBIGUITY
    elif particle == "は":
        slots = (TOPIC, "が")
    elif particle == "が" and takes_comma and not is_double:
        slots = ("が", TOPIC)
    is_authority = lexicon.AUTHORITY.search(outline.text(phrase.content))
    if is_authority and outline.is_passive(predicate) and predicate.word.normal in lexicon.PROSECUTING:
        return Argument({}, [])
    if has_object and is_authority:
        loss = risk + COST_OF_NO_AUTHORITY
    elif (
        has_object
        and loss == REQUIRED
        and not any(outline.is_clause(d) and d.has_subject for d in predicate.dependents)
    ):
        # 文学賞を山田氏に授与 is a headline, where the giver's name is too long.
        loss = COST_OF_NO_SUBJECT
    wordings = _with_focus(phrase, _preferring_names(phrase, phrasing.noun(phrase), phrasing))
    return Argument({slot: slot for slot in slots}, charged(wordings, risk), loss)


def _slots_and_wordings(phrase: Phrase, event: Event, phrasing: Phrasing) -> tuple[dict[str, str], Wordings]:
    outline = phrasing.outline
    particle = outline.particle(phrase)
    slot = _SAME_ROLE.get(particle, particle)
    if is_compound_particle(phrase):
        inner = phrase.dependents[-1]
        if inner.is_predicate:
            return {slot: particle[len(inner.marker) :]}, phrasing.whole(
                inner, without=event.shared_subject
            ) if slot == "として" else []
        return {slot: slot}, [] if inner.is_time else _with_focus(inner, phrasing.noun(inner))
    if outline.is_clause(phrase) and particle in ("", "て"):
        wordings = phrasing.clause(phrase, without=event.shared_subject)
        return {CLAUSE: "、"}, charged(wordings, COST_OF_SECOND_CLAUSE)
    if phrase.is_predicate:
        return (
            ({"〜と": ""}, phrasing.whole(phrase))
            if particle == "と" or is_content_clause(outline, phrase)
            else ({}, [])
        )
    if phrase.is_time and not _dates_the_event(phrase, event):
        return {}, []
    if (
        slot == "で"
        and lexicon.OCCUPATION.search(outline.text(phrase.content))
        and not phrase.word.pos[2].startswith("助数詞")
    ):
        return {}, []
    if cause := _cause_in(phrase):
        return {"で": "で"}, phrasing.noun(cause)
    wordings = phrasing.place(phrase) if slot == "で" else phrasing.noun(phrase)
    return {slot: slot}, _with_focus(phrase, wordings)


def _dates_the_event(phrase: Phrase, event: Event) -> bool:
    """来月から値上げ, 3月に延期; but not half of a range, nor a mere date."""
    siblings = event.predicate.dependents
    is_range = any(d.marker.startswith("まで") or d.word.normal == "掛ける" for d in siblings)
    is_news = event.mood is not Mood.FACT or event.predicate.word.normal in lexicon.RESCHEDULING
    is_goal = is_news and phrase.marker == "に" and phrase is siblings[-1] and not phrase.commas
    return not is_range and (phrase.marker in ("から", "で") or is_goal)


def _cause_in(phrase: Phrase) -> Phrase | None:
    """肺炎のため is 肺炎で."""
    nearest = phrase.dependents[-1] if phrase.dependents else None
    is_cause = phrase.word.normal in ("為", "ため") and not phrase.tail
    return nearest if is_cause and nearest and nearest.marker == "の" and not nearest.is_predicate else None


def _with_focus(phrase: Phrase, wordings: Wordings) -> Wordings:
    return followed_by(wordings, focus_of(phrase))
