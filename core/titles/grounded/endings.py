"""How a headline can end on an event's predicate, keeping its voice, negation and hedge."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.language.grammar import lexicon as grammar
from core.language.grammar.phrases import INFLECTED, Phrase
from core.pairs.blocks import is_verbal_noun
from core.titles.grounded import lexicon
from core.titles.grounded.events import Event, Mood
from core.titles.grounded.frames import Ending
from core.titles.grounded.needs import cost_of_dropping
from core.titles.grounded.outline import Outline, incident_of, subject_of
from core.titles.grounded.phrasing import Phrasing
from core.titles.grounded.wording import Wordings, followed_by, joined

_SUFFIXES = {
    Mood.FACT: (Ending.VERBAL_NOUN, ""),
    Mood.PLAN: (Ending.PLAN, "へ"),
    Mood.DOUBT: (Ending.DOUBT, "か"),
}
_TO_DO = "為る"


class Close(NamedTuple):
    ending: Ending
    wordings: Wordings
    # A dependent that has become part of the ending, and so fills no slot.
    absorbed: Phrase | None = None


def closes_of(event: Event, phrasing: Phrasing) -> Iterator[Close]:
    outline, predicate = phrasing.outline, event.predicate
    chain = _telling_words(outline, predicate)
    is_change = predicate.word.normal == _TO_DO and event.mood is Mood.PLAN
    if (event.mood is Mood.FACT or is_change) and not chain[len(predicate.content) :]:
        closes = _verbless_closes(predicate, phrasing)
        yield from (close for close in closes if not is_change or close.ending is Ending.RESULT)
    adverb = _bound_adverb(outline, predicate)
    for ending, wordings in _predicate_closes(event, chain, phrasing):
        if adverb:
            yield Close(ending, joined(phrasing.whole(adverb), wordings, phrasing.limit), adverb)
        if not adverb or _may_stand_apart(outline, adverb, predicate):
            yield Close(ending, wordings)


def _predicate_closes(
    event: Event, chain: list[int], phrasing: Phrasing
) -> Iterator[tuple[Ending, Wordings]]:
    outline, predicate = phrasing.outline, event.predicate
    as_noun = [phrasing.literal(predicate.content)] if _ends_as_noun(outline, predicate, chain) else []
    if event.mood is not Mood.FACT and (stem := _noun_stem(outline, predicate, chain)):
        as_noun = [phrasing.literal(predicate.content, stem)]
    elif chain == predicate.content and _is_obituary(outline, event):
        as_noun = [phrasing.literal(chain, "死去")]
    if event.mood is Mood.HEDGED:
        assert predicate.head is not None
        hedged = predicate.content + predicate.tail + predicate.head.content
        yield Ending.HEDGE, [phrasing.literal(hedged)]
        if as_noun and predicate.head.word.normal in lexicon.INTENTIONS:
            yield Ending.PLAN, followed_by(as_noun, "へ")
    elif as_noun:
        ending, suffix = _SUFFIXES[event.mood]
        yield ending, followed_by(as_noun, suffix)
    elif event.mood is Mood.DOUBT:
        yield Ending.DOUBT, followed_by([phrasing.literal(predicate.content + predicate.tail[:-1])], "か")
    elif plain := _plain_form(outline, predicate, chain):
        yield Ending.VERB, [phrasing.literal(chain, plain)]


def _is_obituary(outline: Outline, event: Event) -> bool:
    subject = event.shared_subject or subject_of(event.predicate)
    return event.predicate.word.lemma == "亡くなる" and subject is not None and outline.is_named(subject)


def _telling_words(outline: Outline, predicate: Phrase) -> list[int]:
    """The predicate up to its last word that adds more than tense and politeness."""
    chain = predicate.content + predicate.tail
    while len(chain) > len(predicate.content) and outline.words[chain[-1]].normal in grammar.NEUTRAL_ENDINGS:
        chain = chain[:-1]
    return chain


def _ends_as_noun(outline: Outline, predicate: Phrase, chain: list[int]) -> bool:
    word = predicate.word
    is_done = not predicate.tail or outline.words[predicate.tail[0]].normal == _TO_DO
    if word.pos[0] not in ("名詞", "接尾辞") or not is_done or len(outline.text(predicate.content)) < 2:
        return False
    added = [outline.words[index].normal for index in chain[len(predicate.content) :]]
    return not added or (added == [_TO_DO, "れる"] and word.normal in lexicon.PLAIN_PASSIVES)


def _noun_stem(outline: Outline, predicate: Phrase, chain: list[int]) -> str:
    verb = outline.text(chain[:-1]) + predicate.word.lemma
    if chain != predicate.content or not lexicon.HAS_NOUN_STEM.search(verb):
        return ""
    return verb[:-1] + (
        "し" if verb.endswith("す") else "り" if predicate.word.pos[4].startswith("五段") else ""
    )


def _plain_form(outline: Outline, predicate: Phrase, chain: list[int]) -> str:
    """The present tense in which headlines tell the past. Empty for a copula, ある or a condition."""
    last = outline.words[chain[-1]]
    is_polite = any(outline.words[index].normal == "ます" for index in chain)
    if last.pos[0] not in INFLECTED or is_polite or last.pos[5].startswith(("仮定", "意志", "命令")):
        return ""
    if last.normal == "有る":
        return ""
    if last.normal == _TO_DO and any(outline.words[index].normal == "居る" for index in predicate.tail):
        return outline.text(chain) + "ている"
    # Sudachi often reads the 行っ of 調査を行った as 行く.
    if last.normal == "行く" and any(d.marker == "を" for d in predicate.dependents):
        return outline.text(chain[:-1]) + "行う"
    plain = {"ず": "ず", _TO_DO: "する"}.get(last.normal) or re.sub("(?<=.)ずる$", "じる", last.lemma)
    return outline.text(chain[:-1]) + plain


def _bound_adverb(outline: Outline, predicate: Phrase) -> Phrase | None:
    """The word right before the predicate that is all but part of it: 一時停止, 遺体で発見, 墜落、炎上."""
    nearest = predicate.dependents[-1] if predicate.dependents else None
    if nearest is None or nearest.index != predicate.index - 1 or nearest.is_time:
        return None
    if nearest.commas:
        is_paired = is_verbal_noun(nearest.word) and not nearest.tail and not nearest.is_predicate
        return nearest if is_paired else None
    if nearest.word.normal == "初めて" or lexicon.SUPERLATIVE.search(nearest.word.surface):
        return None
    if nearest.marker == "で":
        return nearest if len(nearest.content) == 1 and not nearest.dependents else None
    is_adverbial = nearest.marker in ("", "て") and not outline.particle(nearest).startswith(
        ("に", "を", "と")
    )
    return nearest if is_adverbial else None


def _may_stand_apart(outline: Outline, adverb: Phrase, predicate: Phrase) -> bool:
    is_needed = adverb.is_predicate or adverb.commas or cost_of_dropping(outline, adverb, predicate)
    return adverb.marker == "で" or not is_needed


def _what_happens(outline: Outline, predicate: Phrase) -> Phrase | None:
    """港で火災 needs no verb, but 沖合で台風7号 does."""
    subjects = [d for d in predicate.dependents if d.marker == "が"]
    if len(subjects) != 1 or subjects[0].word.normal in grammar.FACTUAL_NOUNS:
        return None
    is_whole_news = predicate.word.normal == "有る" and not outline.is_clause(predicate)
    return subjects[0] if is_whole_news else incident_of(predicate)


def _adds_nothing(verb: str, act: str) -> bool:
    return verb in ("行う", _TO_DO, "果たす", "飾る") or (verb, act) == ("決める", "優勝")


def _verbless_closes(predicate: Phrase, phrasing: Phrasing) -> Iterator[Close]:
    """地震があった is 地震, 会談を行った is 会談, and 最多となった is 最多に."""
    verb = predicate.word.normal
    nearest = next((d for d in reversed(predicate.dependents) if not d.is_time), None)
    if nearest is None or nearest.is_predicate or nearest.word.normal in grammar.FACTUAL_NOUNS:
        return
    if verb in ("成る", _TO_DO) and nearest.marker in ("に", "と"):
        yield Close(Ending.RESULT, followed_by(phrasing.noun(nearest), "に"), nearest)
    elif verb in lexicon.HAPPENING and (subject := _what_happens(phrasing.outline, predicate)):
        yield Close(Ending.NOUN, phrasing.noun(subject), subject)
    elif nearest.marker == "を" and is_verbal_noun(nearest.word) and _adds_nothing(verb, nearest.word.normal):
        yield Close(Ending.VERBAL_NOUN, phrasing.noun(nearest), nearest)
