"""Long reads, a page at a time, each in a short transaction of its own so that others can write."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from storage.project import Project, Transaction

T = TypeVar("T")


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
