"""Section 2.3: the smallest rooted subtree that holds all the shared words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Kept, Sentence
from core.pairs.endings import Ending
from core.pairs.nodes import BunsetsuSet, Nodes, each_of
from core.pairs.shared_words import Occurrences, SharedWord

# Choosing among occurrences is NP-hard. The search is exact up to this many distinct subtrees.
MOST_SUBTREES_COMPARED = 64
# Past this many occurrences in all, far beyond real headlines, each word takes its first.
MOST_OCCURRENCES_SEARCHED = 500


class Subtree(NamedTuple):
    bunsetsu: BunsetsuSet
    root: int
    last_word: int

    def words(self, source: Sentence) -> list[int]:
        found: list[int] = []
        for index in each_of(self.bunsetsu):
            found += range(source.bunsetsu[index].first, min(source.bunsetsu[index].stop, self.last_word + 1))
        return found


class _Cover(NamedTuple):
    """The nodes on any, and on every, shared word's path to the sentence's root."""

    any_path: BunsetsuSet
    every_path: BunsetsuSet
    last_shared_word: int


_NO_COVER = _Cover(0, -1, -1)


class SubtreeFinder:
    """Without an `ending`, the sentence's root is the only candidate."""

    def __init__(self, source: Sentence, nodes: Nodes, asides: Kept, ending: Ending | None) -> None:
        self.source, self.nodes, self.asides, self.ending = source, nodes, asides, ending
        self.sentence_root = len(source.bunsetsu) - 1

    def root_candidates(self) -> tuple[int, ...]:
        return tuple(top for top in sorted(set(self.nodes.top)) if self._last_word(top) is not None)

    def smallest_subtree(self, shared: Iterable[SharedWord]) -> Subtree | None:
        cover = self._covering(shared)
        return self._under_lowest_candidate(cover) if cover.any_path else None

    def subtree_under(self, root: int, shared: Iterable[SharedWord]) -> Subtree:
        """With a root that a person chose. Shared words that are not under it are left out."""
        last_word = self._last_word(root) if 0 <= root <= self.sentence_root else None
        if last_word is None:
            raise SenteiError(tr("No sentence can end at bunsetsu {number}.", number=root + 1))
        covered = self._covering(shared).any_path | self.nodes.node[root]
        return Subtree(covered & self.nodes.below[root], root, last_word)

    def choose_occurrences(self, candidates: Sequence[Occurrences]) -> tuple[SharedWord, ...]:
        """For a word that occurs twice, the occurrence that gives the smaller subtree."""
        chosen = [occurrences[0] for occurrences in candidates]
        repeated = [place for place, occurrences in enumerate(candidates) if len(occurrences) > 1]
        if repeated and sum(map(len, candidates)) <= MOST_OCCURRENCES_SEARCHED:
            certain = self._covering([occurrences[0] for occurrences in candidates if len(occurrences) == 1])
            choices: dict[_Cover, tuple[SharedWord, ...]] = {certain: ()}
            for place in repeated:
                choices = self._with_one_of(candidates[place], choices)
            for place, word in zip(repeated, choices[min(choices, key=self._size)], strict=True):
                chosen[place] = word
        return tuple(chosen)

    def _with_one_of(
        self, occurrences: Occurrences, choices: dict[_Cover, tuple[SharedWord, ...]]
    ) -> dict[_Cover, tuple[SharedWord, ...]]:
        grown: dict[_Cover, tuple[SharedWord, ...]] = {}
        for cover, chosen in choices.items():
            for word in occurrences:
                grown.setdefault(self._covering((word,), cover), (*chosen, word))
        if len(grown) <= MOST_SUBTREES_COMPARED:
            return grown
        return {cover: grown[cover] for cover in sorted(grown, key=self._size)[:MOST_SUBTREES_COMPARED]}

    def _covering(self, shared: Iterable[SharedWord], cover: _Cover = _NO_COVER) -> _Cover:
        any_path, every_path, last_shared_word = cover
        paths, bunsetsu_of_word = self.nodes.path, self.source.bunsetsu_of_word
        for word in shared:
            first, last = word.source.start, word.source.stop - 1
            for path in paths[bunsetsu_of_word[first] : bunsetsu_of_word[last] + 1]:
                any_path |= path
                every_path &= path
            if last > last_shared_word:
                last_shared_word = last
        return _Cover(any_path, every_path, last_shared_word)

    def _size(self, cover: _Cover) -> int:
        return self._under_lowest_candidate(cover).bunsetsu.bit_count()

    def _under_lowest_candidate(self, cover: _Cover) -> Subtree:
        for root in each_of(cover.every_path if self.ending else 0):
            if self.nodes.top[root] == root:
                last_word = self._last_word(root)
                # An ending that would cut a shared word off is no use.
                if last_word is not None and last_word >= cover.last_shared_word:
                    return Subtree(cover.any_path & self.nodes.below[root], root, last_word)
        return Subtree(cover.any_path, self.sentence_root, len(self.source.words) - 1)

    def _last_word(self, root: int) -> int | None:
        if root == self.sentence_root:
            return len(self.source.words) - 1
        node = self.nodes.node[root] & self.nodes.below[root]
        return self.ending(self.source, node, self.asides) if self.ending else None
