"""ROUGE from rouge-score, over Sudachi words. Its own tokenizer would drop all Japanese."""

from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import Any

from core.evaluate.cases import Against, Measure, Scoring
from core.language.words import split_words

ROUGE_KINDS = ("rouge1", "rouge2", "rougeL")
TEXTS_KEPT_SPLIT = 10_000


def rouge(
    output: str, references: Sequence[str], scoring: Scoring, kinds: tuple[str, ...] = ROUGE_KINDS
) -> tuple[float, ...]:
    """From 0 to 100, one for each of `kinds`."""
    scores = [_scorer(kinds).score(reference, output) for reference in references]
    measure = "recall" if scoring.measure is Measure.RECALL else "fmeasure"
    values = ([100.0 * getattr(score[kind], measure) for score in scores] for kind in kinds)
    return tuple(max(each) if scoring.against is Against.BEST else fmean(each) for each in values)


class _SudachiTokenizer:
    @staticmethod
    @lru_cache(maxsize=TEXTS_KEPT_SPLIT)
    def tokenize(text: str) -> tuple[str, ...]:
        return tuple(word.surface for word in split_words(text) if not word.surface.isspace())


@cache
def _scorer(kinds: tuple[str, ...]) -> Any:
    # Here, because it brings in NLTK and SciPy, which take over a second.
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(kinds, tokenizer=_SudachiTokenizer())
