"""Names the rules that a compression breaks, and mends them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.i18n import tr
from core.language.grammar.clauses import is_finite
from core.language.grammar.lexicon import NEGATIONS
from core.language.grammar.rules import FaultKind, Grammar, Mask, Need, mask_of, members
from core.language.grammar.sentence_rules import grammar_of
from core.language.sentence import Kept, Sentence


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    # The kept words at fault, and their text.
    words: Kept
    text: str
    # The whole compression with this fault mended.
    fix: Kept | None

    @property
    def message(self) -> str:
        return tr("{fault}: {text}", fault=self.kind.label, text=self.text)


def find_faults(sentence: Sentence, kept: Kept) -> list[Fault]:
    """At most one fault of each kind per bunsetsu."""
    grammar, mask = grammar_of(sentence), mask_of(kept)
    faults: dict[tuple[FaultKind, int], Fault] = {}
    for need in _broken(grammar, mask):
        word = need.when.bit_length() - 1
        number = sentence.bunsetsu_of_word[word]
        kind = _kind_of(need, sentence, grammar, mask)
        if (kind, number) not in faults:
            bunsetsu = sentence.bunsetsu[number]
            words = kept.intersection(range(bunsetsu.first, bunsetsu.stop))
            fix = frozenset(members(_mended(grammar, mask, need)))
            faults[kind, number] = Fault(kind, words, sentence.text_of(words), fix if fix != kept else None)
    return sorted(faults.values(), key=lambda fault: min(fault.words))


def repair(sentence: Sentence, kept: Kept) -> Kept:
    """Adds what the kept words need and drops stray marks, until no rule is broken."""
    return mend(sentence, kept)[0]


def mend(sentence: Sentence, kept: Kept) -> tuple[Kept, frozenset[FaultKind]]:
    """`repair`, and the kinds of fault that it mended."""
    grammar, mask = grammar_of(sentence), mask_of(kept)
    kinds = frozenset(_kind_of(need, sentence, grammar, mask) for need in _broken(grammar, mask))
    return (frozenset(members(_repaired(grammar, mask, frozenset()))) if kinds else kept), kinds


def _broken(grammar: Grammar, kept: Mask) -> Iterator[Need]:
    edges = kept ^ kept >> 1
    for word in members(edges):
        if kind := grammar.ties.get(word):
            present, absent = (word, word + 1) if kept >> word & 1 else (word + 1, word)
            yield Need(1 << present, 1 << absent, kind)
    yield from _bad_neighbours(grammar, kept & ~grammar.closing)
    yield from grammar.unmet(kept)
    last = 1 << (kept & ~grammar.closing).bit_length() >> 1
    if last and not last & grammar.endings:
        yield Need(last, _first_of(grammar.endings & -last), FaultKind.BROKEN_ENDING)


def _bad_neighbours(grammar: Grammar, kept: Mask) -> Iterator[Need]:
    """As needs for the word's own neighbour; a word that has it already must go."""
    for left, right in pairwise([-1, *members(kept)]):
        before, after = grammar.before.get(right), grammar.after.get(left)
        if after and not after.any_of >> right & 1:
            yield Need(1 << left, 1 << after.own & ~kept, after.kind)
        elif before and (left < 0 or not before.any_of >> left & 1):
            yield Need(1 << right, 1 << before.own & ~kept, before.kind)


def _kind_of(need: Need, sentence: Sentence, grammar: Grammar, kept: Mask) -> FaultKind:
    """Whatever the last word lacks after it is a fault of the ending; a finite one has lost a hedge."""
    last = (kept & ~grammar.closing).bit_length() - 1
    if need.when != 1 << last or need.any_of < need.when or need.kind is FaultKind.CHANGED_MEANING:
        return need.kind
    word = sentence.words[last]
    lost = sentence.words[last + 1 : sentence.bunsetsu[sentence.bunsetsu_of_word[last]].stop]
    if any(each.normal in NEGATIONS for each in lost):
        return FaultKind.CHANGED_MEANING
    if word.pos[1] == "読点" and kept & grammar.closing:
        return FaultKind.STRAY_PUNCTUATION
    return FaultKind.CHANGED_MEANING if is_finite(word) else FaultKind.BROKEN_ENDING


def _mended(grammar: Grammar, kept: Mask, need: Need) -> Mask:
    """Mends this fault and those that mending it causes, and leaves the others to the user."""
    others = frozenset(_broken(grammar, kept)) - {need}
    return _repaired(grammar, kept, others)


def _repaired(grammar: Grammar, kept: Mask, tolerated: frozenset[Need]) -> Mask:
    # A dropped word is never put back, so that mending ends.
    dropped = 0
    while need := next((each for each in _broken(grammar, kept) if each not in tolerated), None):
        if options := need.any_of & ~dropped:
            kept |= _choice(need, options)
        else:
            dropped |= need.when
            kept &= ~need.when
    return kept


def _choice(need: Need, options: Mask) -> Mask:
    """The nearest word after the one in need, or else the nearest before it."""
    later = options >> need.when.bit_length() << need.when.bit_length()
    return _first_of(later) or 1 << options.bit_length() - 1


def _first_of(words: Mask) -> Mask:
    return words & -words
