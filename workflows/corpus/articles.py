"""Reading a project's articles."""

from collections.abc import Iterator

from core.article import Article
from storage.articles import Facets, Selection, count_articles, page_of_articles, read_articles, read_facets
from storage.project import Project
from workflows.paging import read_all_pages


def article_facets(project: Project) -> Facets:
    with project.reading() as db:
        return read_facets(db)


def article_count(project: Project, selection: Selection | None = None) -> int:
    with project.reading() as db:
        return count_articles(db, selection)


def read_article(project: Project, article_id: int) -> Article:
    with project.reading() as db:
        return read_articles(db, [article_id])[article_id]


def article_pages(
    project: Project, size: int, selection: Selection | None = None
) -> Iterator[dict[int, Article]]:
    return read_all_pages(project, lambda db, after: page_of_articles(db, selection, after, size))
