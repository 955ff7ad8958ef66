"""The form that every rule takes. Sets of words are bit masks, as a decoder tests thousands of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from core.i18n import tr, translatable

Mask = int


class FaultKind(StrEnum):
    COMPOUND_PARTICLE = "compound-particle"
    BARE_NOUN = "bare-noun"
    LOST_ARGUMENT = "lost-argument"
    HALF_COORDINATION = "half-coordination"
    BRACKETS = "brackets"
    SPLIT_NAME = "split-name"
    BROKEN_ENDING = "broken-ending"
    CHANGED_MEANING = "changed-meaning"
    STRAY_PUNCTUATION = "stray-punctuation"
    BROKEN_PHRASE = "broken-phrase"
    DANGLING = "dangling"
    DATELINE = "dateline"

    @property
    def label(self) -> str:
        return tr(_LABELS[self])


_LABELS = {
    FaultKind.COMPOUND_PARTICLE: translatable("Half of a compound particle"),
    FaultKind.BARE_NOUN: translatable("A bare formal or relational noun"),
    FaultKind.LOST_ARGUMENT: translatable("A lost required argument"),
    FaultKind.HALF_COORDINATION: translatable("Half of a coordination or range"),
    FaultKind.BRACKETS: translatable("Unbalanced or emptied brackets"),
    FaultKind.SPLIT_NAME: translatable("A split name, number or date"),
    FaultKind.BROKEN_ENDING: translatable("A broken ending"),
    FaultKind.CHANGED_MEANING: translatable("A changed meaning"),
    FaultKind.STRAY_PUNCTUATION: translatable("Stray punctuation"),
    FaultKind.BROKEN_PHRASE: translatable("A word parted from its particle or ending"),
    FaultKind.DANGLING: translatable("A modifier without its head"),
    FaultKind.DATELINE: translatable("A dateline or footnote mark"),
}


class Need(NamedTuple):
    """If all of `when` are kept, so is one of `any_of`. With `unless_last`, a sentence may end at `when`."""

    when: Mask
    any_of: Mask
    kind: FaultKind
    unless_last: bool = False


class Neighbour(NamedTuple):
    """The kept word on one side of a word is among `any_of`. Putting `own` back always mends it."""

    any_of: Mask
    own: int
    kind: FaultKind


@dataclass
class Grammar:
    """What a compression of one sentence must satisfy. The sentence itself does, less its datelines."""

    # Word n is kept if and only if word n + 1 is.
    ties: dict[int, FaultKind] = field(default_factory=dict)
    needs: list[Need] = field(default_factory=list)
    # Needs that only the decoder obeys. They rest on the parser's confidence, which a stored tree lacks.
    precautions: list[Need] = field(default_factory=list)
    # What may follow a word that is not the last.
    after: dict[int, Neighbour] = field(default_factory=dict)
    # What must precede a word.
    before: dict[int, Neighbour] = field(default_factory=dict)
    # The words that may come last before the closing marks.
    endings: Mask = 0
    # The words that may come last in a noun phrase, for when no sentence fits.
    nouns: Mask = 0
    # The closing 。, which follows whichever word is last.
    closing: Mask = 0

    def need(self, word: int, any_of: Mask, kind: FaultKind, unless_last: bool = False) -> None:
        self.needs.append(Need(1 << word, any_of, kind, unless_last))

    def need_each(self, words: Mask, any_of: Mask, kind: FaultKind) -> None:
        while words:
            self.needs.append(Need(words & -words, any_of, kind))
            words &= words - 1

    def tie(self, word: int, later: int, kind: FaultKind) -> None:
        if later == word + 1:
            self.ties[word] = kind
        else:
            self.need(word, 1 << later, kind)
            self.need(later, 1 << word, kind)

    def unmet(self, kept: Mask) -> Iterator[Need]:
        last = 1 << (kept & ~self.closing).bit_length() >> 1
        for need in self.needs:
            when, any_of, _, unless_last = need
            if kept & when == when and not kept & any_of and not (unless_last and when == last):
                yield need


def mask_of(words: Iterable[int]) -> Mask:
    mask = 0
    for word in words:
        mask |= 1 << word
    return mask


def members(mask: Mask) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
