"""Attention checks. They are tasks of their own, so no counted score is given beside a damaged text."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import regex

from core.evaluate.studies.study import Task, TaskKind, new_code

TASKS_PER_CHECK = 20
FEWEST_GRAPHEMES_TO_DAMAGE = 6


def checks_of_each_kind(tasks: int) -> int:
    return max(1, round(tasks / TASKS_PER_CHECK))


def with_checks(own: Sequence[Task], everyones: Sequence[Task], random: Random) -> list[Task]:
    """`own` with damaged and repeated tasks among it, each after any real showing of its item."""
    tasks = list(own)
    count = checks_of_each_kind(len(own))
    seen = {task.item for task in own}
    drawn = random.sample(everyones, min(len(everyones), 20 * count))
    unseen_first = sorted(drawn, key=lambda task: task.item in seen)
    damaged = [check for task in unseen_first if (check := _damaged_task(task, random))][:count]
    repeated = [_repeated_task(task) for task in random.sample(own[: (len(own) + 1) // 2], count)]
    for check in damaged + repeated:
        shown_at = next((n for n, task in enumerate(tasks) if task.item == check.item), -1)
        earliest = (shown_at + len(tasks)) // 2 + 1 if shown_at >= 0 else 1
        tasks.insert(random.randint(earliest, len(tasks)), check)
    return tasks


def damage(text: str, random: Random) -> str | None:
    """The same characters in pairs, none after its old neighbour: plain to anyone who reads it."""
    body = text.rstrip("。")
    graphemes = regex.findall(r"\X", body)
    if len(graphemes) < FEWEST_GRAPHEMES_TO_DAMAGE:
        return None
    pieces = ["".join(graphemes[n : n + 2]) for n in range(0, len(graphemes), 2)]
    halves = [pieces[1::2][::-1], pieces[::2][::-1]]
    if len(pieces) > 4:
        random.shuffle(halves)
    return "".join(halves[0] + halves[1]) + text[len(body) :]


def _damaged_task(task: Task, random: Random) -> Task | None:
    position = random.randrange(len(task.texts))
    broken = damage(task.texts[position], random)
    if broken is None or broken in task.texts:
        return None
    texts = (*task.texts[:position], broken, *task.texts[position + 1 :])
    return Task(TaskKind.DAMAGED, task.item, task.source, texts, damaged=position)


def _repeated_task(task: Task) -> Task:
    return replace(task, kind=TaskKind.REPEATED, texts=task.texts[::-1], redoes="", code=new_code())
