"""How references become cases to score, and the choices that the paper leaves open."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.compress.base import Limit, Request
from core.evaluate.references import Source
from core.language.sentence import Sentence


class Measure(StrEnum):
    F1 = "f1"
    RECALL = "recall"


class Against(StrEnum):
    """The reference that set the limit, or the mean or the best over all references of the source."""

    OWN = "own"
    MEAN = "mean"
    BEST = "best"


class Limits(StrEnum):
    """Every reference's length in turn, or that of one drawn at random."""

    EVERY = "every"
    ONE = "one"


@dataclass(frozen=True)
class Scoring:
    measure: Measure = Measure.F1
    against: Against = Against.OWN
    limits: Limits = Limits.EVERY
    seed: int = 0


DEFAULT_SCORING = Scoring()


@dataclass(frozen=True)
class Case:
    sentence: Sentence
    limit: int
    # What the output is scored against.
    references: tuple[str, ...]

    @property
    def request(self) -> Request:
        return Request(self.sentence, Limit(self.limit))


def cases_of(
    sources: Sequence[Source], sentences: Sequence[Sentence], scoring: Scoring = DEFAULT_SCORING
) -> list[Case]:
    """`sentences` are the sources, parsed."""
    cases = []
    for source, sentence in zip(sources, sentences, strict=True):
        texts = tuple(reference.text for reference in source.references)
        chosen = texts
        if scoring.limits is Limits.ONE:
            # Seeded by the sentence, so that the draw does not depend on the order of a file.
            chosen = (random.Random(f"{scoring.seed}/{source.text}").choice(sorted(texts)),)
        cases += [
            Case(sentence, len(own), (own,) if scoring.against is Against.OWN else texts) for own in chosen
        ]
    return cases
