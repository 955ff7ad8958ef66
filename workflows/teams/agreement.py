"""How far the team has got, and how far its members agree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from core.evaluate.agreement import Agreement, word_labels
from core.i18n import tr, translatable
from core.progress import SILENT, Progress
from storage.articles import read_articles
from storage.dictionary import load_lexicon
from storage.formats.results import ResultTable
from storage.project import Project
from storage.teams.work import conflict_ids, ids_reviewed_twice, read_independent_reviews, read_team
from workflows.processes import batched

# Each reading scans the history of reviews, so pages are large.
ARTICLES_AT_ONCE = 20_000
_MEASURES = {
    "words": translatable("Words, all pairs"),
    "changed_words": translatable("Words, pairs that either changed"),
    "rejections": translatable("Rejecting a pair"),
}


class AgreementRow(NamedTuple):
    # Two names, or none for all couples together.
    annotators: tuple[str, ...]
    measure: str
    pairs: int
    labels: int
    observed: float | None
    kappa: float | None
    why_undefined: str


@dataclass(frozen=True)
class TeamReport:
    agreement: list[AgreementRow]
    # The name, the pairs handed out and those of them decided.
    members: list[tuple[str, int, int]]
    conflicts: int

    @property
    def table(self) -> ResultTable:
        header = (tr("Annotators"), tr("Agreement on"), tr("Pairs"), tr("Labels"), tr("Same"), "κ")
        return ResultTable(header, [_cells(row) for row in self.agreement])

    @property
    def members_table(self) -> ResultTable:
        return ResultTable((tr("Annotator"), tr("Pairs handed out"), tr("Reviews merged")), self.members)

    @property
    def summary(self) -> str:
        if not self.agreement:
            return tr("Agreement is undefined: no pair has been reviewed by two people independently.")
        return tr("Conflicts to settle: {count:,}", count=self.conflicts)


def report_team(project: Project, progress: Progress = SILENT) -> TeamReport:
    agreements = _agreements(project, progress)
    everyone = agreements.pop((), None)
    rows = [row for names in sorted(agreements) for row in _rows(names, agreements[names])]
    if everyone and len(agreements) > 1:
        rows = [*_rows((), everyone), *rows]
    with project.reading() as db:
        return TeamReport(rows, read_team(db), len(conflict_ids(db)))


def _agreements(project: Project, progress: Progress) -> dict[tuple[str, ...], Agreement]:
    with project.reading() as db:
        ids, dictionary = ids_reviewed_twice(db), load_lexicon(db).user_dictionary
    progress.start(tr("Measuring agreement"), len(ids))
    agreements: dict[tuple[str, ...], Agreement] = defaultdict(Agreement)
    for page in batched(ids, ARTICLES_AT_ONCE):
        with project.reading() as db:
            groups, articles = read_independent_reviews(db, page), read_articles(db, page)
        for reviews in groups:
            for first, second in combinations(reviews, 2):
                body = articles[first.article_id].body
                words = word_labels(body, first.correction, second.correction, dictionary)
                for names in ((first.annotator, second.annotator), ()):
                    agreements[names].add(first, second, words)
            progress.advance()
    return agreements


def _rows(names: tuple[str, ...], agreement: Agreement) -> Iterator[AgreementRow]:
    for measure, found in vars(agreement).items():
        sizes = found.pairs, found.counts.total()
        yield AgreementRow(names, measure, *sizes, found.observed, found.kappa, found.why_undefined)


def _cells(row: AgreementRow) -> tuple[object, ...]:
    same = "–" if row.observed is None else f"{row.observed:.1%}"
    kappa = tr("undefined: {reason}", reason=row.why_undefined) if row.kappa is None else f"{row.kappa:.3f}"
    names = " / ".join(row.annotators) or tr("Everyone")
    return names, tr(_MEASURES[row.measure]), row.pairs, row.labels, same, kappa
