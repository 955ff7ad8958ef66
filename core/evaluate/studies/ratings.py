"""The counted answers as arrays, with one row per rater and output."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from core.evaluate.studies.crossed import Labels, Numbers
from core.evaluate.studies.items import Output
from core.evaluate.studies.study import Study


@dataclass(frozen=True)
class ShownText:
    item: int
    text: str
    outputs: tuple[Output, ...]


@dataclass(frozen=True)
class Ratings:
    """On one criterion, in the order of arrival."""

    rater: Labels
    item: Labels
    # Indices into the study's systems and into `shown_texts`.
    system: Labels
    text: Labels
    # From 0.
    position: Labels
    texts_shown: Labels
    # 0 for the first of identical outputs, whose one score has a row for each of them.
    copy: Labels
    score: Numbers

    def where(self, chosen: NDArray[np.bool_]) -> "Ratings":
        return Ratings(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def as_given(self) -> "Ratings":
        """Each score once, however many systems it is credited to."""
        return self.where(self.copy == 0)

    @property
    def sitting(self) -> Labels:
        """A number for each pair of a rater and an item."""
        return self.rater << 32 | self.item


def shown_texts(study: Study) -> list[ShownText]:
    return [
        ShownText(number, text, tuple(outputs))
        for number, item in enumerate(study.items)
        for text, outputs in item.outputs_by_text.items()
    ]


def counted_ratings(study: Study, texts: list[ShownText]) -> list[Ratings]:
    """One per criterion."""
    numbers = {(each.item, each.text): number for number, each in enumerate(texts)}
    systems = {system: number for number, system in enumerate(study.systems)}
    labels, scores = [], []
    for answer in study.counted_answers:
        item, by_text = study.tasks[answer.task].item or 0, study.scores_by_text(answer)
        for position, (text, given) in enumerate(by_text.items()):
            number = numbers[item, text]
            for copy, output in enumerate(texts[number].outputs):
                system = systems[output.system]
                labels.append((answer.rater, item, system, number, position, len(by_text), copy))
                scores.append(given)
    rater, items, system_, text_, position_, shown, copy_ = np.array(labels, np.int64).reshape(-1, 7).T
    columns = np.array(scores, np.float64).reshape(-1, len(study.criteria)).T
    return [
        Ratings(rater, items, system_, text_, position_, shown, copy_, column).where(~np.isnan(column))
        for column in columns
    ]


def group_means(labels: Labels, values: Numbers) -> tuple[Labels, Numbers, Labels]:
    """The distinct labels, the mean of each one's values, and their number."""
    distinct, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return distinct, np.bincount(groups, values) / sizes, sizes


def items_and_raters(sittings: Labels) -> tuple[Labels, Labels]:
    return sittings & 0xFFFFFFFF, sittings >> 32
