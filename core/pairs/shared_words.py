"""Section 2.1: the content words that a headline and its source share."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import regex

from core.errors import SenteiError
from core.i18n import tr, translatable
from core.language.sentence import Sentence, Word
from core.pairs.abbreviations import NO_ABBREVIATIONS, Abbreviations
from core.pairs.blocks import CONTENT, appears_in_order, is_verbal_noun, matching_forms, noun_blocks
from core.pairs.headline import Headline
from core.spans import Span

# Footnote 3.
_ONE_KANJI_VERB = regex.compile(r"\p{Hiragana}*(\p{Han})\p{Hiragana}*")


class MatchKind(StrEnum):
    LEMMA = "lemma"
    ABBREVIATION = "abbreviation"
    NOMINALISATION = "nominalisation"
    MANUAL = "manual"

    @property
    def label(self) -> str:
        return tr(_KIND_LABELS[self])


_KIND_LABELS = {
    MatchKind.LEMMA: translatable("Same word"),
    MatchKind.ABBREVIATION: translatable("Abbreviation"),
    MatchKind.NOMINALISATION: translatable("Nominalisation"),
    MatchKind.MANUAL: translatable("Linked by hand"),
}


class SharedWord(NamedTuple):
    """Words of the headline, and the words of the source that they stand for."""

    kind: MatchKind
    headline: range
    source: range

    @classmethod
    def between(
        cls,
        headline: Headline,
        source: Sentence,
        headline_span: Span,
        source_span: Span,
        kind: MatchKind = MatchKind.MANUAL,
    ) -> "SharedWord":
        return cls(kind, _touched(headline.words, headline_span), _touched(source.words, source_span))

    def spans(self, headline: Headline, source: Sentence) -> tuple[Span, Span]:
        return _span(headline.words, self.headline), _span(source.words, self.source)


# The places in the source that one part of the headline could stand for, the likeliest first.
Occurrences = list[SharedWord]


def find_shared_words(
    headline: Headline, source: Sentence, abbreviations: Abbreviations = NO_ABBREVIATIONS
) -> list[Occurrences]:
    matcher = _Matcher(headline, source)
    # A generator, so that each kind sees what the kinds before it left unmatched.
    for occurrences in matcher.matches(abbreviations):
        if occurrences:
            matcher.record(occurrences)
    return sorted(matcher.found, key=lambda occurrences: occurrences[0].headline.start)


def match_ratio(headline: Headline, shared: Iterable[SharedWord]) -> float:
    """Section 2.4: the share of the headline's content words that the source has."""
    matched = {index for word in shared for index in word.headline}
    return len(matched.intersection(headline.content)) / len(headline.content) if headline.content else 0.0


class _Matcher:
    def __init__(self, headline: Headline, source: Sentence) -> None:
        self.headline, self.source = headline, source
        self.headline_forms, self.source_forms = matching_forms(headline.words), matching_forms(source.words)
        blocks = noun_blocks(source.words, [(bunsetsu.first, bunsetsu.stop) for bunsetsu in source.bunsetsu])
        self.source_blocks = [(b, "".join(self.source_forms[b.start : b.stop])) for b in blocks]
        self.unmatched = set(headline.content)
        self.found: list[Occurrences] = []

    def matches(self, abbreviations: Abbreviations) -> Iterator[Occurrences]:
        if abbreviations.entries:
            yield from self.match_known_abbreviations(abbreviations)
        for block in self.headline.blocks:
            yield from self.match_bunsetsu_of(block)
        for match in (self.match_lemma, self.match_nominalisation):
            yield from map(match, sorted(self.unmatched))

    def record(self, occurrences: Occurrences) -> None:
        self.found.append(occurrences)
        self.unmatched.difference_update(occurrences[0].headline)

    def match_lemma(self, index: int) -> Occurrences:
        form, words = self.headline_forms[index], self.source.words
        if form not in self.source_forms:
            return []
        return [
            SharedWord(MatchKind.LEMMA, range(index, index + 1), range(place, place + 1))
            for place, other in enumerate(self.source_forms)
            if other == form and (words[place].pos[0] in CONTENT or words[place].pos[0] == "接尾辞")
        ]

    def match_abbreviation(self, block: range) -> Occurrences:
        """The source's blocks that have this block's characters in order: 東工大 in 東京工業大学."""
        text = "".join(self.headline_forms[block.start : block.stop])
        first, last = text[:1], text[-1:]
        holders = [
            (other, full)
            for other, full in self.source_blocks
            if first in full and last in full and (text in full or appears_in_order(text, full))
        ]
        if not holders:
            return []
        content = {self.headline_forms[index] for index in block if index in self.unmatched}
        with_words = [
            (b, full) for b, full in holders if content.issubset(self.source_forms[b.start : b.stop])
        ]
        # Lemmas come first, so 米 is no abbreviation of 米国 where the source has 米 itself.
        if with_words or content.issubset(self.source_forms):
            holders = with_words or [(other, full) for other, full in holders if full == text]
        return [
            SharedWord(MatchKind.LEMMA if full == text else MatchKind.ABBREVIATION, block, other)
            for other, full in sorted(holders, key=lambda holder: holder[1] != text)
        ]

    def match_nominalisation(self, index: int) -> Occurrences:
        """The source's verbs whose one kanji is in this noun: 開く for 開催."""
        noun = self.headline.words[index]
        if noun.pos[0] != "名詞":
            return []
        characters = set(noun.surface)
        return [
            SharedWord(MatchKind.NOMINALISATION, range(index, index + 1), range(place, place + 1))
            for place, word in enumerate(self.source.words)
            if word.pos[0] == "動詞"
            and not characters.isdisjoint(word.surface)
            and (verb := _ONE_KANJI_VERB.fullmatch(word.surface))
            and verb[1] in characters
        ]

    def match_known_abbreviations(self, abbreviations: Abbreviations) -> Iterator[Occurrences]:
        counterparts = abbreviations.counterparts(self.headline.words, self.source.words)
        for run, others in sorted(counterparts, key=lambda found: -len(found[0])):
            if any(self.headline_forms[i] not in self.source_forms for i in self.unmatched.intersection(run)):
                yield [SharedWord(MatchKind.ABBREVIATION, run, other) for other in others]

    def match_bunsetsu_of(self, block: range) -> Iterator[Occurrences]:
        """Headlines drop particles, so a closing verbal noun may be a bunsetsu of its own: 講演会|開催."""
        words = self.headline.words
        if not self.unmatched.issuperset(index for index in block if index in self.headline.content):
            return
        closes_clause = block.stop == len(words) or words[block.stop].pos[0] != "助詞"
        while not self.unmatched.isdisjoint(block):
            if occurrences := self.match_abbreviation(block):
                yield occurrences
            elif closes_clause and len(block) > 1 and is_verbal_noun(words[block[-1]]):
                yield self.match_abbreviation(block[-1:])
                block = block[:-1]
                continue
            return


def _touched(words: Sequence[Word], span: Span) -> range:
    inside = [index for index, word in enumerate(words) if word.start < span[1] and span[0] < word.end]
    if not inside:
        raise SenteiError(tr("A link must join a word of the headline to a word of the source."))
    return range(inside[0], inside[-1] + 1)


def _span(words: Sequence[Word], indices: range) -> Span:
    return words[indices[0]].start, words[indices[-1]].end
