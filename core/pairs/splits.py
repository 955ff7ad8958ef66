"""Train, dev and test splits."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from core.errors import SenteiError
from core.i18n import tr

DEFAULT_SHARES = "90,5,5"


class Split(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


@dataclass(frozen=True)
class Splitting:
    """A sentence's split depends only on its key and these numbers, never on the other sentences."""

    dev_percent: int = 5
    test_percent: int = 5
    seed: int = 0

    @classmethod
    def from_shares(cls, shares: str, seed: int) -> Self:
        plain = unicodedata.normalize("NFKC", shares).replace("%", "").strip()
        found = re.fullmatch(r"(\d{1,3})[\s,、/:]+(\d{1,3})[\s,、/:]+(\d{1,3})", plain)
        if not found or sum(map(int, found.groups())) != 100:
            raise SenteiError(tr("Give train, dev and test as percentages that make 100, such as 90,5,5."))
        return cls(int(found[2]), int(found[3]), seed)

    def split_of(self, source_key: bytes) -> Split:
        digest = hashlib.blake2b(b"%d " % self.seed + source_key, digest_size=8).digest()
        percentile = int.from_bytes(digest) % 100
        # From opposite ends, so that changing one share moves nothing into or out of the other.
        if percentile < self.test_percent:
            return Split.TEST
        return Split.DEV if percentile >= 100 - self.dev_percent else Split.TRAIN
