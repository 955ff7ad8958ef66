"""How likely an automatic pair is to be wrong, which orders the review queue."""

from collections.abc import Mapping
from math import exp

from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.pair import Pair


def doubt(pairs: Mapping[Method, Pair]) -> float:
    """From 0 to 1."""
    pair = pairs[DEFAULT_METHOD]
    evidence = parser_doubt(pair) / 2 + len(pair.mended) / 2 + disagreement(pair, pairs[Method.MULTI_ROOT])
    return 1 - exp(-evidence - (1 - pair.match_ratio))


def parser_doubt(pair: Pair) -> float:
    """The expected number of wrong arcs among the kept bunsetsu."""
    source = pair.source
    kept = {source.bunsetsu_of_word[word] for word in pair.kept}
    return sum(1 - source.bunsetsu[index].confidence for index in kept)


def disagreement(one: Pair, other: Pair) -> float:
    return len(one.kept ^ other.kept) / max(len(one.kept | other.kept), 1)
