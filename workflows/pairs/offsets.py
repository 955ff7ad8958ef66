"""Makes pairs from a file of offsets, in a project that has the articles' text."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr
from core.language.splitting import sentence_spans
from core.pairs.correction import Review, ReviewStatus
from core.pairs.methods import Method
from core.pairs.outside import check_correction
from core.progress import SILENT, Progress
from storage.articles import read_articles
from storage.corrections.reviews import add_step, read_reviews, save_reviews
from storage.formats.offsets import PairOffsets, read_offsets, source_hash
from storage.pairs.building import ImportedTree, save_imported_trees
from storage.pairs.matching import find_articles, replace_compressions
from storage.pairs.stored import read_pairs
from storage.project import Project, Transaction
from workflows.paging import ARTICLES_PER_PAGE
from workflows.pairs.build import build_pairs
from workflows.pairs.trees import Taken
from workflows.processes import batched

# By the project's article id.
Page = dict[int, PairOffsets]


def import_offsets(
    project: Project, path: Path, jobs: int | None = None, progress: Progress = SILENT
) -> Taken:
    """Decisions come in as reviews under the file's name. Unreviewed pairs stay unreviewed."""
    taken = Taken(path)
    for page in _pages(project, taken, progress):
        with project.writing() as db:
            save_imported_trees(db, _new_trees(db, page))
    taken.check_any()
    build_pairs(project, jobs=jobs, progress=progress)
    for page in _pages(project, Taken(path), progress):
        with project.writing() as db:
            _save_compressions(db, page)
            if reviews := _new_reviews(db, page, path.name):
                save_reviews(db, add_step(db, path.name, time.time()), reviews)
    return taken


def _pages(project: Project, taken: Taken, progress: Progress) -> Iterator[Page]:
    for rows in batched(progress.track(read_offsets(taken.path), tr("Reading offsets")), ARTICLES_PER_PAGE):
        with project.reading() as db:
            ids = find_articles(db, [row.article_key for _, row in rows if isinstance(row, PairOffsets)])
            articles = read_articles(db, list(ids.values()))
        page = {}
        for line, row in rows:
            if isinstance(row, str):
                taken.skip(line, row)
            elif (article_id := ids.get(row.article_key)) is None:
                taken.skip(line, tr("The project lacks this article. Import its text first."))
            else:
                try:
                    page[article_id] = _located(row, articles[article_id].body)
                except SenteiError as error:
                    taken.skip(line, str(error))
        taken.pairs += len(page)
        yield page


def _located(row: PairOffsets, body: str) -> PairOffsets:
    """Another copy of the article may have other spaces before the sentence."""
    given, end = row.correction.span
    for start in chain([given], _sentence_starts(body)):
        if source_hash(body[start : start + end - given]) == row.source_hash:
            correction = replace(row.correction, span=(start, start + end - given))
            check_correction(correction, body)
            return replace(row, correction=correction)
    raise SenteiError(tr("The project's copy of this sentence differs in its spaces or character widths."))


def _sentence_starts(body: str) -> Iterator[int]:
    yield from (start for start, _ in sentence_spans(body))


def _new_trees(db: Transaction, page: Page) -> dict[int, ImportedTree]:
    """A review brings its own tree, so the pair under it needs one only if it is not built yet."""
    built = {pair.article_id: ImportedTree(pair.span, pair.tree) for pair in read_pairs(db, list(page))}
    given = {key: ImportedTree(row.correction.span, row.correction.tree) for key, row in page.items()}
    return {
        key: tree
        for key, tree in given.items()
        if key not in built or (page[key].status is ReviewStatus.UNREVIEWED and tree != built[key])
    }


def _save_compressions(db: Transaction, page: Page) -> None:
    """Another dictionary, or another Sentei, may make something else of the same tree."""
    unreviewed = [key for key, row in page.items() if row.status is ReviewStatus.UNREVIEWED]
    given = [(pair, page[pair.article_id]) for pair in read_pairs(db, unreviewed)]
    for method in Method:
        differing = {
            pair.article_id: row.correction.kept
            for pair, row in given
            if row.method is method
            and pair.span == row.correction.span
            and pair.spans[method] != row.correction.kept
        }
        replace_compressions(db, method, differing)


def _new_reviews(db: Transaction, page: Page, annotator: str) -> list[Review]:
    """Not those that somebody here has already made, so that importing twice changes nothing."""
    present, now = read_reviews(db, list(page)), time.time()
    reviews = (
        Review(key, annotator, now, row.status, row.correction, in_bulk=row.in_bulk)
        for key, row in page.items()
        if row.status is not ReviewStatus.UNREVIEWED
    )
    return [new for new in reviews if not any(map(new.agrees_with, present.get(new.article_id, ())))]
