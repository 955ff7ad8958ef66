"""Table 1's vocabulary: the words that occur at least five times in the sources of the pairs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.language.sentence import Word
from core.pairs.filters import THRESHOLDS, thresholds_passed
from core.pairs.methods import Method
from core.pairs.record import PairRecord

FEWEST_OCCURRENCES = 5
COUNTS_SHAPE = (len(Method), len(THRESHOLDS))


class WordCounts(NamedTuple):
    words: list[str]
    # [word, method, threshold]. Counting stops at `FEWEST_OCCURRENCES`, so common words are soon settled.
    counts: NDArray[np.uint8]


def count_words(sources: Iterable[tuple[PairRecord, Sequence[Word]]]) -> WordCounts:
    numbers: dict[str, int] = {}
    tokens: list[int] = []
    lengths, levels = [], []
    for record, words in sources:
        level = thresholds_passed(record.ratio)
        if level and not all(record.failed.values()):
            tokens += [numbers.setdefault(word.surface, len(numbers)) for word in words]
            lengths.append(len(words))
            levels.append([0 if record.failed[method] else level for method in Method])
    exact = np.zeros((len(numbers), len(Method), len(THRESHOLDS) + 1), np.int32)
    if tokens:
        np.add.at(
            exact, (np.array(tokens)[:, None], np.arange(len(Method)), np.repeat(levels, lengths, 0)), 1
        )
    at_least = exact[..., ::-1].cumsum(-1)[..., ::-1][..., 1:]
    return WordCounts(list(numbers), at_least.clip(max=FEWEST_OCCURRENCES).astype(np.uint8))
