"""How likely an automatic pair is to be wrong, which orders the review queue."""

from collections.abc import Mapping
from math import exp, log

from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.pair import Pair

# A logistic regression on 240 model-labelled Wikinews pairs. The number of faults that the grammar rules
# mended told nothing more than the disagreement, which is how much they changed.
_BIAS, _PARSER, _DISAGREEMENT, _UNMATCHED, _SIZE = -6.9, 0.5, 2.4, 0.9, 1.7


def doubt(pairs: Mapping[Method, Pair]) -> float:
    """From 0 to 1."""
    pair = pairs[DEFAULT_METHOD]
    evidence = (
        _BIAS
        + _PARSER * parser_doubt(pair)
        + _DISAGREEMENT * disagreement(pair, pairs[Method.MULTI_ROOT])
        + _UNMATCHED * (1 - pair.match_ratio)
        + _SIZE * log(len(pair.source.bunsetsu) or 1)
    )
    return 1 / (1 + exp(-evidence))


def parser_doubt(pair: Pair) -> float:
    """The expected number of wrong arcs among the kept bunsetsu."""
    source = pair.source
    kept = {source.bunsetsu_of_word[word] for word in pair.kept}
    return sum(1 - source.bunsetsu[index].confidence for index in kept)


def disagreement(one: Pair, other: Pair) -> float:
    return len(one.kept ^ other.kept) / max(len(one.kept | other.kept), 1)
