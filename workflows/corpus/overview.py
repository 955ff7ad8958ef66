"""What the Corpus screen shows of a project. Nothing here scans the articles."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.i18n import tr
from core.pairs.filters import THRESHOLDS
from core.pairs.methods import Method
from core.pairs.statistics import PairStatistics
from core.progress import SILENT, Progress
from storage.articles import Facets, read_facets
from storage.formats.records import SkippedRow
from storage.formats.results import ResultTable
from storage.formats.writing import write_table
from storage.jobs import JobRecord, JobState
from storage.project import Project
from storage.skipped import count_skipped, page_of_skipped
from workflows.jobs import list_jobs
from workflows.paging import read_all_pages
from workflows.pairs.build import BUILD_JOB
from workflows.pairs.statistics import count_stale, pair_statistics, project_threshold

SKIPPED_PER_PAGE = 1000
FICTIONAL_PUBLISHER = "架空のサンプル (fictional, model-written)"


@dataclass(frozen=True)
class Overview:
    statistics: PairStatistics
    threshold: float
    facets: Facets
    skipped: int
    stale: int
    # The last build, unless it finished.
    unfinished_build: JobRecord | None

    @property
    def has_fiction(self) -> bool:
        return FICTIONAL_PUBLISHER in self.facets.publishers


def corpus_overview(project: Project) -> Overview:
    with project.reading() as db:
        facets, skipped = read_facets(db), count_skipped(db)
    unfinished = next(
        (job for job in list_jobs(project, BUILD_JOB)[-1:] if job.state is not JobState.DONE), None
    )
    statistics, threshold = pair_statistics(project), project_threshold(project)
    return Overview(statistics, threshold, facets, skipped, count_stale(project), unfinished)


def skipped_rows(project: Project) -> Iterator[SkippedRow]:
    for page in read_all_pages(project, lambda db, after: page_of_skipped(db, after, SKIPPED_PER_PAGE)):
        yield from page.values()


def export_skipped(project: Project, target: Path, progress: Progress = SILENT) -> int:
    return write_table(target, SkippedRow._fields, progress.track(skipped_rows(project), tr("Exporting")))


def threshold_table(statistics: PairStatistics) -> ResultTable:
    """Table 1 of the compression paper, for every method."""
    rows = [
        (method.value, name, *(count(method, threshold) for threshold in THRESHOLDS))
        for method in Method
        for name, count in ((tr("Pairs"), statistics.pairs), (tr("Vocabulary"), statistics.vocabulary))
    ]
    header = (tr("Method"), tr("Threshold"), *map(str, THRESHOLDS))
    return ResultTable(header, rows, tr("Pairs and vocabulary per threshold"))
