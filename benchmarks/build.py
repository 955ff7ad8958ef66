"""Building pairs into the file on one core."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpora import varied_articles
from benchmarks.timing import Timing, run_command, seconds_of
from recipes.data import PublicData
from storage.articles import add_articles
from storage.project import Project
from workflows.language.analyser import parse_texts
from workflows.pairs.build import build_pairs

ARTICLES = 20_000


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    articles = list(varied_articles(data, max(int(ARTICLES * scale), 100)))
    seconds, peak = run_command(
        "pair", "北浜市が図書館を建設", "北浜市は駅前の空き地に図書館を建てると発表した。"
    )
    yield Timing("One pair from the shell", seconds, "s", target=2, peak_megabytes=peak)
    with tempfile.TemporaryDirectory() as folder, Project.create(Path(folder, "build.sentei")) as project:
        with project.writing() as db:
            add_articles(db, articles)
        parse_texts(project, ["解析器を読み込む。"])
        seconds = seconds_of(lambda: build_pairs(project, jobs=1))
        yield Timing(
            "Build pairs into the file, one core", len(articles) / seconds, "/s", beside_ginza=True, target=7
        )
