"""Finds which characters of a source a compression kept."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple, Optional

from core.spans import Spans, merged

# Added to the cost of 1 for starting a new run of kept characters.
CUT_INSIDE_WORD = 2


class _Match(NamedTuple):
    cost: int
    position: int
    previous: Optional["_Match"]


def align(source: str, compression: str, word_ends: Container[int] | None = None) -> Spans | None:
    """The fewest spans that spell `compression`, cut at `word_ends` if possible; None if no spans do."""

    def cut(offset: int) -> int:
        return 0 if word_ends is None or offset == 0 or offset in word_ends else CUT_INSIDE_WORD

    positions = defaultdict(list)
    for position, character in enumerate(source):
        positions[character].append(position)

    matches = [_Match(0, -1, None)]
    for character in compression:
        earlier, matches = matches, []
        seen, jump_cost, jump_from = 0, 0, None
        for position in positions[character]:
            while seen < len(earlier) and earlier[seen].position < position:
                cost = earlier[seen].cost + cut(earlier[seen].position + 1)
                if jump_from is None or cost < jump_cost:
                    jump_cost, jump_from = cost, earlier[seen]
                seen += 1
            if jump_from is None:
                continue
            best = _Match(jump_cost + 1 + cut(position), position, jump_from)
            adjacent = earlier[seen - 1]
            # On a tie the jump wins, which leaves a particle or comma with the word before it.
            if adjacent.position == position - 1 and adjacent.cost < best.cost:
                best = _Match(adjacent.cost, position, adjacent)
            matches.append(best)
        if not matches:
            return None

    match: _Match | None = min(matches, key=lambda last: last.cost + cut(last.position + 1))
    kept = []
    while match and match.position >= 0:
        kept.append((match.position, match.position + 1))
        match = match.previous
    return merged(kept)
