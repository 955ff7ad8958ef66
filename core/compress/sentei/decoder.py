"""Turns the scorer's probabilities into compressions, and decides what gives way when not all can be had."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from core.compress.base import Compression, Limit, Request
from core.compress.sentei.lattice import Lattice, lattice_of
from core.compress.sentei.search import Pins, Problem, Scores, best_paths
from core.language.grammar import FaultKind, Grammar, grammar_of
from core.language.grammar.rules import Mask, Need, Neighbour, mask_of, members
from core.language.sentence import Sentence

_ARGUMENT_RULES = (
    FaultKind.LOST_ARGUMENT,
    FaultKind.BARE_NOUN,
    FaultKind.HALF_COORDINATION,
    FaultKind.COMPOUND_PARTICLE,
)
_MEANING_RULES = (FaultKind.CHANGED_MEANING, FaultKind.DATELINE)


class Chances(NamedTuple):
    """For one sentence and limit, laid out as in `Prediction`."""

    keep: Scores
    log_following: Scores
    log_preceding: Scores


@dataclass(frozen=True)
class Objective:
    """A pair of neighbours gains its chance of being in a good compression, which is its share of ROUGE-2."""

    # The weight of the pair's log probability given its first word, which is what makes the result fluent.
    fluency: float = 0.5
    per_character: float = 0.1

    def of_sentence(self, chances: Chances, lengths: Scores) -> Scores:
        keep, following, preceding = chances
        gains = self.fluency * (following + preceding)
        gains[1:] += np.exp(following[1:]) * keep[:, None]
        gains[1:, :-1] += np.exp(preceding[1:, :-1]) * keep
        gains /= 2
        gains[:, :-1] += self.per_character * lengths
        return gains

    def of_fragment(self, chances: Chances, lengths: Scores) -> Scores:
        gains = np.zeros_like(chances.log_following)
        gains[:, :-1] = 2 * self.fluency * chances.log_preceding[:, :-1]
        gains[:, :-1] += (chances.keep + self.per_character) * lengths
        return gains


class _Attempt(NamedTuple):
    lattice: Lattice
    is_fragment: bool
    wishes: Sequence[Need] = ()


class Decoder:
    """Holds what is the same at every limit for one sentence."""

    def __init__(self, sentence: Sentence, objective: Objective) -> None:
        self._sentence, self._objective = sentence, objective
        grammar = grammar_of(sentence)
        self._grammar = replace(grammar, needs=grammar.needs + grammar.precautions)
        self._word_count = len(sentence.words) - self._grammar.closing.bit_count()
        self._lengths = np.array([len(word.surface) for word in sentence.words], np.float32)

    def compressions(self, request: Request, chances: Chances) -> Iterator[Compression]:
        """Best first, and at least one. What gives way: grammar, then meaning, then pins; never the limit."""
        body = (1 << self._word_count) - 1
        pins = Pins(mask_of(request.keep) & body, mask_of(request.drop) & body)
        closing = self._grammar.closing & ~mask_of(request.drop)
        for attempt in self._attempts(pins):
            found, ending = False, 0 if attempt.is_fragment else closing
            for words in self._search(attempt, request.limit, pins, ending, chances):
                found, kept = True, frozenset(members(words | ending))
                yield Compression.of(self._sentence, kept, fragment=attempt.is_fragment)
            if found:
                return
        if request.keep:
            yield from self.compressions(replace(request, keep=frozenset()), chances)
        else:
            yield Compression(self._sentence.text, (), fragment=True)

    def _attempts(self, pins: Pins) -> Iterator[_Attempt]:
        count, grammar = self._word_count, self._grammar
        if not count:
            return
        yield self._sentences
        if pins.keep | pins.drop:
            needs = [need for need in grammar.needs if need.kind not in _ARGUMENT_RULES]
            wishes = [need for need in grammar.needs if need.kind in _ARGUMENT_RULES]
            yield _Attempt(lattice_of(replace(grammar, needs=needs), count), is_fragment=False, wishes=wishes)
        yield self._noun_phrases
        meaning = [need for need in grammar.needs if need.kind in _MEANING_RULES]
        anything = Grammar(endings=(1 << count) - 1)
        unbroken = {n: Neighbour(2 << n, n + 1, FaultKind.BROKEN_PHRASE) for n in range(count)}
        yield _Attempt(lattice_of(replace(anything, needs=meaning, after=unbroken), count), is_fragment=True)
        if pins.keep:
            yield _Attempt(lattice_of(anything, count), is_fragment=True, wishes=meaning)

    @cached_property
    def _sentences(self) -> _Attempt:
        return _Attempt(lattice_of(self._grammar, self._word_count), is_fragment=False)

    @cached_property
    def _noun_phrases(self) -> _Attempt:
        needs = [
            need._replace(unless_last=True) if need.kind is FaultKind.DANGLING else need
            for need in self._grammar.needs
        ]
        grammar = replace(self._grammar, needs=needs, endings=self._grammar.nouns)
        return _Attempt(lattice_of(grammar, self._word_count), is_fragment=True)

    def _gains(self, attempt: _Attempt, limit: Limit, chances: Chances) -> Scores:
        if limit.admits(self._sentence.text):
            return np.tile(np.append(self._lengths, np.float32(0)), (len(self._lengths) + 1, 1))
        objective = self._objective.of_fragment if attempt.is_fragment else self._objective.of_sentence
        return objective(chances, self._lengths)

    def _search(
        self, attempt: _Attempt, limit: Limit, pins: Pins, ending: Mask, chances: Chances
    ) -> Iterator[Mask]:
        # Half-width characters make halves, and the DP counts in whole numbers.
        scale = 2 if limit.half_width else 1
        widths = [round(scale * limit.measure(word.surface)) for word in self._sentence.words]
        reach = [0, *accumulate(widths)]
        budget = min(int(scale * limit.length), reach[-1]) - sum(widths[word] for word in members(ending))
        if budget > 0:
            lattice = attempt.lattice
            gains = _between_nodes(lattice, self._gains(attempt, limit, chances))
            node_widths = [0, *np.diff(np.take(reach, lattice.bounds)).tolist(), 0]
            for path in best_paths(Problem(lattice, gains, node_widths, attempt.wishes), budget, pins):
                yield path.words


def _between_nodes(lattice: Lattice, by_word: Scores) -> Scores:
    """Word n has row n + 1, so `bounds` picks the rows of last words and the columns of first words."""
    bounds = lattice.bounds
    running = np.append(np.float32(0), by_word.diagonal().cumsum())
    within_unit = running[bounds[1:]] - running[bounds[:-1] + 1]
    gains = np.full(lattice.edges.shape, -np.inf, np.float32)
    gains[:-1, 1:] = by_word[bounds][:, bounds]
    gains[:, 1:-1] += within_unit
    gains[~lattice.edges] = -np.inf
    return gains
