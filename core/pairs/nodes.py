"""Section 2.2: the dependency tree in which required arguments are merged with their heads."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.language.brackets import aside_spans
from core.language.sentence import ROOT, Kept, Sentence
from core.pairs.blocks import SYMBOLS

MERGING_PARTICLES = frozenset("をにがは")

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


def merge_nodes(source: Sentence, asides: Kept) -> Nodes:
    count = len(source.bunsetsu)
    heads = [bunsetsu.head for bunsetsu in source.bunsetsu]
    top, members, path = list(range(count)), [0] * count, [0] * count
    for index in reversed(range(count)):
        if heads[index] != ROOT and _function_word(source, index, asides) in MERGING_PARTICLES:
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
    for start, end in aside_spans(source.text):
        found += [index for index, word in enumerate(source.words) if start <= word.start < end]
    return frozenset(found)


def each_of(bunsetsu: BunsetsuSet) -> Iterator[int]:
    while bunsetsu:
        lowest = bunsetsu & -bunsetsu
        yield lowest.bit_length() - 1
        bunsetsu ^= lowest


def _function_word(source: Sentence, index: int, asides: Kept) -> str:
    bunsetsu = source.bunsetsu[index]
    for place in range(bunsetsu.stop - 1, bunsetsu.first - 1, -1):
        word = source.words[place]
        if word.pos[0] not in SYMBOLS and place not in asides:
            # The が that joins two clauses is another word.
            return word.surface if word.pos[0] == "助詞" and word.pos[1] != "接続助詞" else ""
    return ""
