"""What a sentence needs and a headline can do without: a subject, and something to say of a vague word."""

from collections.abc import Iterable, Mapping

from core.language.grammar.phrases import is_time_word
from core.language.sentence import ROOT, Kept, Sentence, Word
from core.pairs.blocks import SYMBOLS, is_content
from core.pairs.nodes import BunsetsuSet, Nodes, each_of
from core.pairs.shared_words import SharedWord
from core.pairs.subtree import Subtree

_NOUNS = ("名詞", "接尾辞")


class Support:
    def __init__(self, source: Sentence, nodes: Nodes, arguments: Mapping[int, int], asides: Kept) -> None:
        self.source, self.nodes, self.asides = source, nodes, asides
        words = source.words
        self.objects = [index for index, particle in arguments.items() if words[particle].surface == "を"]
        # By the bunsetsu that each depends on. では and には mark no subject.
        self.subjects = {
            source.bunsetsu[index].head: index
            for index, particle in arguments.items()
            if words[particle].surface in "がは" and words[particle - 1].pos[0] != "助詞"
        }

    def added_to(self, subtree: Subtree, shared: Iterable[SharedWord]) -> list[int]:
        """The words of the bunsetsu that the subtree lacks."""
        linked = {self.source.bunsetsu_of_word[word.source.start] for word in shared}
        kept = subtree.bunsetsu | self._lost_subject(subtree)
        kept |= self._complements_of_objects(kept, subtree.root)
        for index in range(subtree.root, 0, -1):
            is_stranded = kept >> index & 1 and not kept >> index - 1 & 1
            if is_stranded and self.source.bunsetsu[index - 1].head == index:
                is_support = not subtree.bunsetsu >> index & 1
                is_settled = index in linked or (is_support and self._particle(index) == "の")
                if self._needs_neighbour(index, kept, is_settled):
                    kept |= self._with_arguments(index - 1)
        return subtree._replace(bunsetsu=kept & ~subtree.bunsetsu).words(self.source)

    def _lost_subject(self, subtree: Subtree) -> BunsetsuSet:
        """Of an earlier clause (Aが勝ち、優勝した), or of a dropped report (Aは…すると発表した)."""
        root, bunsetsu = subtree.root, self.source.bunsetsu
        if root in self.subjects:
            return 0
        for clause in reversed(self.source.dependents[root]):
            if clause in self.subjects and self._continues(clause):
                return self._with_arguments(clause)
        outer = bunsetsu[root].head
        while outer != ROOT and self.subjects.get(outer, root) >= root:
            outer = bunsetsu[outer].head
        has_one = any(head in self.subjects for head in each_of(subtree.bunsetsu))
        return 0 if outer == ROOT or has_one else self._with_arguments(self.subjects[outer])

    def _needs_neighbour(self, index: int, kept: BunsetsuSet, is_settled: bool) -> bool:
        """`is_settled`: the headline has it, or it is itself only a modifier added in support."""
        before, own = self._plain_words(index - 1), self._plain_words(index)
        if not before or not own:
            return False
        words = [self.source.words[place] for place in own]
        is_predicate = any(word.pos[0] == "動詞" for word in words)
        if self._has_complement(index) if is_predicate else self._runs_on(before[-1]):
            return True
        if kept & self.nodes.below[index] != 1 << index:
            return False
        return is_predicate or (not is_settled and _is_vague(words))

    def _complements_of_objects(self, kept: BunsetsuSet, root: int) -> BunsetsuSet:
        """月末を期限として goes together, though parsers often hang 月末を on the verb after it."""
        found = 0
        for index in self.objects:
            if kept >> index & 1 and index + 2 < root and self._has_complement(index + 2):
                found |= self.nodes.path[index + 2] & self.nodes.below[root]
        return found

    def _has_complement(self, index: int) -> bool:
        """The する or なる of 期限とする and 確実になる."""
        verb = self.source.words[self.source.bunsetsu[index].first]
        return verb.normal in ("為る", "成る") and self._particle(index - 1) in ("と", "に")

    def _particle(self, index: int) -> str:
        return "".join(self.source.words[place].surface for place in self._plain_words(index)[-1:])

    def _runs_on(self, last: int) -> bool:
        """The first part of a list or a compound: 東海、西日本は, 引き揚げ作業を."""
        words = self.source.words
        if words[last].pos[0] == "動詞":
            return words[last].pos[5].startswith("連用形") and words[last + 1].pos[0] == "名詞"
        return words[last].pos[0] in _NOUNS and not is_time_word(words, last)

    def _continues(self, index: int) -> bool:
        last = [self.source.words[place] for place in self._plain_words(index)[-1:]]
        return any(word.pos[5].startswith("連用形") or word.surface == "て" for word in last)

    def _with_arguments(self, index: int) -> BunsetsuSet:
        return self.nodes.node[index] & self.nodes.below[index]

    def _plain_words(self, index: int) -> list[int]:
        first, stop, _, _ = self.source.bunsetsu[index]
        words = self.source.words
        return [n for n in range(first, stop) if words[n].pos[0] not in SYMBOLS and n not in self.asides]


def _is_vague(words: list[Word]) -> bool:
    """地域で, 訴訟を: one common noun, which says little without its modifier."""
    content = [word for word in words if is_content(word)]
    return len(content) == 1 and content[0].pos[1] != "固有名詞"
