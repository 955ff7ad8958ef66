"""Writes a project's pairs to a file, in the format that its extension names."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import merge
from pathlib import Path
from typing import TypeVar

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction import ReviewStatus
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.splits import Split, Splitting
from core.progress import SILENT, Progress
from storage.articles import Selection
from storage.corrections.listing import ReviewFilter, review_conditions
from storage.dictionary import load_lexicon
from storage.formats.atomic import replacing
from storage.formats.offsets import OFFSET_COLUMNS
from storage.formats.writing import TABLE_SUFFIXES, unknown_extension, write_table
from storage.pairs.counts import read_statistics
from storage.pairs.listing import PairQuery, all_pair_ids
from storage.project import Project, Transaction
from storage.references import reference_roles
from workflows.pairs.export_rows import PAIR_COLUMNS, PageExporter
from workflows.pairs.final import Origin, final_ids
from workflows.pairs.statistics import project_threshold
from workflows.processes import map_batches

T = TypeVar("T")
# Large enough that starting workers pays once there are several pages.
PAIRS_PER_PAGE = 2000
MOST_PAIRS_IN_A_WORKBOOK = 1_048_575


@dataclass(frozen=True)
class ExportChoice:
    method: Method = DEFAULT_METHOD
    # None is the project's.
    threshold: float | None = None
    # Adds the pairs that the filters or the threshold remove.
    everything: bool = False
    reviewed_only: bool = False
    selection: Selection = field(default_factory=Selection)
    splitting: Splitting = field(default_factory=Splitting)
    only: Split | None = None
    offsets: bool = False


def export_pairs(
    project: Project, target: Path, choice: ExportChoice, jobs: int | None = None, progress: Progress = SILENT
) -> int:
    """How many it wrote."""
    threshold = project_threshold(project, choice.threshold)
    with project.reading() as db:
        if not read_statistics(db).built:
            raise SenteiError(tr("The project has no pairs yet. Build them first."))
        ids = _chosen_ids(db, choice, threshold)
        known = reference_roles(db), load_lexicon(db).user_dictionary
    exporter = PageExporter(project.path, choice.method, threshold, choice.splitting, choice.only, *known)
    suffix = target.suffix.lower()
    if suffix == ".xlsx" and not choice.only and len(ids) > MOST_PAIRS_IN_A_WORKBOOK:
        raise SenteiError(
            tr("Excel holds 1,048,576 rows, and 32,767 characters in a cell. Export CSV instead.")
        )
    if choice.offsets:
        return write_table(target, OFFSET_COLUMNS, _exported(exporter.offset_rows, ids, jobs, progress))
    if suffix in TABLE_SUFFIXES:
        return write_table(target, PAIR_COLUMNS, _exported(exporter.table_rows, ids, jobs, progress))
    writers = {".cabocha": exporter.cabocha, ".conllu": exporter.conllu, ".txt": exporter.source_lines}
    if suffix not in writers:
        raise unknown_extension(target, (*TABLE_SUFFIXES, *writers))
    with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        return sum(bool(file.write(text)) for text in _exported(writers[suffix], ids, jobs, progress))


def _chosen_ids(db: Transaction, choice: ExportChoice, threshold: float) -> Sequence[int]:
    query = PairQuery(threshold=threshold, method=choice.method, selection=choice.selection)
    unfiltered = replace(query, threshold=None)
    origin = Origin.CORRECTED if choice.reviewed_only else Origin.BOTH
    ids = final_ids(db, unfiltered if choice.everything else query, origin)
    if not choice.offsets:
        return ids
    # Whoever has the text would otherwise build these pairs again, and keep them.
    left_out = (ReviewFilter(ReviewStatus.REJECTED), ReviewFilter(ReviewStatus.CONFLICT))
    others = [all_pair_ids(db, unfiltered, review_conditions(db, each)) for each in left_out]
    return array("q", merge(ids, *others))


def _exported(
    export: Callable[[Sequence[int]], list[T]], ids: Sequence[int], jobs: int | None, progress: Progress
) -> Iterator[T]:
    pages = [ids[start : start + PAIRS_PER_PAGE] for start in range(0, len(ids), PAIRS_PER_PAGE)]
    progress.start(tr("Exporting pairs"), len(ids))
    for number, exported in enumerate(map_batches(export, pages, jobs)):
        yield from exported
        progress.advance(len(pages[number]))
