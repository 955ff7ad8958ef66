"""A sentence's phrases, and the part that each plays for its predicate."""

from dataclasses import dataclass
from typing import Self

from core.language.grammar.clauses import Link, is_compound_particle, link_of, stated_phrases
from core.language.grammar.phrases import INFLECTED, Layout, Phrase, layout_of
from core.language.sentence import Sentence, Word

_SOURCES = ("によると", "によれば", "によりますと", "によったところ")
_SOURCE_NOUNS = ("調べ", "発表", "報道", "話", "まとめ", "記事")


@dataclass(frozen=True)
class Outline:
    """A quotation is one noun phrase here, so that it is used whole or not at all."""

    sentence: Sentence
    layout: Layout
    links: list[Link]
    # Whether the sentence asserts each phrase.
    stated: list[bool]

    @classmethod
    def of(cls, sentence: Sentence) -> Self:
        layout = layout_of(sentence)
        for first, last in layout.quotes:
            _close_up(layout, first, last)
        links = [link_of(layout.words, phrase) for phrase in layout.phrases]
        return cls(sentence, layout, links, stated_phrases(layout, links))

    @property
    def words(self) -> tuple[Word, ...]:
        return self.layout.words

    @property
    def phrases(self) -> list[Phrase]:
        return self.layout.phrases

    def text(self, indices: list[int]) -> str:
        return "".join([self.layout.words[index].surface for index in indices])

    def particle(self, phrase: Phrase) -> str:
        """With the whole of a compound particle: に対し for the 対し of 政府に対し."""
        if not is_compound_particle(phrase):
            return phrase.marker.removeprefix("など")
        return phrase.dependents[-1].marker.removeprefix("など") + self.text(phrase.content + phrase.tail)

    def is_attribution(self, phrase: Phrase) -> bool:
        """新聞によると, 警察の調べでは"""
        is_source = phrase.marker == "では" and phrase.word.normal in _SOURCE_NOUNS
        return is_source or self.particle(phrase).endswith(_SOURCES)

    def doubt(self, phrase: Phrase) -> float:
        """The parser's chance of having the phrase's head wrong."""
        sentence = self.sentence
        return 1 - sentence.bunsetsu[sentence.bunsetsu_of_word[phrase.last]].confidence

    def is_passive(self, phrase: Phrase) -> bool:
        return any(self.words[index].normal in ("れる", "られる") for index in phrase.tail)

    def is_clause(self, phrase: Phrase) -> bool:
        """One that ends in し、 or the like, and is asserted if its head is."""
        return self.links[phrase.index] is Link.SEQUENCE


def _close_up(layout: Layout, first: int, last: int) -> None:
    holders = [p for p in layout.phrases if p.content[0] <= last and first <= p.last]
    if not holders or holders[-1].content[0] <= first and last <= holders[-1].core:
        return
    closing = holders[-1]
    body = sorted({word for p in holders for word in p.content + p.tail + p.commas} - set(closing.commas))
    split = max(last, closing.core)
    closing.content = [word for word in body if word <= split]
    closing.tail = [word for word in body if word > split]
    closing.dependents = [d for d in closing.dependents if d.index < holders[0].index]
    closing.is_predicate = any(layout.words[word].pos[0] in INFLECTED for word in closing.tail)
    closing.is_time = False
    if closing.core == last:
        closing.word = layout.words[last]
    for inner in holders[:-1]:
        inner.is_predicate = False
        if inner.head and inner.head.index > closing.index:
            inner.head.dependents = [d for d in inner.head.dependents if d is not inner]
