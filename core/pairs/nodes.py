"""Section 2.2: the dependency tree in which required arguments are merged with their heads."""

from bisect import bisect_left
from collections.abc import Container, Iterator
from dataclasses import dataclass
from operator import attrgetter

from core.language.brackets import aside_spans
from core.language.sentence import ROOT, Kept, Sentence
from core.pairs.blocks import SYMBOLS

MERGING_PARTICLES = frozenset("をにがは")
_START = attrgetter("start")

# A set of bunsetsu, one bit each: a build compares millions of subtrees.
BunsetsuSet = int


@dataclass(frozen=True)
class Nodes:
    """A node is named by its last bunsetsu. Each field has an entry per bunsetsu."""

    top: tuple[int, ...]
    # The whole of the bunsetsu's node.
    node: tuple[BunsetsuSet, ...]
    # Its node and every node from there to the sentence's root.
    path: tuple[BunsetsuSet, ...]
    # The bunsetsu and all that depends on it.
    below: tuple[BunsetsuSet, ...]


def required_arguments(source: Sentence, asides: Kept) -> dict[int, int]:
    """The bunsetsu whose function word is を, に, が or は, each with that word."""
    found = {}
    for index, (first, stop, _, _) in enumerate(source.bunsetsu[:-1]):
        for place in range(stop - 1, first - 1, -1):
            word = source.words[place]
            if word.pos[0] not in SYMBOLS and place not in asides:
                # The が that joins two clauses is another word.
                if word.surface in MERGING_PARTICLES and word.pos[0] == "助詞" and word.pos[1] != "接続助詞":
                    found[index] = place
                break
    return found


def merge_nodes(source: Sentence, arguments: Container[int]) -> Nodes:
    count = len(source.bunsetsu)
    heads = [bunsetsu.head for bunsetsu in source.bunsetsu]
    top, members, path = list(range(count)), [0] * count, [0] * count
    for index in reversed(range(count)):
        if index in arguments:
            top[index] = top[heads[index]]
        members[top[index]] |= 1 << index
    for index in reversed(range(count)):
        path[index] = members[top[index]] | (0 if heads[index] == ROOT else path[heads[index]])
    below = [1 << index for index in range(count)]
    for index in range(count - 1):
        below[heads[index]] |= below[index]
    return Nodes(tuple(top), tuple([members[each] for each in top]), tuple(path), tuple(below))


def words_in_asides(source: Sentence) -> Kept:
    """The words of parentheses, footnote marks and datelines."""
    found: list[int] = []
    for span in aside_spans(source.text):
        found += range(*(bisect_left(source.words, offset, key=_START) for offset in span))
    return frozenset(found)


def each_of(bunsetsu: BunsetsuSet) -> Iterator[int]:
    while bunsetsu:
        lowest = bunsetsu & -bunsetsu
        yield lowest.bit_length() - 1
        bunsetsu ^= lowest
