"""One system's row of Table 2."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.evaluate.bootstrap import Interval, interval_of_mean
from core.evaluate.cases import Case
from core.evaluate.scores import CaseScore

# The scores of the same cases, once for each seed that the system was trained with.
Runs = Sequence[Sequence[CaseScore]]
_ROUGE_2 = CaseScore._fields.index("rouge_2")


@dataclass(frozen=True)
class Summary:
    """Means over cases and seeds, all in per cent."""

    rouge_1: float
    rouge_2: float
    rouge_l: float
    ratio: float
    faulty: float
    broken_ending: float
    over_limit: float
    empty: float
    rewritten: float
    rouge_2_interval: Interval | None
    # The standard deviation of ROUGE-2 between seeds.
    seed_deviation: float | None
    # ROUGE-2 above the baseline's.
    gain: float | None
    gain_interval: Interval | None


def summarise(runs: Runs, cases: Sequence[Case], baseline: Runs | None, seed: int) -> Summary:
    scores = np.array(runs, float)
    sources = [case.sentence.text for case in cases]
    rouge_2 = scores[..., _ROUGE_2]
    gains = None if baseline is None else rouge_2.mean(0) - np.array(baseline, float)[..., _ROUGE_2].mean(0)
    means = {
        name: float(mean) * (100 if CaseScore.__annotations__[name] is bool else 1)
        for name, mean in zip(CaseScore._fields, scores.mean((0, 1)), strict=True)
    }
    return Summary(
        **means,
        rouge_2_interval=interval_of_mean(rouge_2.mean(0).tolist(), sources, seed),
        seed_deviation=float(rouge_2.mean(1).std(ddof=1)) if len(runs) > 1 else None,
        gain=None if gains is None else float(gains.mean()),
        gain_interval=None if gains is None else interval_of_mean(gains.tolist(), sources, seed),
    )
