"""The names under which answers travel, in the files that go out and in those that return."""

import re

from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.study import Study
from storage.formats.columns import Field

TASK = Field("task", ("Input.task", "Answer.task", "タスク"))
RATER = Field("rater", ("WorkerId", "worker", "ワーカーID", "作業者ID", "評価者"), required=False)
SECONDS = Field("seconds", ("WorkTimeInSeconds", "作業時間"), required=False)
COMPLETION = Field("completion", required=False)
STATUS = Field("AssignmentStatus", required=False)

# Only in the Excel form, which has a row per output, and a sheet of questions about the rater.
POSITION = Field("position", required=False)
ABOUT_FIELD = Field("field")
ABOUT_ANSWER = Field("answer", ("回答",), required=False)


def criterion_names(criteria: tuple[Criterion, ...]) -> list[str]:
    """Plain ASCII, which every platform takes in a field's name."""
    return [
        each.key if re.fullmatch("[a-z]+", each.key) else f"criterion{number}"
        for number, each in enumerate(criteria, 1)
    ]


def most_outputs(study: Study) -> int:
    return max(len(task.texts) for task in study.tasks.values())


def score_fields(study: Study) -> list[Field]:
    """One per cell of a task."""
    names = criterion_names(study.criteria)
    return [_answered(f"output{n}_{name}") for n in range(1, most_outputs(study) + 1) for name in names]


def criterion_fields(study: Study) -> list[Field]:
    named = zip(criterion_names(study.criteria), study.criteria, strict=True)
    return [Field(f"score_{name}", (each.name.en, each.name.ja), required=False) for name, each in named]


def screening_fields(study: Study) -> list[Field]:
    return [_answered(f"screening{number}") for number, _ in enumerate(study.plan.screening or (), 1)]


def _answered(name: str) -> Field:
    return Field(name, (f"Answer.{name}",), required=False)
