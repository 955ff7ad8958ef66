"""Joining returned answers to those that a study already has. No score is ever dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from core.evaluate.studies.study import Answer, Assignment, Channel, Conflict, Rater, Study


@dataclass(frozen=True)
class About:
    """What a file says of its rater."""

    name: str = ""
    screening: tuple[bool | None, ...] = ()
    completion_code: str = ""


@dataclass(frozen=True)
class Returned:
    task: str
    about: About
    # By cell.
    scores: Mapping[int, int]
    seconds: float | None = None


@dataclass
class Collection:
    """A score that differs from the known one is set aside; with `replacing`, the known one is."""

    study: Study
    replacing: bool = False
    new_scores: int = 0
    known_scores: int = 0
    changed_answers: dict[tuple[str, int], Answer] = field(default_factory=dict)
    met_conflicts: list[Conflict] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.raters = dict(self.study.raters)
        self.conflicts = {(c.task, c.rater, c.cell, c.score): c for c in self.study.conflicts}
        self._answers = {(answer.task, answer.rater): answer for answer in self.study.answers}
        self._numbers: dict[str, dict[str, int]] = {}
        for rater in self.raters.values():
            self._numbers.setdefault(rater.assignment, {})[rater.name] = rater.number

    def add(self, returned: Returned, file: str) -> None:
        rater = self._rater(self.study.assignment_of[returned.task], returned.about)
        key = (returned.task, rater)
        blank = self.study.blank_scores(self.study.tasks[returned.task])
        known = self._answers.get(key) or Answer(returned.task, rater, blank)
        scores = list(known.scores)
        for cell, score in returned.scores.items():
            scores[cell] = self._settled(scores[cell], Conflict(returned.task, rater, cell, score, file))
        seconds = max((each for each in (known.seconds, returned.seconds) if each is not None), default=None)
        if (joined := replace(known, scores=tuple(scores), seconds=seconds)) != known:
            self._answers[key] = self.changed_answers[key] = joined

    def updated_study(self) -> Study:
        answers, conflicts = tuple(self._answers.values()), tuple(self.conflicts.values())
        return replace(self.study, raters=self.raters, answers=answers, conflicts=conflicts)

    def _settled(self, known: int | None, given: Conflict) -> int:
        if known is None or known == given.score:
            self.new_scores += known is None
            self.known_scores += known is not None
            return given.score
        standing, aside = (given.score, replace(given, score=known)) if self.replacing else (known, given)
        self.conflicts.pop((given.task, given.rater, given.cell, standing), None)
        self.conflicts[given.task, given.rater, given.cell, aside.score] = aside
        self.met_conflicts.append(aside)
        return standing

    def _rater(self, assignment: Assignment, about: About) -> int:
        """A crowd worker is known by their id. Others by their file and name, as two may share a name."""
        channel = assignment.channel or Channel.PACK
        code = "" if channel is Channel.CROWD else assignment.code
        numbers = self._numbers.setdefault(code, {})
        if about.name not in numbers and "" in numbers:
            # The name was left out of an earlier copy of the file.
            numbers[about.name] = numbers.pop("")
        if not about.name and len(numbers) == 1:
            number = next(iter(numbers.values()))
        else:
            number = numbers.setdefault(about.name, len(self.raters) + 1)
        known = self.raters.get(number) or Rater(number, about.name, channel, code)
        screening = (
            new if old is None else old for old, new in zip_longest(known.screening, about.screening)
        )
        self.raters[number] = replace(
            known,
            name=about.name or known.name,
            screening=tuple(screening),
            completion_code=about.completion_code or known.completion_code,
        )
        return number
