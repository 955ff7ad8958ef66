"""The whole loop on a large corpus: import, build, kill half-way, resume, browse, export, start training.

python -m benchmarks.scale 2000000 FOLDER
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpora import PUBLISHERS, write_corpus
from benchmarks.start import seconds_to_open
from benchmarks.timing import MAIN, Timing, run_command, seconds_of
from core.pairs.filters import THRESHOLDS
from core.pairs.methods import DEFAULT_METHOD
from core.pairs.shared_words import MatchKind
from recipes.data import PublicData
from storage.articles import Selection
from storage.jobs import JobState
from storage.pairs.listing import Order, PairQuery, pair_ids
from storage.pairs.stored import read_pairs
from storage.project import Project
from workflows.jobs import list_jobs
from workflows.pairs.examples import ExampleChoice, PairExamples
from workflows.pairs.statistics import pair_statistics, set_threshold

ARTICLES = 20_000
PAGES_SCROLLED = 50
SECONDS_BETWEEN_WRITES = 0.5
QUERIES = {
    "Search for a common character": PairQuery("の"),
    "Search for a two-character word": PairQuery("地震"),
    "Search for an absent word": PairQuery("隕鰻"),
    "Search for an absent phrase of common parts": PairQuery("によるとした"),
    "Search in order of doubt": PairQuery("東京", order=Order.DOUBT),
    "Filter that nothing passes": PairQuery(match_kind=MatchKind.MANUAL),
    "Filter by publisher and date": PairQuery(selection=Selection(since="2020", publisher=PUBLISHERS[0])),
    "Review queue": PairQuery(threshold=0.5, order=Order.DOUBT),
}


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as folder:
        yield from run(data, max(int(ARTICLES * scale), 3000), Path(folder))


def run(data: PublicData, count: int, folder: Path) -> Iterator[Timing]:
    corpus, path = folder / "corpus.jsonl.gz", folder / "scale.sentei"
    write_corpus(data, count, corpus)
    seconds, peak = run_command("import", path, corpus)
    yield Timing(f"Import {count:,} articles", seconds, "s", peak_megabytes=peak)
    with Project.open(path) as project:
        yield from _build_kill_and_resume(project)
        yield from _browse(project)
        seconds, peak = run_command("export", path, "pairs", folder / "pairs.jsonl")
        yield Timing("Export the pairs", seconds, "s", peak_megabytes=peak)
        first_example = seconds_of(lambda: next(PairExamples(project, ExampleChoice()).shuffled(0)))
        yield Timing("First training example", first_example, "s")
        yield Timing("Open the Pairs screen", seconds_to_open(path, "pairs"), "s", target=1.5)
    yield Timing("Size of the project", path.stat().st_size / 2**20, "MB")


def _build_kill_and_resume(project: Project) -> Iterator[Timing]:
    started, writes = time.perf_counter(), [0.0]
    with subprocess.Popen([sys.executable, MAIN, "build", project.path], stdout=subprocess.DEVNULL) as build:
        while build.poll() is None and (counts := pair_statistics(project)).built < counts.missing:
            writes.append(seconds_of(partial(set_threshold, project, 0.5)))
            time.sleep(SECONDS_BETWEEN_WRITES)
        build.kill()
    first_half = time.perf_counter() - started
    if list_jobs(project, "build")[-1].state is not JobState.INTERRUPTED:
        raise RuntimeError("the build ended before it could be killed")
    second_half, peak = run_command("build", project.path)
    if missing := pair_statistics(project).missing:
        raise RuntimeError(f"the resumed build left {missing} articles")
    yield Timing("Build, killed half-way and resumed", first_half + second_half, "s", peak_megabytes=peak)
    yield Timing("Slowest edit during the build", max(writes) * 1000, "ms")


def _browse(project: Project) -> Iterator[Timing]:
    def show_page(query: PairQuery, after: int | None = None) -> None:
        with project.reading() as db:
            read_pairs(db, pair_ids(db, query, after=after))

    def move_threshold() -> None:
        statistics = pair_statistics(project)
        statistics.funnel(DEFAULT_METHOD, THRESHOLDS[2])
        statistics.histogram(DEFAULT_METHOD)

    for work, query in QUERIES.items():
        yield Timing(work, seconds_of(partial(show_page, query), 3) * 1000, "ms", target=300)
    last = pair_statistics(project).articles
    pages = (partial(show_page, PairQuery(), after) for after in range(0, last, last // PAGES_SCROLLED))
    yield Timing("Slowest page while scrolling", max(map(seconds_of, pages)) * 1000, "ms", target=50)
    yield Timing("Move the threshold", seconds_of(move_threshold, 3) * 1000, "ms", target=50)


if __name__ == "__main__":
    for timing in run(PublicData(), int(sys.argv[1]), Path(sys.argv[2])):
        print(timing.table_row(None), flush=True)
