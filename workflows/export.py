"""Writes a project's pairs to a file."""

from functools import partial
from itertools import chain
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction import ReviewStatus
from core.pairs.filters import passes_threshold
from core.pairs.methods import DEFAULT_METHOD, Method
from core.progress import SILENT, Progress
from storage.formats.writing import write_table
from storage.pairs_counts import read_statistics
from storage.pairs_listing import PairQuery
from storage.project import Project
from workflows.pairs import project_threshold, read_in_pages
from workflows.pairs_final import FinalPair, final_ids, read_final_pairs

PAIR_COLUMNS = ("id", "headline", "source", "compression", "match_ratio", "status", "failed_filters")


def export_pairs(
    project: Project,
    target: Path,
    method: Method = DEFAULT_METHOD,
    threshold: float | None = None,
    everything: bool = False,
    progress: Progress = SILENT,
) -> int:
    """How many it wrote. `everything` adds the pairs that the filters or the threshold remove."""
    threshold = project_threshold(project, threshold)
    with project.reading() as db:
        if not read_statistics(db).built:
            raise SenteiError(tr("The project has no pairs yet. Build them first."))
        ids = final_ids(db, PairQuery(threshold=None if everything else threshold, method=method))
    pairs = chain.from_iterable(read_in_pages(project, partial(read_final_pairs, method=method), ids))
    tracked = progress.track(pairs, tr("Exporting pairs"), len(ids))
    write_table(target, PAIR_COLUMNS, (_row(pair, method, threshold) for pair in tracked))
    return len(ids)


def _row(pair: FinalPair, method: Method, threshold: float) -> tuple[str | float, ...]:
    automatic = pair.automatic
    status = pair.review.status if pair.review else ReviewStatus.UNREVIEWED
    failed = automatic.failed[method].names + (
        [] if passes_threshold(automatic.ratio, threshold) else ["low-ratio"]
    )
    texts = automatic.own_id, automatic.headline, pair.source, pair.compression
    return *texts, round(automatic.ratio, 4), status.value, " ".join(failed)
