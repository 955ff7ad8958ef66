"""Import, and the Corpus screen's reading of a large project."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import COLUMNS, varied_rows
from benchmarks.timing import Timing, run_command, seconds_of
from recipes.data import PublicData
from storage.formats.writing import write_table
from storage.project import Project
from workflows.corpus.overview import corpus_overview

ARTICLES = 200_000


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    count = max(round(ARTICLES * scale), 100)
    for suffix in (".csv", ".jsonl"):
        with TemporaryDirectory() as folder:
            source, target = Path(folder) / f"articles{suffix}", Path(folder) / "articles.sentei"
            write_table(source, COLUMNS, varied_rows(data, count))
            seconds, peak = run_command("import", target, source)
            yield Timing(
                f"Import {count:,} articles from {suffix}", count / seconds, "/s", peak_megabytes=peak
            )
            if suffix == ".csv":
                yield _overview(target, count)


def _overview(path: Path, count: int) -> Timing:
    with Project.open(path) as project:
        seconds = seconds_of(lambda: corpus_overview(project), repeats=5)
    return Timing(f"Read the Corpus screen's figures, {count:,} articles", 1000 * seconds, "ms")
