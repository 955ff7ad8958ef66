"""How the parts of a pair are packed into columns. Stored projects depend on every number here."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

from core.language.grammar import FaultKind
from core.language.sentence import Tree
from core.pairs.filters import Filter
from core.pairs.methods import Method
from core.pairs.shared_words import MatchKind
from core.spans import Spans

# As the `failed` of an article that could not be analysed, it fails every filter.
UNANALYSED = -1
SPAN_COLUMNS = {Method.ROOTED: "rooted", Method.MULTI_ROOT: "multi_root", Method.REFINED: "refined"}
KIND_BITS = {MatchKind.LEMMA: 1, MatchKind.ABBREVIATION: 2, MatchKind.NOMINALISATION: 4, MatchKind.MANUAL: 8}
_SHIFTS = {Method.ROOTED: 0, Method.MULTI_ROOT: 4, Method.REFINED: 8}
_FOUR_FILTERS = 0b1111


def failure_bits(method: Method) -> int:
    return _FOUR_FILTERS << _SHIFTS[method]


def pack_failed(failed: Mapping[Method, Filter]) -> int:
    return sum(int(filters) << _SHIFTS[method] for method, filters in failed.items())


@cache
def unpack_failed(bits: int) -> Mapping[Method, Filter]:
    return {method: Filter(bits >> shift & _FOUR_FILTERS) for method, shift in _SHIFTS.items()}


def pack_kinds(kinds: Iterable[MatchKind]) -> int:
    return sum(KIND_BITS[kind] for kind in kinds)


@cache
def unpack_kinds(bits: int) -> frozenset[MatchKind]:
    return frozenset(kind for kind, bit in KIND_BITS.items() if bits & bit)


def pack_warnings(kinds: Iterable[FaultKind]) -> str:
    return "".join(sorted(f"<{kind.name}>" for kind in kinds))


@cache
def unpack_warnings(names: str) -> frozenset[FaultKind]:
    return frozenset(kind for kind in FaultKind if pack_warnings([kind]) in names)


def pack_tree(tree: Tree) -> bytes:
    return _packed(tree.ends + tree.heads)


def unpack_tree(packed: bytes) -> Tree:
    numbers = _unpacked(packed)
    return Tree(numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :])


def pack_spans(spans: Spans) -> bytes:
    return _packed(list(chain.from_iterable(spans)))


def unpack_spans(packed: bytes) -> Spans:
    numbers = _unpacked(packed)
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _packed(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}h", *numbers)


def _unpacked(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 2}h", packed)
