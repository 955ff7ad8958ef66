"""A study under way: who is shown what, and what they answered."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.items import Item, systems_of
from core.evaluate.studies.plan import Plan
from core.i18n import tr

# One per output and criterion: the first output's criteria, then the second's. None is not yet given.
Scores = tuple[int | None, ...]


def new_code() -> str:
    """Says nothing of what it names. Consonants only, so no spreadsheet takes it for a number or a date."""
    return "".join(secrets.choice("BCDFGHJKLMNPQRSTVWXZ") for _ in range(12))


class TaskKind(StrEnum):
    RATED = "rated"
    PRACTICE = "practice"
    DAMAGED = "damaged"
    REPEATED = "repeated"


class Channel(StrEnum):
    WINDOW = "window"
    PACK = "html"
    SHEET = "excel"
    CROWD = "crowd"

    @property
    def label(self) -> str:
        return {
            Channel.WINDOW: tr("This window"),
            Channel.PACK: tr("Rating page"),
            Channel.SHEET: tr("Excel sheet"),
            Channel.CROWD: tr("Crowd platform"),
        }[self]


@dataclass(frozen=True)
class Task:
    """One screenful: a source, and texts in the order shown."""

    kind: TaskKind
    # An index into the study's items; None for practice.
    item: int | None
    source: str
    texts: tuple[str, ...]
    # The position of the damaged text.
    damaged: int | None = None
    # The code of the planned task that this one does again.
    redoes: str = ""
    code: str = field(default_factory=new_code)

    @property
    def characters(self) -> int:
        return len(self.source) + sum(map(len, self.texts))


@dataclass(frozen=True)
class Assignment:
    """One rater's share of the work."""

    number: int
    tasks: tuple[Task, ...]
    # None until it is handed out.
    channel: Channel | None = None
    code: str = field(default_factory=new_code)


@dataclass(frozen=True)
class Rater:
    number: int
    name: str
    channel: Channel
    # The code of their assignment; empty for crowd workers, who take tasks from any.
    assignment: str = ""
    # Their answers to the screening questions; None is unanswered.
    screening: tuple[bool | None, ...] = ()
    completion_code: str = ""
    excluded: bool = False
    exclusion_reason: str = ""

    @property
    def pseudonym(self) -> str:
        return f"R{self.number:03}"


@dataclass(frozen=True)
class Answer:
    task: str
    rater: int
    scores: Scores
    seconds: float | None = None

    @property
    def is_complete(self) -> bool:
        return None not in self.scores


@dataclass(frozen=True)
class Conflict:
    """A score that is kept aside, because the rater gave another for the same question."""

    task: str
    rater: int
    cell: int
    score: int
    file: str


@dataclass(frozen=True)
class Study:
    id: int
    code: str
    plan: Plan
    items: tuple[Item, ...]
    assignments: tuple[Assignment, ...]
    raters: Mapping[int, Rater]
    # In the order in which they arrived.
    answers: tuple[Answer, ...]
    conflicts: tuple[Conflict, ...] = ()

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return self.plan.criteria

    @cached_property
    def systems(self) -> tuple[str, ...]:
        return systems_of(self.items)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.code: task for assignment in self.assignments for task in assignment.tasks}

    @cached_property
    def assignment_of(self) -> dict[str, Assignment]:
        """By the task's code."""
        return {task.code: assignment for assignment in self.assignments for task in assignment.tasks}

    @cached_property
    def counted_answers(self) -> list[Answer]:
        """Without practice, checks and excluded raters. Of one rater's answers on an item, the first."""
        first: dict[tuple[int, int | None], Answer] = {}
        for answer in self.answers:
            task = self.tasks[answer.task]
            if task.kind is TaskKind.RATED and not self.raters[answer.rater].excluded:
                first.setdefault((answer.rater, task.item), answer)
        return list(first.values())

    @property
    def planned(self) -> int:
        """How many answers the design asks for."""
        return self.plan.raters_per_item * sum(bool(item.outputs) for item in self.items)

    @property
    def rated(self) -> int:
        return sum(answer.is_complete for answer in self.counted_answers)

    def scores_by_text(self, answer: Answer) -> dict[str, Scores]:
        """In the order shown."""
        width = len(self.criteria)
        texts = self.tasks[answer.task].texts
        return {text: answer.scores[n * width : (n + 1) * width] for n, text in enumerate(texts)}

    def blank_scores(self, task: Task) -> Scores:
        return (None,) * (len(task.texts) * len(self.criteria))
