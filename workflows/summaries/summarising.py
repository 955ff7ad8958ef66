"""One-line summaries of a text, a file of articles or a whole project."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from core.article import Article
from core.collector import collector_paused
from core.compress.systems import DEFAULT_SYSTEM, load_compressor
from core.errors import SenteiError
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Draft, Plan, Protocol
from core.i18n import tr
from core.progress import SILENT, Progress
from core.titles.learning import ARTICLES_PER_BATCH
from core.titles.model import load_title_model
from core.titles.summariser import Summariser
from core.titles.summary import Summary, SummaryMethod, check_length
from storage.formats.bodies import Body
from storage.formats.writing import write_table
from storage.models import TITLES
from storage.project import Project
from storage.titles import read_disabled_patterns
from workflows.corpus.articles import article_count, article_pages, read_article
from workflows.language.analyser import project_parser
from workflows.models import find_model
from workflows.processes import batched, map_batches

BATCH_SIZE = 32
EXPORT_HEADER = ("id", "headline", "summary", "origin", "pattern", "key_words", "alternatives", "note")
EXPORTED_KEY_WORDS = 3


@dataclass(frozen=True)
class SummaryRequest:
    """Without a project, the shipped models. With one, its parser, dictionary and switched-off patterns."""

    project: Project | None = None
    method: SummaryMethod = SummaryMethod.GROUNDED
    # None is 30 for `grounded`, and no limit for `paper`.
    length: int | None = None
    # One of the project's title models; None is the shipped one.
    model: str | None = None

    def __post_init__(self) -> None:
        check_length(self.length)

    @collector_paused()
    def summarise(self, bodies: Sequence[str]) -> list[Summary]:
        model = load_title_model(title_model_folder(self.project, self.model))
        if self.project:
            with self.project.reading() as db:
                model = model.without(read_disabled_patterns(db))
        summariser = Summariser(model, project_parser(self.project), load_compressor(DEFAULT_SYSTEM))
        return summariser.summarise(bodies, self.method, self.length)

    def summarise_one(self, body: str) -> tuple[str, Summary]:
        """With its body, by which a live screen knows an answer that comes too late."""
        return body, self.summarise([body])[0]

    def _of_bodies(self, bodies: Sequence[Body]) -> list[tuple[Body, Summary]]:
        summaries = self.summarise(["" if body.error else body.text for body in bodies])
        pairs = zip(bodies, summaries, strict=True)
        return [(body, Summary(note=body.error) if body.error else summary) for body, summary in pairs]

    def _export_rows(self, page: dict[int, Article]) -> list[tuple[object, ...]]:
        summaries = self.summarise([article.body for article in page.values()])
        return [_export_row(*entry, summary) for entry, summary in zip(page.items(), summaries, strict=True)]

    def stream(self, bodies: Iterable[Body], jobs: int | None = None) -> Iterator[tuple[Body, Summary]]:
        return chain.from_iterable(map_batches(self._of_bodies, batched(bodies, BATCH_SIZE), jobs))

    def export(
        self, project: Project, target: Path, jobs: int | None = None, progress: Progress = SILENT
    ) -> int:
        """A row for every article of the project."""
        total = article_count(project)
        rows = chain.from_iterable(
            map_batches(self._export_rows, article_pages(project, ARTICLES_PER_BATCH), jobs)
        )
        return write_table(target, EXPORT_HEADER, progress.track(rows, tr("Summarising"), total))


def title_model_folder(project: Project | None, name: str | None) -> Path | None:
    if name is None:
        return None
    if project is None:
        raise SenteiError(tr("A model can only be named together with its project."))
    return find_model(project, name, TITLES).present_folder


def draft_study(
    project: Project,
    request: SummaryRequest,
    methods: Sequence[SummaryMethod],
    articles: int,
    candidates: int,
    progress: Progress = SILENT,
) -> Draft:
    """A yes/no study of each method's first `candidates`, on a seeded sample of the project's articles."""
    plan = Plan(tr("One-line summaries"), Protocol.TITLES)
    total = article_count(project)
    ids = random.Random(plan.seed).sample(range(1, total + 1), min(articles, total))
    if not ids or not methods:
        raise SenteiError(tr("A study needs at least one article and one method."))
    # As in the paper, its own method has no length limit.
    requests = [
        replace(request, method=m, length=None if m is SummaryMethod.PAPER else request.length)
        for m in methods
    ]
    items = []
    for article_id in progress.track(ids, tr("Summarising"), len(ids)):
        article = read_article(project, article_id)
        outputs = tuple(
            Output(each.method.value, candidate.text, rank)
            for each in requests
            for rank, candidate in enumerate(each.summarise([article.body])[0].candidates[:candidates], 1)
        )
        items.append(Item(article.body, outputs, article.own_id or str(article_id), (article.headline,)))
    origin = tr("a random sample of {count} of the project's articles", count=len(ids))
    return Draft(replace(plan, origin=origin), items)


def _export_row(article_id: int, article: Article, summary: Summary) -> tuple[object, ...]:
    top = summary.candidates[0] if summary.candidates else None
    return (
        article.own_id or str(article_id),
        article.headline,
        summary.text,
        top.origin.value if top else "",
        top.pattern if top else "",
        [word.text for word in summary.key_words[:EXPORTED_KEY_WORDS]],
        [candidate.text for candidate in summary.candidates[1:]],
        summary.note,
    )
