"""What the network is trained towards: a known tree, or another network's probabilities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from core.language.parser.features import visible_words
from core.language.parser.network import Network, batches_by_length
from core.language.parser.parser import WORDS_PER_BATCH, predict
from core.language.sentence import ROOT, Sentence, Word


class Example(NamedTuple):
    words: Sequence[Word]
    # For each word, the probability that a bunsetsu ends with it.
    boundaries: NDArray[np.float32]
    last_words: NDArray[np.int64]
    # [dependent, head]; the root's row is all zeros.
    heads: NDArray[np.float32]


def example_from_tree(sentence: Sentence) -> Example:
    """A bunsetsu that lies wholly in an aside is left out, and its dependents go to its head."""
    visible = visible_words(sentence.text, sentence.words)
    last_word = {sentence.bunsetsu_of_word[word]: position for position, word in enumerate(visible)}
    number = {bunsetsu: place for place, bunsetsu in enumerate(last_word)}
    heads = np.zeros((len(number), len(number)), dtype=np.float32)
    for bunsetsu in list(number)[:-1]:
        head = sentence.bunsetsu[bunsetsu].head
        while head != ROOT and head not in number:
            head = sentence.bunsetsu[head].head
        heads[number[bunsetsu], number.get(head, -1)] = 1
    last_words = np.array(list(last_word.values()))
    boundaries = np.zeros(len(visible), dtype=np.float32)
    boundaries[last_words] = 1
    return Example([sentence.words[index] for index in visible], boundaries, last_words, heads)


def examples_from_network(network: Network, sentences: Sequence[Sequence[Word]]) -> Iterator[Example]:
    """The network's own probabilities for these visible words, longest sentence first."""
    for indices in batches_by_length([len(words) for words in sentences], WORDS_PER_BATCH):
        batch = [sentences[index] for index in indices]
        for words, logits, last_words, count, scores in zip(batch, *predict(network, batch), strict=True):
            heads = np.exp(scores[:count, :count])
            heads[-1] = 0
            yield Example(words, expit(logits[: len(words)]), last_words[:count].copy(), heads)
