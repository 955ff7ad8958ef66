"""Ways of saying something, of which only the best at each length is kept."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.language.grammar.rules import Mask


class Wording(NamedTuple):
    text: str = ""
    # How many more of the real headline's words it is expected to hit than to miss, less its cost.
    gain: float = 0.0
    # What it risks in clarity or truth, in the same unit.
    cost: float = 0.0
    # The words of the sentence that it rests on.
    words: Mask = 0


Wordings = list[Wording]
NOTHING: Wordings = [Wording()]


def frontier(wordings: Iterable[Wording]) -> Wordings:
    """Shortest first, without any that is longer than a better one."""
    kept: Wordings = []
    for wording in sorted(wordings, key=lambda each: (len(each.text), -each.gain)):
        if not kept or wording.gain > kept[-1].gain:
            kept.append(wording)
    return kept


def joined(firsts: Sequence[Wording], seconds: Sequence[Wording], limit: int) -> Wordings:
    return frontier(
        Wording(text + second.text, gain + second.gain, cost + second.cost, words | second.words)
        for text, gain, cost, words in firsts
        for second in seconds
        if len(text) + len(second.text) <= limit
    )


def followed_by(wordings: Iterable[Wording], text: str) -> Wordings:
    return [Wording(each.text + text, each.gain, each.cost, each.words) for each in wordings]


def charged(wordings: Iterable[Wording], cost: float) -> Wordings:
    return [Wording(each.text, each.gain - cost, each.cost + cost, each.words) for each in wordings]
