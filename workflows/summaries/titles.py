"""Learning a title model from a project, and the user's say in what it learns from."""

from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

from core.compress.systems import DEFAULT_SYSTEM, load_compressor
from core.errors import SenteiError
from core.i18n import tr
from core.progress import SILENT, Progress
from core.titles.document import MOST_CHARACTERS, read_documents
from core.titles.learning import ARTICLES_PER_BATCH, TitledArticle, learn_title_model
from core.titles.patterns import is_factual
from core.titles.statistics import Tally
from storage.articles import Selection, count_articles, read_articles
from storage.project import Project
from storage.titles import page_of_titles, read_rulings, write_ruling
from workflows.corpus.articles import article_count, article_pages
from workflows.language.analyser import Analyser, project_analyser
from workflows.processes import map_batches

# Patterns, the SVM and the ranking learn from an even spread of at most this many of the section's articles.
MOST_TITLES = 6000
LONGEST_TITLE = 200
TITLES_PER_PAGE = 200


@dataclass(frozen=True)
class TitleLearning:
    articles: int
    titles: int
    patterns: int


@dataclass(frozen=True)
class Title:
    article_id: int
    text: str
    is_factual: bool
    is_overruled: bool


def learn_titles(
    project: Project, folder: Path, section: Selection | None = None, progress: Progress = SILENT
) -> TitleLearning:
    """Statistics come from all the articles, and everything else from `section`."""
    titled = _titled_articles(project, section or Selection())
    if not any(article.is_factual for article in titled):
        raise SenteiError(tr("None of the chosen articles has a factual title to learn from."))
    analyser, tally = project_analyser(project), Tally()
    progress.start(tr("Counting words"), article_count(project))
    bodies = (
        [article.body[:MOST_CHARACTERS] for article in page.values()]
        for page in article_pages(project, ARTICLES_PER_BATCH)
    )
    for counted in map_batches(partial(_count, analyser), bodies):
        tally.add(counted)
        progress.advance(counted.articles)
    model = learn_title_model(tally, titled, analyser.parser, load_compressor(DEFAULT_SYSTEM), progress)
    model.save(folder)
    patterns = len(model.patterns) + len(model.headline_patterns.frames)
    return TitleLearning(tally.articles, sum(article.is_factual for article in titled), patterns)


def list_titles(project: Project, selection: Selection, text: str = "", after: int = 0) -> list[Title]:
    with project.reading() as db:
        stored = page_of_titles(db, selection, text.strip(), after, TITLES_PER_PAGE)
    return [
        Title(article_id, title, is_factual(title) if ruling is None else ruling, ruling is not None)
        for article_id, title, ruling in stored
    ]


def rule_on_title(project: Project, article_id: int, factual: bool) -> bool:
    """Whether that overrules the rule. Agreeing with it again withdraws the ruling."""
    with project.writing() as db:
        differs = factual != is_factual(read_articles(db, [article_id])[article_id].headline)
        write_ruling(db, article_id, factual if differs else None)
    return differs


def _count(analyser: Analyser, bodies: list[str]) -> Tally:
    return Tally.of(read_documents(bodies, analyser.parser))


def _titled_articles(project: Project, section: Selection) -> list[TitledArticle]:
    """A title that the user has called factual is always among them."""
    with project.reading() as db:
        stride, rulings = ceil(count_articles(db, section) / MOST_TITLES) or 1, read_rulings(db, section)
    articles = (pair for page in article_pages(project, ARTICLES_PER_BATCH, section) for pair in page.items())
    return [
        TitledArticle(a.headline, a.body[:MOST_CHARACTERS], rulings.get(article_id, is_factual(a.headline)))
        for number, (article_id, a) in enumerate(articles)
        if (number % stride == 0 or rulings.get(article_id)) and len(a.headline) <= LONGEST_TITLE
    ]
