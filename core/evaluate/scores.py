"""What is measured of each output. It is kept case by case, so that it can be resampled."""

from collections.abc import Sequence
from importlib.metadata import version
from statistics import fmean
from typing import NamedTuple

from core.compress.base import Compressor
from core.evaluate.cases import DEFAULT_SCORING, Case, Scoring
from core.evaluate.rouge import rouge
from core.language.alignment import align
from core.language.grammar import FaultKind, find_faults
from core.language.sentence import Sentence
from core.language.words import dictionary_version
from core.spans import Spans


class CaseScore(NamedTuple):
    rouge_1: float
    rouge_2: float
    rouge_l: float
    # The output's length, in per cent of the source's.
    ratio: float
    faulty: bool
    broken_ending: bool
    over_limit: bool
    empty: bool
    # The rules can only judge what was made by deleting.
    rewritten: bool


def score_compressor(compressor: Compressor, cases: Sequence[Case], scoring: Scoring) -> list[CaseScore]:
    compressions = compressor.compress([case.request for case in cases])
    return [
        _score(case, each.text, each.spans, scoring) for case, each in zip(cases, compressions, strict=True)
    ]


def score_text(case: Case, text: str, scoring: Scoring) -> CaseScore:
    """For another program's output, which does not say what it kept."""
    word_ends = {word.end for word in case.sentence.words}
    return _score(case, text, align(case.sentence.text, text, word_ends), scoring)


def dev_rouge_2(compressor: Compressor, cases: Sequence[Case], scoring: Scoring = DEFAULT_SCORING) -> float:
    compressions = compressor.compress([case.request for case in cases])
    return fmean(
        rouge(compression.text, case.references, scoring, ("rouge2",))[0]
        for case, compression in zip(cases, compressions, strict=True)
    )


def signature(scoring: Scoring) -> str:
    """Scores are comparable only if their references and their signatures are the same."""
    return "|".join(
        (
            f"measure:{scoring.measure}",
            f"against:{scoring.against}",
            f"limits:{scoring.limits}",
            f"seed:{scoring.seed}",
            f"tok:sudachi-A+{dictionary_version()}",
            f"rouge-score:{version('rouge-score')}",
        )
    )


def _score(case: Case, text: str, spans: Spans | None, scoring: Scoring) -> CaseScore:
    rouge_1, rouge_2, rouge_l = rouge(text, case.references, scoring)
    faulty, broken_ending = _rule_detected(case.sentence, spans) if spans else (not text, False)
    return CaseScore(
        rouge_1,
        rouge_2,
        rouge_l,
        ratio=100 * len(text) / len(case.sentence.text),
        faulty=faulty,
        broken_ending=broken_ending,
        over_limit=len(text) > case.limit,
        empty=not text,
        rewritten=spans is None,
    )


def _rule_detected(sentence: Sentence, spans: Spans) -> tuple[bool, bool]:
    """Whether there is any fault, and whether the ending is broken. Half a word is a fault too."""
    edges = {0, *(word.end for word in sentence.words)}
    kinds = {fault.kind for fault in find_faults(sentence, sentence.words_in(spans))}
    cuts_a_word = any(offset not in edges for span in spans for offset in span)
    return bool(kinds) or cuts_a_word, FaultKind.BROKEN_ENDING in kinds or spans[-1][1] not in edges
