"""A batch of sentences as the arrays that the scorer reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from core.language.brackets import ASIDE_OPENING, bracket_pairs
from core.language.sentence import Sentence

CHARACTER_BUCKETS = 4093
LONGEST_WORD = 8
DEEPEST = 8
# Place in the bunsetsu, brackets, word length, depth in the tree, distance to the head.
SHAPE_SIZES = (4, 3, LONGEST_WORD + 1, DEEPEST + 1, DEEPEST + 1)
FEWEST_OCCURRENCES = 3
MOST_WORDS = 30_000
UNKNOWN = 0


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]
    tags: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> Self:
        counts, tags = Counter[str](), set[tuple[str, ...]]()
        for sentence, _ in groupby(sentences):
            counts.update(word.normal for word in sentence.words)
            tags.update(word.pos for word in sentence.words)
        common = sorted(word for word, count in counts.most_common(MOST_WORDS) if count >= FEWEST_OCCURRENCES)
        return cls(tuple(common), tuple(sorted(tags)))

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, UNKNOWN + 1)}

    @cached_property
    def tag_ids(self) -> dict[tuple[str, ...], int]:
        return {tag: number for number, tag in enumerate(self.tags, UNKNOWN + 1)}


class Features(NamedTuple):
    """By sentence, then by word or bunsetsu, padded with zeros."""

    sentences: Sequence[Sentence]
    # Word, tag, first and last character, then the shapes.
    symbols: Tensor
    # Characters in the word, before it, after it, in its bunsetsu's subtree, and on its path to the root.
    lengths: Tensor
    bunsetsu_of_word: Tensor
    # First word, last word, head; the root is its own head.
    bunsetsu: Tensor
    word_counts: Tensor
    bunsetsu_counts: Tensor


def features_of(sentences: Sequence[Sentence], vocabulary: Vocabulary, device: torch.device) -> Features:
    word_counts = [len(sentence.words) for sentence in sentences]
    bunsetsu_counts = [len(sentence.bunsetsu) for sentence in sentences]
    shape = (len(sentences), max(word_counts))
    symbols = np.zeros((*shape, 4 + len(SHAPE_SIZES)), np.int64)
    lengths = np.zeros((*shape, 5), np.float32)
    bunsetsu_of_word = np.zeros(shape, np.int64)
    bunsetsu = np.zeros((len(sentences), max(bunsetsu_counts), 3), np.int64)
    word_ids, tag_ids = vocabulary.word_ids, vocabulary.tag_ids
    for row, sentence in enumerate(sentences):
        count = word_counts[row]
        _, starts, ends, normals, _, tags = zip(*sentence.words, strict=True)
        start, end = np.array(starts), np.array(ends)
        characters = np.frombuffer(sentence.text.encode("utf-32-le"), np.uint32) % CHARACTER_BUCKETS
        tree = np.array(_tree_facts(sentence))
        bunsetsu[row, : len(tree)] = tree[:, :3]
        owner = bunsetsu_of_word[row, :count] = np.repeat(np.arange(len(tree)), tree[:, 1] - tree[:, 0] + 1)
        first, last, head, depth, below, above = tree[owner].T
        index = np.arange(count)
        symbols[row, :count].T[:] = (
            [word_ids.get(normal, UNKNOWN) for normal in normals],
            [tag_ids.get(tag, UNKNOWN) for tag in tags],
            characters[start],
            characters[end - 1],
            (index == first) + 2 * (index == last),
            _brackets(sentence.text)[start],
            np.minimum(end - start, LONGEST_WORD),
            np.minimum(depth, DEEPEST),
            np.minimum(head - owner, DEEPEST),
        )
        lengths[row, :count].T[:] = (end - start, start, len(sentence.text) - end, below, above)
    arrays = (symbols, lengths, bunsetsu_of_word, bunsetsu, np.array(word_counts), np.array(bunsetsu_counts))
    return Features(sentences, *(torch.from_numpy(array).to(device) for array in arrays))


def _tree_facts(sentence: Sentence) -> list[list[int]]:
    """By bunsetsu: first and last word, head, depth, characters in its subtree and on the way up."""
    words, facts = sentence.words, []
    for number, (first, stop, head, _) in enumerate(sentence.bunsetsu):
        length = words[stop - 1].end - words[first].start
        facts.append([first, stop - 1, max(head, number), 0, length, length])
    for own in facts[:-1]:
        facts[own[2]][4] += own[4]
    for own in reversed(facts[:-1]):
        own[3] = facts[own[2]][3] + 1
        own[5] += facts[own[2]][5]
    return facts


def _brackets(text: str) -> "np.ndarray[tuple[int], np.dtype[np.int64]]":
    inside = np.zeros(len(text), np.int64)
    for start, end in bracket_pairs(text):
        if inside[start] != 2:
            inside[start:end] = 2 if text[start] in ASIDE_OPENING else 1
    return inside
