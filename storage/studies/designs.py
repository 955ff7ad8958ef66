"""The frozen part of a study: its plan, items and assignments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from typing import Any

from sqlalchemy import delete, insert, select, update

from core.errors import SenteiError
from core.evaluate.studies.criteria import Criterion, ScreeningQuestion, Wording
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Plan, Protocol, Sampling
from core.evaluate.studies.study import Assignment, Channel, Study, Task, TaskKind, new_code
from core.i18n import tr
from storage.project import Transaction
from storage.studies import tables
from storage.studies.answers import read_answers, read_conflicts, read_raters


def study_names(db: Transaction) -> dict[int, str]:
    """By id, oldest first."""
    rows = db.execute(select(tables.studies.c.id, tables.studies.c.name).order_by(tables.studies.c.id))
    return {row.id: row.name for row in rows}


def check_name_is_free(db: Transaction, name: str) -> None:
    if name in study_names(db).values():
        raise SenteiError(tr("There is already a study named {name}.", name=name))


def add_study(db: Transaction, plan: Plan, items: Sequence[Item], assignments: Sequence[Assignment]) -> int:
    check_name_is_free(db, plan.name)
    added = insert(tables.studies).values(code=new_code(), name=plan.name, plan=asdict(plan))
    study_id: int = db.execute(added.returning(tables.studies.c.id)).scalar_one()
    rows = [
        {
            "study_id": study_id,
            "number": number,
            "source": item.source,
            "outputs": [astuple(output) for output in item.outputs],
            "own_id": item.own_id,
            "reference_texts": item.references,
            "length_limit": item.limit,
        }
        for number, item in enumerate(items)
    ]
    db.execute(insert(tables.items), rows)
    add_assignments(db, study_id, assignments)
    return study_id


def add_assignments(db: Transaction, study_id: int, assignments: Iterable[Assignment]) -> None:
    for each in assignments:
        row = {"study_id": study_id, "number": each.number, "code": each.code, "channel": each.channel}
        db.execute(insert(tables.assignments), row)
        place = {"study_id": study_id, "assignment": each.number}
        rows = [
            vars(task) | place | {"source": task.source if task.item is None else None} for task in each.tasks
        ]
        db.execute(insert(tables.tasks), rows)


def mark_handed_out(db: Transaction, assignments: Iterable[Assignment], channel: Channel) -> None:
    table = tables.assignments
    for each in assignments:
        db.execute(update(table).where(table.c.code == each.code).values(channel=channel))


def remove_study(db: Transaction, study_id: int) -> None:
    db.execute(delete(tables.studies).where(tables.studies.c.id == study_id))


def study_name_of_task(db: Transaction, code: str) -> str | None:
    name: str | None = db.scalar(
        select(tables.studies.c.name).join(tables.tasks).where(tables.tasks.c.code == code)
    )
    return name


def read_study(db: Transaction, study_id: int) -> Study:
    row = db.execute(select(tables.studies).where(tables.studies.c.id == study_id)).first()
    if row is None:
        raise SenteiError(tr("The study has been deleted."))
    items = _read_items(db, study_id)
    return Study(
        study_id,
        row.code,
        _plan(row.plan),
        items,
        _read_assignments(db, study_id, items),
        read_raters(db, study_id),
        read_answers(db, study_id),
        read_conflicts(db, study_id),
    )


def _read_items(db: Transaction, study_id: int) -> tuple[Item, ...]:
    table = tables.items
    return tuple(
        Item(
            row.source,
            tuple(Output(system, text, rank, tuple(rouge)) for system, text, rank, rouge in row.outputs),
            row.own_id,
            tuple(row.reference_texts),
            row.length_limit,
        )
        for row in db.execute(select(table).where(table.c.study_id == study_id).order_by(table.c.number))
    )


def _read_assignments(db: Transaction, study_id: int, items: Sequence[Item]) -> tuple[Assignment, ...]:
    tasks: dict[int, list[Task]] = defaultdict(list)
    table = tables.tasks
    rows = db.execute(select(table).where(table.c.study_id == study_id).order_by(table.c.id))
    for _, _, assignment, code, kind, item, source, texts, damaged, redoes in rows:
        shown = source if item is None else items[item].source
        tasks[assignment].append(Task(TaskKind(kind), item, shown, tuple(texts), damaged, redoes, code))
    table = tables.assignments
    return tuple(
        Assignment(row.number, tuple(tasks[row.number]), row.channel and Channel(row.channel), row.code)
        for row in db.execute(select(table).where(table.c.study_id == study_id).order_by(table.c.number))
    )


def _plan(stored: dict[str, Any]) -> Plan:
    criteria = (
        Criterion(
            Wording(**each["name"]),
            Wording(**each["question"]),
            tuple(Wording(**point) for point in each["points"]),
        )
        for each in stored["criteria"]
    )
    screening = (
        ScreeningQuestion(Wording(**each["question"]), each["expected"]) for each in stored["screening"]
    )
    sampling = stored["sampling"]
    nested: dict[str, Any] = {
        "sampling": sampling and Sampling(**sampling | {"systems": tuple(sampling["systems"])}),
        "protocol": Protocol(stored["protocol"]),
        "criteria": tuple(criteria),
        "instructions": Wording(**stored["instructions"]),
        "consent": Wording(**stored["consent"]),
        "screening": tuple(screening),
    }
    return Plan(**stored | nested)
