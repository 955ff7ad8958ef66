"""Pairs as hashes and numbers, with none of their text."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.i18n import tr
from core.language.sentence import Tree
from core.pairs.correction import APPROVED, Correction, ReviewStatus
from core.pairs.methods import Method
from storage.formats.columns import Field
from storage.formats.tables import Row, read_table

OFFSET_COLUMNS = (
    "article_key",
    "source_hash",
    "start",
    "end",
    "bunsetsu_ends",
    "heads",
    "kept",
    "method",
    "status",
    "in_bulk",
    "split",
)
# Far more than a sentence of the greatest length needs.
LONGEST_LIST = 20_000
_FIELDS = [Field(name, required=name not in ("kept", "in_bulk", "split")) for name in OFFSET_COLUMNS]


@dataclass(frozen=True)
class PairOffsets:
    article_key: bytes
    # Of the exact source, since the article's key overlooks the widths and spaces that move offsets.
    source_hash: str
    correction: Correction
    method: Method
    status: ReviewStatus
    in_bulk: bool

    def cells(self, split: str) -> tuple[object, ...]:
        pair = self.correction
        marks = self.method.value, self.status.value, int(self.in_bulk), split
        return self.article_key.hex(), self.source_hash, *pair.span, *pair.tree, pair.kept, *marks


def source_hash(source: str) -> str:
    return hashlib.blake2b(source.encode(), digest_size=12).hexdigest()


def read_offsets(path: Path) -> Iterator[tuple[int, PairOffsets | str]]:
    """Each row's line, with its pair or the reason why it is none."""
    for row in read_table(path, _FIELDS):
        try:
            yield row.line, row.error or _offsets(row)
        except ValueError:
            yield row.line, tr("It is not a row of offsets as Sentei writes them.")


def _offsets(row: Row) -> PairOffsets:
    tree, offsets = Tree(_integers(row["bunsetsu_ends"]), _integers(row["heads"])), _integers(row["kept"])
    kept = tuple(zip(offsets[::2], offsets[1::2], strict=True))
    (start,), (end,) = _integers(row["start"]), _integers(row["end"])
    method, status = Method(row["method"].lower()), ReviewStatus(row["status"].lower())
    if status in APPROVED and not kept:
        raise ValueError(status)
    if status is ReviewStatus.CONFLICT:
        # One file is one voice, and what it says of this pair is that it was left out.
        status = ReviewStatus.REJECTED
    key, in_bulk = bytes.fromhex(row["article_key"]), any(_integers(row["in_bulk"]))
    correction = Correction((start, end), tree, kept)
    return PairOffsets(key, row["source_hash"].lower(), correction, method, status, in_bulk)


def _integers(text: str) -> tuple[int, ...]:
    """Of a list however it is nested or written."""
    if len(text) > LONGEST_LIST:
        raise ValueError(text)
    return tuple(int(number.removesuffix(".0")) for number in re.findall(r'[^\s,"\[\]()]+', text))
