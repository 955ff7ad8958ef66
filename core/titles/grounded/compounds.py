"""Shorter forms of a compound noun that still name the same thing."""

import re
from collections.abc import Iterator, Sequence

from core.language.brackets import CLOSING, OPENING
from core.language.grammar.lexicon import HONORIFICS, MEANING_PREFIXES, PLACE_UNITS
from core.language.grammar.phrases import is_number
from core.language.sentence import Word
from core.titles.grounded.lexicon import INSTITUTION, QUALIFIERS, SUPERLATIVE

_DOTS = ("・", "･")
_FOREIGN = re.compile(r"[ァ-ヶーA-Za-zＡ-Ｚａ-ｚ0-9]+")
_HIRAGANA = re.compile("[ぁ-ん]+")
_TITLES = HONORIFICS | {
    "大統領",
    "首相",
    "監督",
    "選手",
    "投手",
    "容疑者",
    "被告",
    "議長",
    "長官",
    "会長",
    "元",
    "前",
}
_LOCAL_ENDINGS = PLACE_UNITS | {"内", "署"}
COST_OF_DOT = 0.05
COST_OF_DESCRIPTION = 0.2
COST_OF_COMMON_NOUN = 0.6
COST_OF_COUNTRY = 0.8


def shortenings(words: Sequence[Word]) -> Iterator[tuple[list[int], float]]:
    """The positions to keep, and the cost of losing the rest. The whole compound comes first."""
    outside = _outside_brackets(words)
    starts = [(0, 0.0)] + [(n, cost) for n in outside if n and (cost := _cost_of_start(words, n)) is not None]
    stops = [len(words)] + [n for n in outside if n and _may_stop(words, n)]
    given_names = {n for n in outside if _is_spare_given_name(words, n)}
    for start, cost in starts:
        for stop in stops:
            if start < stop and (start == 0 or stop == len(words) or stop - start > 1):
                yield list(range(start, stop)), cost
                if given_names.intersection(range(start + 1, stop - 1)):
                    yield [n for n in range(start, stop) if n not in given_names], cost


def is_place(word: Word) -> bool:
    return word.pos[2] == "地名" or word.normal in PLACE_UNITS


def _outside_brackets(words: Sequence[Word]) -> list[int]:
    positions, depth = [], 0
    for position, word in enumerate(words):
        if depth <= 0:
            positions.append(position)
        depth += (word.surface in OPENING) - (word.surface in CLOSING)
    return positions


def _cost_of_start(words: Sequence[Word], start: int) -> float | None:
    """None where the compound cannot start."""
    before, first = words[start - 1], words[start]
    rest = "".join(word.surface for word in words[start:])
    if first.surface in OPENING:
        return 0.0 if before.pos[0] != "接頭辞" else None
    is_institution = INSTITUTION.search(rest) and first.pos[1] != "固有名詞"
    if before.surface in _DOTS:
        return None if is_institution and not _FOREIGN.match(rest) else _cost_after_dot(words, start)
    if _HIRAGANA.fullmatch(before.surface) or (len(before.surface) == 1 and before.pos[0] == "接頭辞"):
        return None
    if _is_name(first):
        return (
            0.0
            if not _is_name(before) and not _are_foreign(before, first) and len(first.surface) > 1
            else None
        )
    if before.surface[-1] in "ヶケ":
        return None
    if first.pos[2] == "地名" and before.normal in PLACE_UNITS:
        return 0.0
    dropped = words[:start]
    # A description goes whole or not at all: [鉄道]会社・青葉鉄道.
    if any(dot in rest for dot in _DOTS):
        return None
    if is_institution or not _is_joint(before, first) or SUPERLATIVE.search(rest) or len(rest) < 4:
        return None
    if any(w.normal in MEANING_PREFIXES | QUALIFIERS or _is_name(w) or w.surface in CLOSING for w in dropped):
        return None
    if before.pos[2] == "地名":
        return COST_OF_COUNTRY if before.pos[3] == "国" else None
    # The last word of a name, or a loanword that may be one, holds on to what follows: [トヨタ]自動車.
    if before.pos[1] == "固有名詞" or _FOREIGN.fullmatch(before.surface) or "法違反" in rest:
        return None
    is_name = first.pos[1] == "固有名詞" or _FOREIGN.match(first.surface)
    return COST_OF_DESCRIPTION if is_name else COST_OF_COMMON_NOUN


def _cost_after_dot(words: Sequence[Word], start: int) -> float | None:
    """作曲家・山田氏 and ジョン・スミス氏 can lose their first part, and セ・リーグ cannot."""
    if start < 2 or is_number(words[start]) or len("".join(word.surface for word in words[start:])) < 3:
        return None
    if is_place(words[start - 2]) and is_place(words[start]) and words[start - 2].pos[3] != "国":
        return None
    if not _are_foreign(words[start - 2], words[start]):
        return COST_OF_DOT
    is_surname = start + 1 < len(words) and words[start + 1].normal in _TITLES
    return COST_OF_DOT if is_surname and len(words[start - 2].surface) > 2 else None


def _is_joint(before: Word, first: Word) -> bool:
    """Between two free nouns, as in 大型|貨物船."""
    ends = before.pos[0] == "接尾辞" or (before.pos[0] == "名詞" and len(before.surface) > 1)
    begins = first.pos[0] == "名詞" and len(first.surface) > 1 and not first.pos[2].startswith("助数詞")
    return ends and begins and not (is_number(before) or is_number(first) or _are_foreign(before, first))


def _may_stop(words: Sequence[Word], stop: int) -> bool:
    """千葉県[八千代市], 広島県警[呉署], 台風15号[「シャンセン」]"""
    last, following, final = words[stop - 1], words[stop], words[-1]
    if following.surface in OPENING:
        return final.surface in CLOSING and last.normal == "号"
    is_local = final.pos[2] == "地名" or final.normal in _LOCAL_ENDINGS
    is_unit = last.normal in PLACE_UNITS or last.normal in ("警", "県警", "府警")
    return (
        is_local
        and is_unit
        and following.pos[2] == "地名"
        and (final.normal == "署") == ("警" in last.normal)
    )


def _is_spare_given_name(words: Sequence[Word], position: int) -> bool:
    """山田[太郎]市長"""
    if not 0 < position < len(words) - 1 or words[-1].normal in HONORIFICS:
        return False
    surname, given, title = words[position - 1 : position + 2]
    is_title = title.pos[1] != "固有名詞" and title.pos[0] != "補助記号"
    return (surname.pos[3], given.pos[3]) == ("姓", "名") and len(surname.surface) > 1 and is_title


def _is_name(word: Word) -> bool:
    return word.pos[2] == "人名"


def _are_foreign(first: Word, second: Word) -> bool:
    return bool(_FOREIGN.fullmatch(first.surface[-1] + second.surface[0]))
