"""Rules for what stands in brackets: parentheses, datelines, footnote marks, titles and quotations."""

import re

from core.language.brackets import PARENTHESES
from core.language.grammar import lexicon
from core.language.grammar.phrases import INFLECTED, Layout, Phrase
from core.language.grammar.rules import FaultKind, Grammar, Mask, Need

_FOOTNOTE_MARK = re.compile(r"[\[［](注釈?|脚注|※)?\s*\d+[\]］]|[\[［]要.{2,6}[\]］]")
_AGENCY = re.compile(r"[=＝]|共同|時事|ロイター|AFP|ＡＦＰ|CNN|ＣＮＮ|聯合")
_ACRONYM = re.compile(r"[A-ZＡ-Ｚ][A-Za-z0-9&Ａ-Ｚａ-ｚ０-９＆]{1,7}")
# A quotation no longer than this is a name or a slogan, and is kept whole.
LONGEST_NAME = 14


def add_aside_rules(grammar: Grammar, layout: Layout) -> dict[int, Mask]:
    """Returns, by phrase, the abbreviation that may stand in for it: 日本放送協会(NHK)に → NHKに."""
    words, abbreviations = layout.words, {}
    phrase_ending_at = {phrase.core: phrase for phrase in layout.phrases}
    opening = layout.phrases[0].content[0]
    for first, last in layout.asides:
        text = "".join(word.surface for word in words[first : last + 1])
        phrase = phrase_ending_at.get(first - 1)
        if phrase and _abbreviates(text, phrase, layout):
            _tie_all(grammar, first + 1, last - 1)
            grammar.tie(first, last, FaultKind.BRACKETS)
            grammar.need(first, 1 << first + 1, FaultKind.BRACKETS)
            grammar.needs.append(Need(1 << first - 1 | 1 << first + 1, 1 << first, FaultKind.BRACKETS))
            abbreviations[phrase.index] = 1 << last - 1
        else:
            _tie_all(grammar, first, last)
        is_dateline = first < opening and (text[0] not in PARENTHESES or _AGENCY.search(text))
        if is_dateline or _FOOTNOTE_MARK.fullmatch(text) or (text[0] == "【" and _AGENCY.search(text)):
            grammar.need(first, 0, FaultKind.DATELINE)
        else:
            host = opening if first < opening else _word_before(first, layout)
            grammar.need(first, 1 << host, FaultKind.BRACKETS)
    return abbreviations


def let_asides_intervene(grammar: Grammar, layout: Layout) -> None:
    """What may stand next to a word may also stand next to it with its parenthesis between."""
    for first, last in layout.asides:
        host = first - 1
        if abbreviation := grammar.after.get(last - 1):
            grammar.after[last - 1] = abbreviation._replace(any_of=abbreviation.any_of | 1 << last)
        if following := grammar.after.get(host):
            grammar.after[host] = following._replace(
                any_of=following.any_of | 1 << first | _asides_from(last, layout)
            )
            grammar.after[last] = following._replace(any_of=following.any_of | _asides_from(last, layout))
        for word, preceding in grammar.before.items():
            if word > last and host >= 0 and preceding.any_of >> host & 1:
                grammar.before[word] = preceding._replace(any_of=preceding.any_of | 1 << last)


def _asides_from(word: int, layout: Layout) -> Mask:
    """The openings of the asides that follow `word` without a gap."""
    openings = 0
    for first, last in layout.asides:
        if first == word + 1:
            openings, word = openings | 1 << first, last
    return openings


def add_quote_rules(grammar: Grammar, layout: Layout) -> None:
    words = layout.words
    set_aside = {word for first, last in layout.asides for word in range(first, last + 1)}
    for first, last in layout.quotes:
        inside = [word for word in range(first + 1, last) if word not in set_aside]
        is_short = words[last].start - words[first].end <= LONGEST_NAME
        is_speech = _is_speech(layout, inside, last)
        if is_short or not is_speech or words[first].surface == "『":
            for left, right in zip([first, *inside], [*inside, last], strict=True):
                grammar.tie(left, right, FaultKind.BRACKETS)
            continue
        grammar.tie(first, last, FaultKind.BRACKETS)
        grammar.need(last, 1 << inside[-1], FaultKind.BRACKETS)
        for word in inside:
            grammar.need(word, 1 << last, FaultKind.BRACKETS)


def _is_speech(layout: Layout, inside: list[int], closing: int) -> bool:
    """Speech may end in a noun before と; anywhere else that is a title."""
    words = layout.words
    if closing + 1 < len(words) and words[closing + 1].surface == "と":
        return any(words[word].pos[0] in INFLECTED for word in inside)
    is_inflected = any(words[word].pos[0] in INFLECTED for word in inside[-3:])
    return is_inflected and words[inside[-1]].pos[0] not in ("名詞", "接尾辞")


def _abbreviates(aside: str, phrase: Phrase, layout: Layout) -> bool:
    short = aside[1:-1]
    if (
        aside[0] not in PARENTHESES
        or phrase.is_time
        or phrase.is_predicate
        or not phrase.tail
        or len(short) < 2
    ):
        return False
    name = "".join(layout.words[word].surface for word in phrase.content)
    if phrase.word.pos[2] == "人名" or phrase.word.normal in lexicon.HONORIFICS or len(short) >= len(name):
        return False
    letters = iter(name)
    is_acronym = _ACRONYM.fullmatch(short) and short not in lexicon.TIME_ZONES
    return bool(is_acronym) or all(letter in letters for letter in short)


def _word_before(first: int, layout: Layout) -> int:
    for earlier, last in reversed(layout.asides):
        if last == first - 1:
            first = earlier
    return first - 1


def _tie_all(grammar: Grammar, first: int, last: int) -> None:
    for word in range(first, last):
        grammar.ties[word] = FaultKind.BRACKETS
