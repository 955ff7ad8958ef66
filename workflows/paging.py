"""Long reads, a page at a time, each in a short transaction of its own so that others can write."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from storage.project import Project, Transaction

T = TypeVar("T")
ARTICLES_PER_PAGE = 1000


def read_in_pages(
    project: Project, read: Callable[[Transaction, Sequence[int]], T], article_ids: Sequence[int]
) -> Iterator[T]:
    for start in range(0, len(article_ids), ARTICLES_PER_PAGE):
        with project.reading() as db:
            page = read(db, article_ids[start : start + ARTICLES_PER_PAGE])
        yield page


def read_all_pages(
    project: Project, read_after: Callable[[Transaction, int], dict[int, T]]
) -> Iterator[dict[int, T]]:
    """`read_after` gives, by id, the page that follows an id."""
    after = 0
    while True:
        with project.reading() as db:
            page = read_after(db, after)
        if not page:
            return
        yield page
        after = max(page)
