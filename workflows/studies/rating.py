"""Rating in the window."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import SenteiError
from core.evaluate.studies.design import extra_assignment
from core.evaluate.studies.plan import Plan
from core.evaluate.studies.study import Answer, Channel, Rater, Study, Task
from core.i18n import tr
from storage.project import Project, Transaction
from storage.studies.answers import write_answers, write_rater
from storage.studies.designs import add_assignments, mark_handed_out, read_study


@dataclass(frozen=True)
class Sitting:
    """All that the rating view is given. It names no system."""

    study_id: int
    plan: Plan
    tasks: tuple[Task, ...]
    # One per task, blank where the rater has not been yet.
    answers: tuple[Answer, ...]


def returning_rater(study: Study, name: str) -> Rater | None:
    in_window = (rater for rater in study.raters.values() if rater.channel is Channel.WINDOW)
    return next((rater for rater in in_window if _folded(rater.name) == _folded(name)), None)


def begin_rating(
    project: Project, study_id: int, name: str, screening: Sequence[bool | None] = ()
) -> Sitting:
    """A known name goes on where it stopped. A new one has just consented, and gets the next assignment."""
    if not name.strip():
        raise SenteiError(tr("Please give your name."))
    with project.writing() as db:
        study = read_study(db, study_id)
        rater = returning_rater(study, name)
        if rater is None:
            rater = _enrol(db, study, name.strip(), tuple(screening))
            study = read_study(db, study_id)
    tasks = next(each.tasks for each in study.assignments if each.code == rater.assignment)
    given = {answer.task: answer for answer in study.answers if answer.rater == rater.number}
    answers = (
        given.get(task.code, Answer(task.code, rater.number, study.blank_scores(task))) for task in tasks
    )
    return Sitting(study_id, study.plan, tasks, tuple(answers))


def save_answer(project: Project, study_id: int, answer: Answer) -> Answer:
    with project.writing() as db:
        write_answers(db, study_id, [answer])
    return answer


def _enrol(db: Transaction, study: Study, name: str, screening: tuple[bool | None, ...]) -> Rater:
    assignment = next((each for each in study.assignments if each.channel is None), None)
    if assignment is None:
        assignment = extra_assignment(study)
        add_assignments(db, study.id, [assignment])
    mark_handed_out(db, [assignment], Channel.WINDOW)
    rater = Rater(len(study.raters) + 1, name, Channel.WINDOW, assignment.code, screening)
    write_rater(db, study.id, rater)
    return rater


def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
