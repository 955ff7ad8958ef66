"""Everything that a study found."""

from dataclasses import dataclass

import numpy as np

from core.evaluate.studies.agreement import Agreement, ordinal_alpha, rouge_correlations, score_counts
from core.evaluate.studies.comparisons import Comparison, compare_systems, position_effect, system_mean
from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.crossed import Estimate, Labels
from core.evaluate.studies.flags import RaterReview, review_raters
from core.evaluate.studies.ratings import Ratings, ShownText, counted_ratings, shown_texts
from core.evaluate.studies.study import Study
from core.evaluate.studies.votes import Votes, count_votes

NOTABLE_TEXTS = 10


@dataclass(frozen=True)
class ScoredText:
    shown: ShownText
    # Lowest first.
    scores: tuple[int, ...]


@dataclass(frozen=True)
class CriterionResults:
    criterion: Criterion
    # As given: a score for identical outputs counts once.
    scores_given: int
    # These three have one entry per system. Votes are only for yes-or-no criteria.
    means: list[Estimate | None]
    distributions: list[list[int]]
    votes: list[Votes]
    agreement: Agreement
    position_effect: Estimate | None
    rouge_correlations: list[float | None]
    texts_with_rouge: int
    worst: list[ScoredText]
    most_disputed: list[ScoredText]


@dataclass(frozen=True)
class Results:
    study: Study
    criteria: list[CriterionResults]
    comparisons: list[Comparison]
    raters: list[RaterReview]

    @property
    def scores_given(self) -> int:
        return sum(each.scores_given for each in self.criteria)


def analyse(study: Study) -> Results:
    texts = shown_texts(study)
    ratings = counted_ratings(study, texts)
    return Results(
        study,
        [_analyse_criterion(study, *each, texts) for each in zip(study.criteria, ratings, strict=True)],
        compare_systems(ratings, len(study.systems)),
        review_raters(study),
    )


def _analyse_criterion(
    study: Study, criterion: Criterion, ratings: Ratings, texts: list[ShownText]
) -> CriterionResults:
    systems, given = len(study.systems), ratings.as_given
    counts = score_counts(given.text, given.score, len(texts), criterion.scores)
    return CriterionResults(
        criterion,
        len(given.score),
        [system_mean(ratings, system) for system in range(systems)],
        score_counts(ratings.system, ratings.score, systems, criterion.scores).tolist(),
        count_votes(study, ratings, texts) if criterion.is_yes_no else [],
        ordinal_alpha(counts),
        position_effect(ratings),
        *rouge_correlations(ratings, texts),
        *_worst_and_most_disputed(counts, criterion.scores, texts),
    )


def _worst_and_most_disputed(
    counts: Labels, scale: range, texts: list[ShownText]
) -> tuple[list[ScoredText], list[ScoredText]]:
    scores, sizes = np.array(scale), counts.sum(axis=1)
    means = counts @ scores / np.maximum(sizes, 1)
    spreads = (counts * (scores - means[:, None]) ** 2).sum(axis=1) / np.maximum(sizes, 1)

    def first_of(order: Labels) -> list[ScoredText]:
        return [ScoredText(texts[n], tuple(scores.repeat(counts[n]).tolist())) for n in order[:NOTABLE_TEXTS]]

    lowest, widest = np.lexsort((-sizes, means)), np.lexsort((-sizes, -spreads))
    return first_of(lowest[sizes[lowest] > 0]), first_of(widest[spreads[widest] > 0])
