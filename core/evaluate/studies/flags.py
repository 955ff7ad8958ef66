"""Reasons to doubt a rater. Whether to exclude them is the researcher's choice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from core.evaluate.studies.agreement import rank_correlation
from core.evaluate.studies.study import Answer, Channel, Rater, Study, TaskKind
from core.i18n import tr, translatable

# Several times the pace of a quick reader of Japanese.
MOST_CHARACTERS_A_SECOND = 40
FEWEST_SCORES_TO_JUDGE = 18
# A share of the scale: 1.5 points of 1–5.
LARGEST_CHANGE_ON_REPEAT = 0.375
LOWEST_CORRELATION = 0.1

# An item, a text, and a criterion.
Question = tuple[int | None, str, int]


@dataclass(frozen=True)
class Flag:
    """Translated when shown, since a report gives its method in both languages."""

    reason: str
    values: Mapping[str, object]

    def __str__(self) -> str:
        return tr(self.reason, **self.values)


@dataclass(frozen=True)
class RaterReview:
    rater: Rater
    items_done: int
    median_seconds: float | None
    flags: tuple[Flag, ...]


def review_raters(study: Study) -> list[RaterReview]:
    answers: dict[int, list[Answer]] = defaultdict(list)
    for answer in study.answers:
        answers[answer.rater].append(answer)
    scores = {number: _scaled_scores(study, answers[number], TaskKind.RATED) for number in study.raters}
    everyones: dict[Question, dict[int, float]] = defaultdict(dict)
    for number, own in scores.items():
        for question, score in own.items() if not study.raters[number].excluded else ():
            everyones[question][number] = score
    reviews = []
    for number, rater in study.raters.items():
        done = [a for a in answers[number] if a.is_complete and study.tasks[a.task].kind is TaskKind.RATED]
        seconds = [answer.seconds for answer in done if answer.seconds is not None]
        flags = (
            *_screening_flags(study, rater),
            *_damage_flags(study, answers[number]),
            *_repeat_flags(scores[number], _scaled_scores(study, answers[number], TaskKind.REPEATED)),
            *_speed_flags(study, done),
            *_pattern_flags(number, scores[number], everyones),
        )
        reviews.append(RaterReview(rater, len(done), median(seconds) if seconds else None, flags))
    return reviews


def _scaled_scores(study: Study, answers: Sequence[Answer], kind: TaskKind) -> dict[Question, float]:
    """From 0 for the lowest score to 1 for the highest."""
    scales = [criterion.scores for criterion in study.criteria]
    return {
        (task.item, text, criterion): (score - scales[criterion].start) / (len(scales[criterion]) - 1)
        for answer in answers
        if (task := study.tasks[answer.task]).kind is kind
        for text, given in study.scores_by_text(answer).items()
        for criterion, score in enumerate(given)
        if score is not None
    }


def _screening_flags(study: Study, rater: Rater) -> Iterator[Flag]:
    for asked, answer in zip(study.plan.screening or (), rater.screening, strict=False):
        # Only a workbook can come back unanswered. A platform's file may just lack the column.
        if answer is None and rater.channel is Channel.SHEET:
            yield Flag(translatable("Did not answer “{question}”"), {"question": asked.question})
        elif answer is not None and answer != asked.expected:
            yield Flag(
                translatable("Failed the screening question “{question}”"), {"question": asked.question}
            )


def _damage_flags(study: Study, answers: Sequence[Answer]) -> Iterator[Flag]:
    """Scrambled text must not be above the middle of the first criterion's scale."""
    scale = study.criteria[0].scores
    given = [
        score
        for answer in answers
        if (position := study.tasks[answer.task].damaged) is not None
        and (score := answer.scores[position * len(study.criteria)]) is not None
    ]
    if missed := sum(score > fmean(scale) for score in given):
        yield Flag(
            translatable("Rated damaged text highly ({missed} of {checks})"),
            {"missed": missed, "checks": len(given)},
        )


def _repeat_flags(first: dict[Question, float], again: dict[Question, float]) -> Iterator[Flag]:
    changes = [abs(score - first[question]) for question, score in again.items() if question in first]
    if changes and fmean(changes) > LARGEST_CHANGE_ON_REPEAT:
        yield Flag(
            translatable("Scores on a repeated item moved by {share:.0%} of the scale"),
            {"share": fmean(changes)},
        )


def _speed_flags(study: Study, answers: Sequence[Answer]) -> Iterator[Flag]:
    timed = [(study.tasks[a.task].characters, a.seconds) for a in answers if a.seconds is not None]
    if timed and median(seconds / characters for characters, seconds in timed) < 1 / MOST_CHARACTERS_A_SECOND:
        yield Flag(
            translatable("Too fast to have read the text ({seconds:.1f} s an item)"),
            {"seconds": median(s for _, s in timed)},
        )


def _pattern_flags(
    rater: int, own: dict[Question, float], everyones: dict[Question, dict[int, float]]
) -> Iterator[Flag]:
    if len(own) >= FEWEST_SCORES_TO_JUDGE and len(set(own.values())) == 1:
        yield Flag(translatable("Gave the same score throughout"), {})
    pairs = [
        (score, fmean(others))
        for question, score in own.items()
        if (others := [given for other, given in everyones[question].items() if other != rater])
    ]
    if len(pairs) >= FEWEST_SCORES_TO_JUDGE:
        correlation = rank_correlation(*np.array(pairs).T)
        if correlation is not None and correlation < LOWEST_CORRELATION:
            yield Flag(
                translatable("Disagrees with the other raters (ρ = {correlation:.2f})"),
                {"correlation": correlation},
            )
