import hashlib
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Article:
    headline: str
    body: str
    own_id: str = ""
    # ISO 8601, so that dates sort and compare as text.
    date: str = ""
    publisher: str = ""
    section: str = ""

    @property
    def key(self) -> bytes:
        """The same in every project, so that imports and merges find duplicates."""
        return content_key(self.headline, self.body)


def content_key(*texts: str) -> bytes:
    """Equal for texts that differ only in character width and white space."""
    folded = "\0".join("".join(unicodedata.normalize("NFKC", text).split()) for text in texts)
    return hashlib.blake2b(folded.encode(), digest_size=12).digest()
