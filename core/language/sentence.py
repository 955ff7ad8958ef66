"""An analysed sentence: its words, and the tree over its bunsetsu."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.spans import Span, Spans

ROOT = -1

# Indices into `Sentence.words`.
Kept = frozenset[int]


# Words and bunsetsu are tuples because a build makes a hundred million of them.
class Word(NamedTuple):
    """A Sudachi mode A word. A sentence's words tile its text, and none ends inside a grapheme."""

    surface: str
    start: int
    end: int
    normal: str
    lemma: str
    # Sudachi's six fields: four levels of part of speech, conjugation type, conjugated form.
    pos: tuple[str, ...]


Words = tuple[Word, ...]


class Bunsetsu(NamedTuple):
    """`words[first:stop]`, depending on the bunsetsu numbered `head`."""

    first: int
    stop: int
    head: int
    # The parser's probability for this arc; 1 where a person or another tool gave it.
    confidence: float = 1.0


class Tree(NamedTuple):
    """Bunsetsu by character offset, as they are stored: a new dictionary cannot move them."""

    ends: tuple[int, ...]
    heads: tuple[int, ...]


@dataclass(frozen=True)
class Sentence:
    """The bunsetsu tile the words. The tree is single-rooted, head-final and non-crossing."""

    text: str
    words: tuple[Word, ...]
    bunsetsu: tuple[Bunsetsu, ...]

    @cached_property
    def dependents(self) -> tuple[tuple[int, ...], ...]:
        found: list[list[int]] = [[] for _ in self.bunsetsu]
        for index, bunsetsu in enumerate(self.bunsetsu):
            if bunsetsu.head != ROOT:
                found[bunsetsu.head].append(index)
        return tuple(map(tuple, found))

    @cached_property
    def bunsetsu_of_word(self) -> tuple[int, ...]:
        return tuple(index for index, b in enumerate(self.bunsetsu) for _ in range(b.first, b.stop))

    @property
    def tree(self) -> Tree:
        return Tree(
            tuple(self.words[b.stop - 1].end for b in self.bunsetsu), tuple(b.head for b in self.bunsetsu)
        )

    def span_of_bunsetsu(self, index: int) -> Span:
        bunsetsu = self.bunsetsu[index]
        return self.words[bunsetsu.first].start, self.words[bunsetsu.stop - 1].end

    def text_of_bunsetsu(self, index: int) -> str:
        start, end = self.span_of_bunsetsu(index)
        return self.text[start:end]

    def text_of(self, kept: Iterable[int]) -> str:
        return "".join(self.words[index].surface for index in sorted(kept))

    def spans_of(self, kept: Iterable[int]) -> Spans:
        chosen, words = frozenset(kept), self.words
        starts = sorted([words[index].start for index in chosen if index - 1 not in chosen])
        ends = sorted([words[index].end for index in chosen if index + 1 not in chosen])
        return tuple(zip(starts, ends, strict=True))

    def words_in(self, spans: Iterable[Span]) -> Kept:
        """The words that the spans touch."""
        covered = bytearray(len(self.text))
        for start, end in spans:
            covered[start:end] = b"\1" * (end - start)
        return frozenset(i for i, word in enumerate(self.words) if any(covered[word.start : word.end]))
