"""Section 4's baseline: the rooted subtree that maximises the sum of P(l|h) * I(w), as an ILP."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import pulp

from core.compress.base import Compression, Compressor, Request
from core.compress.model_files import reading_model, write_description
from core.compress.settings import TreeBaseSettings
from core.compress.tail import tail_of
from core.language.sentence import ROOT, Sentence, Word
from core.pairs.blocks import is_content
from core.pairs.nodes import words_in_asides

FUNCTION_WORDS = frozenset({"助詞", "助動詞"})


class TreeBase(Compressor):
    def __init__(
        self, words: Mapping[str, int], labels: Mapping[str, Mapping[str, int]], settings: TreeBaseSettings
    ) -> None:
        """`words` counts content words, and `labels` the labels of each head word's dependents."""
        self.words, self.labels, self.settings = words, labels, settings
        self._word_total = sum(words.values())
        self._label_totals: Counter[str] = Counter()
        for counts in labels.values():
            self._label_totals.update(counts)
        self._arcs = self._label_totals.total()

    @classmethod
    def count(cls, corpus: Iterable[Sentence], settings: TreeBaseSettings) -> Self:
        words: Counter[str] = Counter()
        labels: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in corpus:
            words.update(word.normal for word in sentence.words if is_content(word))
            for head_word, label in _arcs_of(sentence):
                labels[head_word][label] += 1
        # Sorted, so that the order of the counts gives away no sentence.
        return cls(dict(sorted(words.items())), dict(sorted(labels.items())), settings)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with reading_model(folder) as description:
            words, labels = description["words"], description["labels"]
            if not all(0 < count < 2**53 for table in (words, *labels.values()) for count in table.values()):
                raise ValueError("a count is out of range")
            return cls(words, labels, TreeBaseSettings(**description["settings"]))

    def save(self, folder: Path) -> None:
        description = {"settings": asdict(self.settings), "words": self.words, "labels": self.labels}
        write_description(folder, "tree-base", description)

    def compress(self, requests: Sequence[Request]) -> list[Compression]:
        return [self._compress(request) for request in requests]

    def label_probability(self, label: str, head_word: str) -> float:
        """P(l|h), drawn towards P(l) as far as the head word is rare."""
        overall = (self._label_totals[label] + 1) / (self._arcs + len(self._label_totals) + 1)
        counts, weight = self.labels.get(head_word, {}), self.settings.smoothing
        return (counts.get(label, 0) + weight * overall) / (sum(counts.values()) + weight)

    def information(self, words: Iterable[Word]) -> float:
        """The sum of the content words' log inverse frequencies."""
        counts = (self.words.get(word.normal, 0) for word in words if is_content(word))
        return sum(math.log((self._word_total + 2) / (count + 1)) for count in counts)

    def node_scores(self, sentence: Sentence) -> list[float]:
        """P(l|h) * I(w) of each bunsetsu. I(w) is its information times its depth over the tree's height."""
        depths = [0] * len(sentence.bunsetsu)
        for index in reversed(range(len(depths) - 1)):
            depths[index] = depths[sentence.bunsetsu[index].head] + 1
        height = max(depths)
        scores = [
            self.label_probability(label, head_word)
            * depth
            / height
            * self.information(sentence.words[first:stop])
            for (head_word, label), depth, (first, stop, _, _) in zip(
                _arcs_of(sentence), depths, sentence.bunsetsu, strict=False
            )
        ]
        return [*scores, 0.0]

    def _compress(self, request: Request) -> Compression:
        sentence, limit = request.sentence, request.limit
        if not sentence.bunsetsu or limit.admits(sentence.text):
            return tail_of(sentence.text, limit)
        lengths = [limit.measure(sentence.text_of_bunsetsu(index)) for index in range(len(sentence.bunsetsu))]
        if lengths[ROOT] > limit.length:
            return self._fragment(request, lengths)
        heads, scores = sentence.tree.heads, self.node_scores(sentence)
        chosen = best_subtree(heads, scores, lengths, limit.length, self.settings.seconds)
        kept = frozenset(word for word, number in enumerate(sentence.bunsetsu_of_word) if number in chosen)
        return Compression.of(sentence, kept)

    def _fragment(self, request: Request, lengths: Sequence[float]) -> Compression:
        """When not even the root fits: the most informative bunsetsu that does, or the last characters."""
        sentence, limit = request.sentence, request.limit
        fitting = [b for b, length in zip(sentence.bunsetsu, lengths, strict=True) if length <= limit.length]
        if not fitting:
            return Compression(sentence.text, tail_of(sentence.text, limit).spans, fragment=True)
        best = max(fitting, key=lambda each: self.information(sentence.words[each.first : each.stop]))
        return Compression.of(sentence, frozenset(range(best.first, best.stop)), fragment=True)


def best_subtree(
    heads: Sequence[int], scores: Sequence[float], lengths: Sequence[float], limit: float, seconds: float
) -> set[int]:
    """The last node is the root, and must fit. When time runs out, the best subtree found so far."""
    root = len(heads) - 1
    problem = pulp.LpProblem("subtree", pulp.LpMaximize)
    kept = [problem.add_variable(f"x{node}", cat=pulp.LpBinary) for node in range(len(heads))]
    problem += pulp.lpDot(scores, kept)
    problem += pulp.lpDot(lengths, kept) <= limit
    problem += kept[root] == 1
    for node, head in enumerate(heads[:root]):
        problem += kept[node] <= kept[head]
    problem.solve(pulp.HiGHS(msg=False, timeLimit=seconds, gapRel=0, **_WITHOUT_HEURISTICS))
    if problem.sol_status not in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
        return {root}
    return {node for node, variable in enumerate(kept) if variable.value() > 0.5}


# On problems this small they take longer than the search that they are meant to shorten.
_WITHOUT_HEURISTICS = {
    f"mip_heuristic_run_{name}": False for name in ("feasibility_jump", "rins", "rens", "root_reduced_cost")
}


def _arcs_of(sentence: Sentence) -> list[tuple[str, str]]:
    """(h, l) for each bunsetsu but the root: its head's head word, and its own function word."""
    asides = words_in_asides(sentence)
    head_words, labels = [], []
    for first, stop, _, _ in sentence.bunsetsu:
        words = [sentence.words[index] for index in reversed(range(first, stop)) if index not in asides]
        # Not the する of 発表する, nor the いる of 見ている.
        content = sorted(filter(is_content, words), key=lambda word: word.pos[1] == "非自立可能")
        head_words.append(content[0].normal if content else "")
        labels.append(next((word.normal for word in words if word.pos[0] in FUNCTION_WORDS), ""))
    return [
        (head_words[each.head], label) for each, label in zip(sentence.bunsetsu[:-1], labels, strict=False)
    ]
