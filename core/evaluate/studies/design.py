"""Who rates which items, and in which order the outputs stand."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from core.evaluate.studies.checks import with_checks
from core.evaluate.studies.items import Item, systems_of
from core.evaluate.studies.plan import Plan
from core.evaluate.studies.practice import practice_tasks
from core.evaluate.studies.study import Assignment, Study, Task, TaskKind, new_code

Order = tuple[int, ...]


def raters_needed(items: int, raters_per_item: int, items_per_rater: int) -> int:
    return max(raters_per_item, math.ceil(items * raters_per_item / items_per_rater))


def williams_rows(size: int) -> list[Order]:
    """A Latin square in which each symbol also follows each other equally often. An odd size needs two."""
    first = [(n + 1) // 2 if n % 2 else -(n // 2) % size for n in range(size)]
    square = [tuple((symbol + shift) % size for symbol in first) for shift in range(size)]
    return square + [row[::-1] for row in square] if size % 2 else square


def design_assignments(plan: Plan, items: Sequence[Item]) -> list[Assignment]:
    # Raters do not know the systems' names, so they cannot replay the design from a known seed.
    random = Random(f"{plan.seed} {systems_of(items)}")
    shares = _balanced_shares(plan, items, random)
    everyones = [task for share in shares for task in share]
    return [_assignment(n, share, everyones, plan, random) for n, share in enumerate(shares, 1)]


def missing_work(study: Study) -> list[list[Task]]:
    """Per planned share, the tasks that have no complete counted answer and are not waiting to go out."""
    covered = [study.tasks[answer.task] for answer in study.counted_answers if answer.is_complete]
    covered += [task for each in study.assignments if each.channel is None for task in each.tasks]
    codes = {task.redoes or task.code for task in covered}
    shares = ([task for task in share if task.code not in codes] for share in _planned_shares(study))
    return [share for share in shares if share]


def assignments_again(study: Study, shares: Sequence[Sequence[Task]]) -> list[Assignment]:
    """New assignments that show the same orders, so the Latin squares fill up as planned."""
    first = len(study.assignments) + 1
    random = Random(f"{study.code} {first}")
    everyones = [task for share in _planned_shares(study) for task in share]
    copies = ([replace(task, redoes=task.code, code=new_code()) for task in share] for share in shares)
    return [_assignment(n, share, everyones, study.plan, random) for n, share in enumerate(copies, first)]


def extra_assignment(study: Study) -> Assignment:
    """For one more rater than planned: the share that the fewest counted raters hold."""
    given_up = {rater.assignment for rater in study.raters.values() if rater.excluded}
    held = Counter(
        task.redoes or task.code
        for assignment in study.assignments
        if assignment.code not in given_up
        for task in assignment.tasks
    )
    share = min(_planned_shares(study), key=lambda share: sum(held[task.code] for task in share) / len(share))
    return assignments_again(study, [share])[0]


def _planned_shares(study: Study) -> list[list[Task]]:
    shares = (
        [task for task in assignment.tasks if task.kind is TaskKind.RATED and not task.redoes]
        for assignment in study.assignments
    )
    return [share for share in shares if share]


def _assignment(
    number: int, share: list[Task], everyones: Sequence[Task], plan: Plan, random: Random
) -> Assignment:
    random.shuffle(share)
    tasks = with_checks(share, everyones, random) if plan.checks else share
    return Assignment(number, (*practice_tasks(plan), *tasks))


def _balanced_shares(plan: Plan, items: Sequence[Item], random: Random) -> list[list[Task]]:
    """Each item goes to the raters with the least work so far, in the next rows of a Latin square."""
    numbers = [number for number, item in enumerate(items) if item.outputs]
    raters = range(raters_needed(len(numbers), plan.raters_per_item, plan.items_per_rater))
    shares: list[list[Task]] = [[] for _ in raters]
    orders_seen: list[Counter[tuple[int, int]]] = [Counter() for _ in raters]
    least_busy = sorted((0, random.random(), rater) for rater in raters)
    squares: dict[Hashable, Iterator[Order]] = {}
    for number in numbers:
        grouped = items[number].outputs_by_text
        texts = list(grouped)
        # Merging changes the number of positions, so each way of merging goes through a square of its own.
        merging = tuple(tuple((each.system, each.rank) for each in group) for group in grouped.values())
        if merging not in squares:
            squares[merging] = _endless_square(len(texts), random)
        orders = list(islice(squares[merging], plan.raters_per_item))
        for load, _, rater in [heapq.heappop(least_busy) for _ in range(plan.raters_per_item)]:
            order = _take_least_seen(orders, orders_seen[rater])
            shown = tuple(texts[symbol] for symbol in order)
            shares[rater].append(Task(TaskKind.RATED, number, items[number].source, shown))
            heapq.heappush(least_busy, (load + 1, random.random(), rater))
    return shares


def _endless_square(size: int, random: Random) -> Iterator[Order]:
    symbols = random.sample(range(size), size)
    return cycle([tuple(symbols[symbol] for symbol in row) for row in williams_rows(size)])


def _take_least_seen(orders: list[Order], seen: Counter[tuple[int, int]]) -> Order:
    """Keeps positions nearly even within each rater's work too."""
    order = min(orders, key=lambda order: sum(seen[place] for place in enumerate(order)))
    orders.remove(order)
    seen.update(enumerate(order))
    return order
