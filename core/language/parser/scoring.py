"""Dependency F1: an arc is right when both of its bunsetsu have exactly the right span."""

from collections.abc import Iterable
from itertools import pairwise

from core.language.sentence import ROOT, Tree
from core.spans import Span


def arcs_of(tree: Tree) -> set[tuple[Span, Span]]:
    spans = list(pairwise((0, *tree.ends)))
    return {(span, spans[head]) for span, head in zip(spans, tree.heads, strict=True) if head != ROOT}


def dependency_f1(found: Iterable[Tree], expected: Iterable[Tree]) -> float:
    """From 0 to 100."""
    right = total = 0
    for found_arcs, expected_arcs in zip(map(arcs_of, found), map(arcs_of, expected), strict=True):
        right += len(found_arcs & expected_arcs)
        total += len(found_arcs) + len(expected_arcs)
    return 200 * right / total if total else 100.0
