"""The compressor's proposals, from an article's first sentence."""

from collections.abc import Sequence
from itertools import islice

from core.compress.base import Compression, Compressor, Limit, Request
from core.language.grammar.phrases import Phrase
from core.language.grammar.rules import Mask, mask_of
from core.language.sentence import Kept
from core.titles.grounded import lexicon
from core.titles.grounded.compounds import shortenings
from core.titles.grounded.evidence import Evidence
from core.titles.grounded.needs import (
    COST_OF_BARE_NOUN,
    COST_OF_BREACH,
    COST_OF_LOST_ARGUMENT,
    cost_of_dropping,
    cost_of_whole,
    is_generic,
    is_prelude,
)
from core.titles.grounded.outline import Outline, case_of, incident_of
from core.titles.grounded.proposals import HIGHEST_COST, Proposal
from core.titles.grounded.wording import Wording, charged

COST_OF_COMPRESSION = 0.15
PINNED_WORDS = 2


def propose_compressions(
    articles: Sequence[Evidence], length: int, compressor: Compressor
) -> list[list[Proposal]]:
    requests = [_requests(evidence, length) for evidence in articles]
    compressions = iter(compressor.compress([request for own in requests for request in own]))
    found = []
    for evidence, own in zip(articles, requests, strict=True):
        proposals = (_proposal(evidence.outlines[0], each) for each in islice(compressions, len(own)))
        found.append(
            list({p.wording.text: p for p in proposals if 0 < len(p.wording.text) <= length}.values())
        )
    return found


def _requests(evidence: Evidence, length: int) -> list[Request]:
    """One as the compressor likes, and one around the nouns likeliest to be in the headline."""
    outline, chances = evidence.outlines[0], evidence.chances[0]
    # The full stop is taken off afterwards.
    limit = Limit(length + outline.sentence.text.endswith("。"))
    spare = _small_print(outline)
    content = (index for phrase in outline.phrases for index in phrase.content if index not in spare)
    nouns = [index for index in content if outline.words[index].pos[0] == "名詞"]
    likeliest = frozenset(sorted(nouns, key=lambda index: -chances[index])[:PINNED_WORDS])
    return [Request(outline.sentence, limit, keep, spare) for keep in (frozenset(), likeliest)]


def _small_print(outline: Outline) -> Kept:
    """With the dates, since a headline does not say when it happened."""
    spare: set[int] = set()
    for phrase in reversed(outline.phrases):
        head = phrase.head
        if _is_mere_date(phrase) or outline.is_small_print(phrase) or (head and head.index in spare):
            spare.add(phrase.index)
    return frozenset(index for number in spare for index in outline.phrases[number].content)


def _is_mere_date(phrase: Phrase) -> bool:
    if not (phrase.is_time and phrase.head and phrase.head.is_predicate):
        return False
    is_goal = phrase.head.word.normal in lexicon.RESCHEDULING
    return phrase.marker in ("", "までに") or (phrase.marker == "に" and not is_goal)


def _proposal(outline: Outline, compression: Compression) -> Proposal:
    kept = {index for index in outline.sentence.words_in(compression.spans) if index < outline.layout.stop}
    for phrase in outline.phrases:
        # A comma that set an argument off from what has gone: 候補者を、[26日に]公表した.
        if phrase.marker in ("が", "を", "に") and phrase.commas and phrase.commas[-1] + 1 not in kept:
            kept -= set(phrase.commas)
    words = mask_of(kept)
    cost = COST_OF_COMPRESSION + cost_of_whole(outline, words)
    cost += sum(_cost_of_phrase(outline, phrase, words) for phrase in outline.phrases)
    subjects = [
        p for p in outline.phrases if p.is_subject and not lexicon.AUTHORITY.search(outline.text(p.content))
    ]
    cost += COST_OF_BARE_NOUN * (bool(subjects) and not any(words >> p.last & 1 for p in subjects))
    (wording,) = charged([Wording(outline.sentence.text_of(kept).strip(), words=words)], cost)
    return Proposal(0, wording, is_safe=not compression.fragment and cost <= HIGHEST_COST)


def _cost_of_phrase(outline: Outline, phrase: Phrase, kept: Mask) -> float:
    """What a pattern would pay for the same omissions."""
    own = [position for position, index in enumerate(phrase.content) if kept >> index & 1]
    if not own:
        # A particle that has moved to another noun: 台湾[の男]が.
        return COST_OF_BREACH * (phrase.is_subject and bool(kept >> phrase.last & 1))
    lost = [d for d in phrase.dependents if not kept & mask_of(d.content + d.tail)]
    cost = sum(min(cost_of_dropping(outline, dependent, phrase), COST_OF_BREACH) for dependent in lost)
    if phrase.is_time:
        return cost
    words = [outline.words[index] for index in phrase.content]
    is_cut = len(own) < len(words)
    if is_cut and all(own != positions for positions, _ in shortenings(words)):
        cost += COST_OF_BREACH if outline.is_named(phrase) else COST_OF_BARE_NOUN
    if not phrase.is_predicate and (is_cut or lost) and len(lost) == len(phrase.dependents):
        cost += COST_OF_BARE_NOUN * is_generic([words[position] for position in own])
    return cost + _cost_of_lost_head(outline, phrase, kept)


def _cost_of_lost_head(outline: Outline, phrase: Phrase, kept: Mask) -> float:
    """An argument that outlives its verb reads as the next verb's: 決勝が[行われ、青葉高校が]優勝した."""
    head = phrase.head
    # 元騎手で、[調教師だった]山田氏
    if phrase.marker == "で" and lexicon.OCCUPATION.search(outline.text(phrase.content)):
        return COST_OF_BARE_NOUN
    if head is None or not head.is_predicate or kept >> head.core & 1 or not kept >> phrase.last & 1:
        return 0.0
    if phrase.marker == "が":
        is_shared = outline.is_clause(head) and not is_prelude(head) and not incident_of(head)
        return COST_OF_LOST_ARGUMENT if is_shared else HIGHEST_COST
    return COST_OF_BREACH * (case_of(phrase) in ("を", "に", "と", "から") and not phrase.is_predicate)
