"""The growing part of a study: raters and their answers."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert

from core.evaluate.studies.study import Answer, Channel, Conflict, Rater
from storage.project import Transaction
from storage.studies.tables import answers, conflicts, raters


def read_raters(db: Transaction, study_id: int) -> dict[int, Rater]:
    return {
        row.number: Rater(
            row.number,
            row.name,
            Channel(row.channel),
            row.assignment,
            tuple(row.screening),
            row.completion_code,
            row.excluded,
            row.exclusion_reason,
        )
        for row in db.execute(select(raters).where(raters.c.study_id == study_id).order_by(raters.c.number))
    }


def write_rater(db: Transaction, study_id: int, rater: Rater) -> None:
    db.execute(insert(raters).prefix_with("OR REPLACE"), vars(rater) | {"study_id": study_id})


def read_answers(db: Transaction, study_id: int) -> tuple[Answer, ...]:
    rows = db.execute(select(answers).where(answers.c.study_id == study_id).order_by(answers.c.id))
    return tuple(Answer(task, rater, tuple(scores), seconds) for _, _, task, rater, scores, seconds in rows)


def write_answers(db: Transaction, study_id: int, given: Sequence[Answer]) -> None:
    """A changed answer keeps its place in the order of arrival."""
    if given:
        added = insert(answers)
        changes = {"scores": added.excluded.scores, "seconds": added.excluded.seconds}
        upsert = added.on_conflict_do_update(["task", "rater"], set_=changes)
        db.execute(upsert, [vars(answer) | {"study_id": study_id} for answer in given])


def read_conflicts(db: Transaction, study_id: int) -> tuple[Conflict, ...]:
    rows = db.execute(select(conflicts).where(conflicts.c.study_id == study_id))
    return tuple(Conflict(*row[1:]) for row in rows)


def write_conflicts(db: Transaction, study_id: int, every_one: Sequence[Conflict]) -> None:
    db.execute(delete(conflicts).where(conflicts.c.study_id == study_id))
    if every_one:
        db.execute(insert(conflicts), [vars(conflict) | {"study_id": study_id} for conflict in every_one])
