from typing import NamedTuple

from core.article import Article


class Entry(NamedTuple):
    """An article, or the reason why this place in the file gives none."""

    line: int
    content: Article | str
