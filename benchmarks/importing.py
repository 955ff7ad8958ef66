"""Import, and the Corpus screen's reading of a large project."""

import csv
import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Timing, run_command, seconds_of
from core.language.splitting import sentence_spans
from recipes.data import PublicData
from storage.project import Project
from workflows.corpus import corpus_overview

ARTICLES = 200_000
FIELDS = ("id", "date", "section", "headline", "body")


def varied_articles(data: PublicData, count: int) -> Iterator[tuple[str, ...]]:
    """Real articles, each round with another article's last sentence added, so that none is a duplicate."""
    endings = [article["body"][slice(*sentence_spans(article["body"])[-1])] for article in data.articles]
    for number, article in enumerate(islice(cycle(data.articles), count)):
        ending = endings[(number + 1 + number // len(endings)) % len(endings)]
        day = f"{1987 + 35 * number // count}-{number % 12 + 1:02}-{number % 28 + 1:02}"
        yield str(number), day, f"{number % 16:02}", article["headline"], article["body"] + ending


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    count = max(round(ARTICLES * scale), 100)
    for suffix, write in ((".csv", _write_csv), (".jsonl", _write_json_lines)):
        with TemporaryDirectory() as folder:
            source, target = Path(folder) / f"articles{suffix}", Path(folder) / "articles.sentei"
            write(source, varied_articles(data, count))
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


def _write_csv(path: Path, rows: Iterator[tuple[str, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(FIELDS)
        writer.writerows(rows)


def _write_json_lines(path: Path, rows: Iterator[tuple[str, ...]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            print(json.dumps(dict(zip(FIELDS, row, strict=True)), ensure_ascii=False), file=file)
