"""A sentence's phrases, and the part that each plays for its predicate."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

from core.language.brackets import OPENING
from core.language.grammar.clauses import Link, is_compound_particle, link_of, stated_phrases
from core.language.grammar.phrases import INFLECTED, Layout, Phrase, layout_of
from core.language.grammar.rules import Mask, mask_of
from core.language.sentence import Sentence, Word
from core.titles.grounded.lexicon import CONTEST, DEADLINES, DEGREES_OR_CLOCK, HAPPENING, INCIDENT

_NOUNS = ("名詞", "接尾辞")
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
        for before, phrase in pairwise(layout.phrases):
            _mend_noun(layout.words, before)
            _attach_scope(layout.words, before, phrase)
            _mend_setting(layout, before)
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
            return case_of(phrase)
        return case_of(phrase.dependents[-1]) + self.text(phrase.content + phrase.tail)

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

    def is_copula(self, phrase: Phrase) -> bool:
        return phrase.word.pos[0] in _NOUNS and any(
            self.words[i].normal in ("だ", "です") for i in phrase.tail[:1]
        )

    def is_ambiguous(self, phrase: Phrase) -> bool:
        """A nearer predicate could take it: [大会で]優勝した選手が死去."""
        between = self.phrases[phrase.index + 1 : phrase.head.index] if phrase.head else []
        return not phrase.commas and any(p.is_predicate and not is_compound_particle(p) for p in between)

    @cached_property
    def names(self) -> Mask:
        return self.names_within(self.phrases[-1]) if self.phrases else 0

    def names_within(self, phrase: Phrase) -> Mask:
        """The proper nouns and quoted names of the phrase and of all below it."""
        return self._names_within[phrase.index]

    @cached_property
    def _names_within(self) -> list[Mask]:
        found: list[Mask] = []
        for phrase in self.phrases:
            names = mask_of(
                i for i in phrase.content if self.words[i].surface in OPENING or _is_name(self.words[i])
            )
            for dependent in phrase.dependents:
                names |= 0 if self.is_attribution(dependent) else found[dependent.index]
            found.append(names)
        return found

    def is_named(self, phrase: Phrase) -> bool:
        return bool(self.names & mask_of(phrase.content))

    def is_small_print(self, phrase: Phrase) -> bool:
        """A source, degrees, clock time, or either half of 来月を最後に: no part of a headline."""
        following = self.phrases[phrase.index + 1 : phrase.index + 2] if phrase.marker == "を" else []
        parts = phrase.dependents[-1:] if is_compound_particle(phrase) else [phrase, *following]
        is_deadline = any(p.word.normal in DEADLINES and p.marker in ("に", "と") for p in parts)
        return (
            is_deadline
            or self.is_attribution(phrase)
            or bool(DEGREES_OR_CLOCK.search(self.text(phrase.content)))
        )

    def is_versus(self, phrase: Phrase) -> bool:
        """青葉対白浜, which a parser may have split before 対."""
        return any(
            self.words[i].surface == "対" for each in (phrase, *phrase.dependents) for i in each.content
        )

    def is_place(self, phrase: Phrase) -> bool:
        """It or a noun before it names one."""
        named = (self.words[index] for each in (phrase, *phrase.dependents) for index in each.content)
        return any(word.pos[2] == "地名" for word in named)

    def is_clause(self, phrase: Phrase) -> bool:
        """One that ends in し、 or the like, and is asserted if its head is."""
        return self.links[phrase.index] is Link.SEQUENCE


def case_of(phrase: Phrase) -> str:
    """Its particle without など or のみ before it, and without は or も after a case."""
    marker = phrase.marker.removeprefix(focus_of(phrase))
    return marker[:-1] if len(marker) > 1 and marker[-1] in "はも" and not phrase.is_predicate else marker


def focus_of(phrase: Phrase) -> str:
    return next((focus for focus in ("など", "のみ", "だけ") if phrase.marker.startswith(focus)), "")


def subject_of(predicate: Phrase) -> Phrase | None:
    return next((d for d in predicate.dependents if d.is_subject), None)


def incident_of(predicate: Phrase) -> Phrase | None:
    """The 火災 of 火災があった."""
    subjects = (d for d in predicate.dependents if d.marker == "が" and INCIDENT.search(d.word.surface))
    return next(subjects, None) if predicate.word.normal in HAPPENING else None


def _is_name(word: Word) -> bool:
    is_latin = word.surface.isascii() and word.surface[0].isupper()
    return is_latin or (word.pos[1] == "固有名詞" and word.normal != "日本")


def _close_up(layout: Layout, first: int, last: int) -> None:
    holders = [p for p in layout.phrases if p.content[0] <= last and first <= p.last]
    if not holders or (holders[-1].content[0] <= first and last <= holders[-1].core):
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


def _mend_noun(words: tuple[Word, ...], phrase: Phrase) -> None:
    """Sudachi takes kana in a name for particles, and often the で of 肺炎で、 for the copula."""
    nouns = [index for index in phrase.tail if words[index].pos[0] in _NOUNS]
    if nouns and phrase.marker and all(words[i].pos[0] == "助詞" for i in phrase.tail if i > nouns[-1]):
        phrase.content += [index for index in phrase.tail if index <= nouns[-1]]
        phrase.tail = [index for index in phrase.tail if index > nouns[-1]]
        phrase.word, phrase.is_predicate = words[nouns[-1]], False
    if (
        phrase.word.pos[0] in _NOUNS
        and [words[i].surface for i in phrase.tail] == ["で"]
        and not phrase.has_subject
    ):
        phrase.is_predicate, phrase.marker = False, "で"


def _mend_setting(layout: Layout, topic: Phrase) -> None:
    """In 大会は決勝があり、A高校が優勝した, the topic is where, not who."""
    if topic.marker == "は" and topic.head and CONTEST.search(topic.word.surface):
        later = layout.phrases[topic.index + 1 : topic.head.index + 1]
        if any(phrase.marker == "が" and phrase.is_subject for phrase in later):
            topic.marker = "で"


def _attach_scope(words: tuple[Word, ...], scope: Phrase, phrase: Phrase) -> None:
    """In 県内で初の, the first phrase limits the second, wherever the parser hung it."""
    is_superlative = (
        words[phrase.content[0]].surface.startswith(("初", "最", "唯一")) and phrase.head is not None
    )
    is_scope = scope.marker in ("で", "では", "ては") or (
        scope.marker == "て" and is_compound_particle(scope)
    )
    if is_superlative and is_scope and not scope.commas and scope.head and scope.head is not phrase:
        scope.head.dependents = [d for d in scope.head.dependents if d is not scope]
        scope.head = phrase
        phrase.dependents.append(scope)
