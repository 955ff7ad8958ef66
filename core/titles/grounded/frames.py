"""Headline patterns: a frame of slots marked by their particles, and an ending."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from core.language.grammar.lexicon import HEDGE_NOUNS
from core.language.grammar.phrases import Phrase
from core.language.sentence import Sentence
from core.pairs.blocks import is_verbal_noun
from core.pairs.headline import analyse_headline
from core.titles.grounded.outline import Outline

# Each slot's particle. A clause's slot has 〜 before it.
Frame = tuple[str, ...]
TOPIC = "、"
CLAUSE = "〜し、"
MOST_SLOTS = 4
_PARTICLES = frozenset(
    (
        "が",
        "は",
        "も",
        "を",
        "に",
        "で",
        "と",
        "へ",
        "から",
        "まで",
        "として",
        "について",
        "により",
        "を受け",
        "に向け",
        "に伴い",
    )
)
_BREAK = re.compile(r"\s[-－–]\s|[―—－]|(?<![0-9A-Za-z])-|-(?![0-9A-Za-z])|(?<![0-9A-Za-z])\s(?![A-Za-z])")


class Ending(StrEnum):
    VERBAL_NOUN = "[動作名詞]"
    VERB = "[動詞]"
    NOUN = "[名詞]"
    RESULT = "[名詞]に"
    PLAN = "[動作名詞]へ"
    DOUBT = "[動作名詞]か"
    HEDGE = "[動詞][見通し・方針など]"


def frame_name(frame: Frame) -> str:
    return "".join(f"[節]{slot[1:]}" if slot.startswith("〜") else f"[名詞]{slot}" for slot in frame) + "…"


def ending_name(ending: Ending) -> str:
    return f"…{ending}"


def pattern_name(frame: Frame, ending: Ending) -> str:
    return frame_name(frame).removesuffix("…") + ending


@dataclass(frozen=True)
class HeadlinePatterns:
    """How many headlines had each frame, and each ending."""

    frames: dict[Frame, int]
    endings: dict[Ending, int]

    @classmethod
    def of(cls, parts: Iterable[Sentence]) -> "HeadlinePatterns":
        frames, endings = Counter[Frame](), Counter[Ending]()
        for part in parts:
            outline = Outline.of(part)
            if outline.phrases and (ending := _ending_of(outline)):
                endings[ending] += 1
                frames.update(_frames_within(_frame_of(outline)))
        return cls(dict(frames.most_common()), dict(endings.most_common()))

    def without(self, names: frozenset[str]) -> "HeadlinePatterns":
        return HeadlinePatterns(
            {frame: count for frame, count in self.frames.items() if frame_name(frame) not in names},
            {ending: count for ending, count in self.endings.items() if ending_name(ending) not in names},
        )

    @cached_property
    def beginnings(self) -> frozenset[Frame]:
        return frozenset(frame[:length] for frame in self.frames for length in range(1, len(frame) + 1))


def headline_parts(headline: str) -> list[str]:
    """What stands between its labels, dashes and spaces."""
    analysed = analyse_headline(headline)
    start = analysed.words[analysed.content[0]].start if analysed.content else 0
    return [part for part in _BREAK.split(headline[start:]) if part.strip()]


def _ending_of(outline: Outline) -> Ending | None:
    last = outline.phrases[-1]
    if (
        last.word.normal in HEDGE_NOUNS
        and last.dependents
        and not last.marker
        and not is_verbal_noun(last.word)
    ):
        return Ending.HEDGE
    if last.is_predicate:
        return None if last.marker else Ending.VERB
    if last.marker:
        return {"に": Ending.RESULT, "へ": Ending.PLAN, "か": Ending.DOUBT}.get(last.marker)
    return Ending.VERBAL_NOUN if is_verbal_noun(last.word) else Ending.NOUN


def _frame_of(outline: Outline) -> Frame:
    last = outline.phrases[-1]
    topic = next((p for p in outline.phrases[:-1] if p.commas and not p.tail and not p.is_predicate), None)
    slots = [
        TOPIC if phrase is topic else _slot_of(outline, phrase)
        for phrase in outline.phrases[:-1]
        if phrase is topic or (phrase.head is last and not _is_modifier(outline, phrase))
    ]
    return tuple(filter(None, slots))[-MOST_SLOTS:]


def _frames_within(frame: Frame) -> list[Frame]:
    """It stays a headline with fewer slots, and with either mark of its subject."""
    subjects = (TOPIC, "が") if frame and frame[0] in (TOPIC, "が", "は") else frame[:1]
    variants = [(subject, *frame[1:]) for subject in subjects]
    within = (part for each in variants for size in range(len(each)) for part in combinations(each, size + 1))
    return list(dict.fromkeys(within))


def _is_modifier(outline: Outline, phrase: Phrase) -> bool:
    is_adnominal = outline.words[phrase.last].pos[5].startswith(("連体", "終止"))
    return phrase.marker.endswith("の") or is_adnominal or not (phrase.tail or phrase.is_predicate)


def _slot_of(outline: Outline, phrase: Phrase) -> str:
    particle = outline.particle(phrase)
    if phrase.is_predicate and particle == "と":
        return "〜と"
    if particle in _PARTICLES:
        return particle
    return CLAUSE if phrase.is_predicate and particle in ("", "て") else ""
