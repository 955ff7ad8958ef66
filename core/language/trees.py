"""What makes a bunsetsu tree valid: single-rooted, head-final and non-crossing."""

from collections.abc import Sequence
from itertools import pairwise

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import ROOT, Tree


def check_tree(tree: Tree, text_length: int) -> None:
    offsets = (0, *tree.ends)
    if (
        len(tree.ends) != len(tree.heads)
        or offsets[-1] != text_length
        or any(start >= end for start, end in pairwise(offsets))
    ):
        raise SenteiError(tr("The bunsetsu do not cover the sentence exactly."))
    check_heads(tree.heads)


def check_heads(heads: Sequence[int]) -> None:
    if heads and heads[-1] != ROOT:
        raise SenteiError(tr("The last bunsetsu must be the root."))
    awaited: list[int] = []
    for index, head in enumerate(heads[:-1]):
        if not index < head < len(heads):
            raise SenteiError(tr("Bunsetsu {number} must depend on a later bunsetsu.", number=index + 1))
        while awaited and awaited[-1] == index:
            awaited.pop()
        if awaited and head > awaited[-1]:
            raise SenteiError(tr("The arc from bunsetsu {number} crosses another arc.", number=index + 1))
        awaited.append(head)
