"""The exact decoder: the best paths through a lattice that fit the limit and break no rule.

A knapsack DP finds the best path under the rules that edges express. If that path breaks another rule, the
search branches on the ways of meeting it, best bound first, so paths still come out in order of score.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.compress.sentei.lattice import Lattice
from core.language.grammar.rules import Mask, Need, members

Scores = NDArray[np.float32]
# Past this much work for one result, the search stops proving that it is the best and dives for a valid one;
# past twice as much it gives up. The unit is one cell of the DP, and one DP on a news lead has about 50,000.
WORK_PER_RESULT = 40_000_000
LEAST_WORK_PER_TABLE = 100_000
COST_OF_BROKEN_WISH = 10_000


class Pins(NamedTuple):
    keep: Mask = 0
    drop: Mask = 0

    def breaks(self, need: Need) -> bool:
        return not need.when & ~self.keep and not need.any_of & ~self.drop


class Path(NamedTuple):
    score: float
    words: Mask


@dataclass(frozen=True)
class Problem:
    lattice: Lattice
    # By pair of nodes: the score of going from one to the other, the second's own score included.
    gains: Scores
    # By node, in the same whole units as the budget.
    widths: list[int]
    # Needs that a path may break, at a cost that no other score outweighs.
    wishes: Sequence[Need] = ()


def best_paths(problem: Problem, budget: int, pins: Pins) -> Iterator[Path]:
    """Every valid path within the budget, best first."""
    order = count()
    queue: list[tuple[float, int, Path, Pins]] = []
    tables_allowed = max(WORK_PER_RESULT // max(problem.gains.size * budget // 2, LEAST_WORK_PER_TABLE), 8)
    tables, branches = 0, [pins]
    while tables < 2 * tables_allowed:
        paths = ((_best_path(problem, budget, each), each) for each in branches)
        found = sorted((-path.score, next(order), path, each) for path, each in paths if path)
        tables += len(branches)
        dive = found.pop(0) if found and tables > tables_allowed else None
        for entry in found:
            heapq.heappush(queue, entry)
        if not dive and not queue:
            return
        _, _, path, pins = dive or heapq.heappop(queue)
        if branches := _ways_to_mend(problem, path.words, pins):
            continue
        yield path
        tables, branches = 0, _ways_to_differ(path.words, pins, problem.lattice)


def _best_path(problem: Problem, budget: int, pins: Pins) -> Path | None:
    """Ignores the rules that edges cannot express."""
    if pins.keep & pins.drop:
        return None
    gains = _pinned(problem, pins)
    widths, end = problem.widths, len(problem.widths) - 1
    # best[n, b]: the best score from node n to the end, if n and what follows take at most b.
    best = np.full((end + 1, budget + 1), -np.inf, dtype=np.float32)
    best[end] = 0
    columns = gains[:, :, None]
    # Most nodes can reach only the next few, or just one.
    stops = (end + 1 - (gains > -np.inf)[:, ::-1].argmax(1)).tolist()
    for node in range(end - 1, -1, -1):
        width, stop = widths[node], stops[node]
        if width > budget or stop <= node + 1:
            continue
        if stop == node + 2:
            np.add(best[node + 1, : budget + 1 - width], gains[node, node + 1], out=best[node, width:])
        else:
            options = columns[node, node + 1 : stop] + best[node + 1 : stop, : budget + 1 - width]
            np.maximum.reduce(options, axis=0, out=best[node, width:])
    score = float(best[0, budget])
    if score == -np.inf:
        return None
    node = words = 0
    while True:
        budget -= widths[node]
        node += 1 + int((gains[node, node + 1 :] + best[node + 1 :, budget]).argmax())
        if node == end:
            return Path(score - COST_OF_BROKEN_WISH * sum(map(pins.breaks, problem.wishes)), words)
        words |= problem.lattice.masks[node - 1]


def _pinned(problem: Problem, pins: Pins) -> Scores:
    if not pins.keep | pins.drop:
        return problem.gains
    gains = problem.gains.copy()
    gains[:, problem.lattice.nodes_of(pins.drop)] = -np.inf
    for node in problem.lattice.nodes_of(pins.keep):
        gains[:node, node + 1 :] = -np.inf
    return gains


def _ways_to_mend(problem: Problem, words: Mask, pins: Pins) -> list[Pins]:
    """None if the path breaks no need, and has paid for each wish that it breaks."""
    if unmet := list(problem.lattice.grammar.unmet(words)):
        return _ways_to_meet(min(unmet, key=lambda need: need.any_of.bit_count()), pins, problem.lattice)
    for wish in problem.wishes:
        if Pins(words, ~words).breaks(wish) and not pins.breaks(wish):
            broken = Pins(pins.keep | wish.when, pins.drop | wish.any_of)
            return [*_ways_to_meet(wish, pins, problem.lattice), broken]
    return []


def _ways_to_meet(need: Need, pins: Pins, lattice: Lattice) -> list[Pins]:
    """Cases that exclude each other and together hold every path that meets the need."""
    keep, drop = pins
    ways = []
    for word in members(need.when):
        ways.append(Pins(keep, drop | 1 << word))
        keep |= 1 << word
    for word in members(need.any_of):
        ways.append(Pins(keep | 1 << word, drop))
        drop |= 1 << word
    if need.unless_last:
        ways.append(Pins(keep, drop | (1 << lattice.word_count) - 2 * need.when))
    return ways


def _ways_to_differ(words: Mask, pins: Pins, lattice: Lattice) -> list[Pins]:
    """Cases that exclude each other and together hold every path but this one."""
    keep, drop = pins
    ways = []
    for unit in lattice.masks:
        if unit & (keep | drop):
            continue
        if unit & words:
            ways.append(Pins(keep, drop | unit))
            keep |= unit
        else:
            ways.append(Pins(keep | unit, drop))
            drop |= unit
    return ways
