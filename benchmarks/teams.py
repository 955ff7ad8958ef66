"""Handing out and merging slices, and exporting and importing pairs, on one core."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpora import varied_articles
from benchmarks.timing import Timing, seconds_of
from core.pairs.correction import ReviewStatus
from recipes.data import PublicData
from storage.articles import add_articles
from storage.project import Project
from workflows.corrections.review import Queue, decide_queue
from workflows.pairs.build import build_pairs
from workflows.pairs.export import ExportChoice, export_pairs
from workflows.pairs.trees import import_trees
from workflows.teams.merging import merge_slices
from workflows.teams.slices import HandOut, hand_out

ARTICLES = 10_000
EXPORTS = {
    "Export pairs with words and keep labels, one core": ("pairs.jsonl", ExportChoice(everything=True)),
    "Export offsets, one core": ("offsets.jsonl", ExportChoice(everything=True, offsets=True)),
    "Export CoNLL-U, one core": ("pairs.conllu", ExportChoice(everything=True)),
    "Export CaboCha trees, one core": ("pairs.cabocha", ExportChoice(everything=True)),
}


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as name, Project.create(Path(name, "teams.sentei")) as project:
        with project.writing() as db:
            add_articles(db, varied_articles(data, max(int(ARTICLES * scale), 100)))
        count = build_pairs(project)
        for work, (file, choice) in EXPORTS.items():
            seconds = seconds_of(partial(export_pairs, project, Path(name, file), choice, jobs=1))
            yield Timing(work, count / seconds, "/s")
        seconds = seconds_of(lambda: import_trees(project, Path(name, "pairs.cabocha"), jobs=1))
        yield Timing("Import CaboCha trees and build again, one core", count / seconds, "/s")
        yield _merging(project, Path(name), count)


def _merging(project: Project, folder: Path, count: int) -> Timing:
    slices = hand_out(project, folder, HandOut(("A", "B"), count))
    for each, status in zip(slices, (ReviewStatus.ACCEPTED, ReviewStatus.REJECTED), strict=True):
        with Project.open(each.path) as piece:
            decide_queue(piece, each.annotator, Queue(), status)
    seconds = seconds_of(lambda: merge_slices(project, [each.path for each in slices]))
    return Timing("Merge reviews from two slices", sum(each.pairs for each in slices) / seconds, "/s")
