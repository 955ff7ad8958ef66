"""kill -9 at seeded random moments. What the same work leaves when nothing stops it is the oracle."""

import itertools
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from core.compress.model_files import WEIGHTS_FILE
from storage.corrections.reviews import read_reviews, review_statuses
from storage.jobs import JobState
from storage.pairs.stored import read_pairs
from storage.project import Project
from tests.journeys import work
from workflows.corpus.importing import import_articles
from workflows.evaluation.references import import_references, remove_references
from workflows.jobs import list_jobs
from workflows.models import list_models
from workflows.pairs.statistics import pair_statistics
from workflows.sample import ARTICLES, read_rows, source_of
from workflows.studies.management import load_study
from workflows.teams.slices import HandOut, hand_out
from workflows.training.plan import TrainingPlan
from workflows.training.queue import queue_training

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows cannot fork")
ROOT = Path(__file__).parents[2]
PATIENCE = 300
ARTICLE_IDS = list(range(1, 90))
kills = pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])


class Killer:
    def __init__(self, project, task):
        project.close()
        self.original, self.task, self.copies = project.path, task, 0
        self.context = multiprocessing.get_context("forkserver")
        self.context.set_forkserver_preload(["tests.journeys.warmed_up"])

    def copy(self):
        self.copies += 1
        return shutil.copy(self.original, self.original.with_name(f"複製 {self.copies}.sentei"))

    def start(self, path):
        pipe, other_end = self.context.Pipe(duplex=False)
        child = self.context.Process(target=work.run, args=(self.task, path, other_end, dict(os.environ)))
        child.start()
        other_end.close()
        return child, pipe

    def finish(self, path):
        """The seconds from each acknowledgement to the next, or to the end."""
        child, pipe = self.start(path)
        times = [*iter(lambda: receive(pipe), None), time.monotonic()]
        child.join()
        pipe.close()
        return [later - earlier for earlier, later in itertools.pairwise(times)]

    def kills(self, count):
        """Each killed project, opened again, with how many steps had been acknowledged."""
        self.whole = self.copy()
        gaps, chance = self.finish(self.whole), random.Random(self.task.__name__)
        assert len(gaps) > 3, "the work must come in several steps"
        while count:
            path, step = self.copy(), chance.randrange(len(gaps))
            child, pipe = self.start(path)
            heard = [receive(pipe) for _ in range(step + 1)]
            time.sleep(chance.uniform(0, gaps[step]))
            child.kill()
            child.join()
            with pytest.raises(EOFError), pipe:
                while True:
                    heard.append(pipe.recv())
            # Work that had ended by then does not count.
            if heard[-1] is not None:
                count -= 1
                assert child.exitcode == -signal.SIGKILL
                with Project.open(path) as project:
                    check_integrity(path)
                    yield project, len(heard) - 1


def receive(pipe):
    assert pipe.poll(PATIENCE)
    return pipe.recv()


def check_integrity(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()


@pytest.fixture(autouse=True)
def children_find_the_tests(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def reviews_in(project):
    with project.reading() as db:
        found = read_reviews(db, ARTICLE_IDS).values()
        return review_statuses(db), {replace(review, time=0) for reviews in found for review in reviews}


def answers_in(project):
    study = load_study(project, 1)
    return [rater.name for rater in study.raters.values()], [
        (a.rater, a.task, a.scores) for a in study.answers
    ]


def check_steps_survive(killer, state_of, count):
    """The step in hand is wholly there or wholly not, and every earlier one is there."""
    with Project.open(killer.copy()) as undisturbed:
        states = [state_of(undisturbed)]
        killer.task(undisturbed, lambda: states.append(state_of(undisturbed)))
    assert all(before != after for before, after in itertools.pairwise(states))
    for project, acknowledged in killer.kills(count):
        assert state_of(project) in states[acknowledged : acknowledged + 2]
        yield project, states[-1]


@kills
def test_edits(sample, count):
    assert len(list(check_steps_survive(Killer(sample, work.edit), reviews_in, count))) == count


@kills
def test_ratings(sample, count):
    assert len(list(check_steps_survive(Killer(sample, work.rate), answers_in, count))) == count


@kills
def test_merges(sample, count):
    folder = sample.path.parent / "slices"
    folder.mkdir()
    for each in hand_out(sample, folder, HandOut(("甲", "乙", "丙"), 8, 25)):
        with Project.open(each.path) as returned:
            work.edit(returned, lambda: None, each.annotator, range(1, 9))
    for project, merged in check_steps_survive(Killer(sample, work.merge), reviews_in, count):
        work.merge(project, lambda: None)
        assert reviews_in(project) == merged


@kills
def test_builds(project, tmp_path, count):
    def pairs_in(built):
        with built.reading() as db:
            return read_pairs(db, ARTICLE_IDS), pair_statistics(built)

    lines = ARTICLES.read_text(encoding="utf-8").splitlines(keepends=True)
    (tmp_path / "news.jsonl").write_text("".join(lines[:24]), encoding="utf-8")
    import_articles(project, [tmp_path / "news.jsonl"])
    killer = Killer(project, work.build)
    for killed, batches in killer.kills(count):
        built = pair_statistics(killed).built
        assert built >= batches * work.ARTICLES_PER_BATCH
        if 0 < built < 24:
            assert [job.state for job in list_jobs(killed)] == [JobState.INTERRUPTED]
        killer.finish(killed.path)
        assert {job.state for job in list_jobs(killed)} == {JobState.DONE}
        with Project.open(killer.whole) as whole:
            assert pairs_in(killed) == pairs_in(whole)


@kills
def test_trainings(sample, tmp_path, count):
    def model_in(trained):
        (listed,) = list_models(trained)
        return listed.model, (listed.folder / WEIGHTS_FILE).read_bytes()

    row = read_rows(ARTICLES)[0]
    (tmp_path / "dev.tsv").write_text(
        f"source\treference\n{source_of(row)}\t{row['references'][0]}\n", encoding="utf-8"
    )
    remove_references(sample, "sample-dev")
    import_references(sample, tmp_path / "dev.tsv")
    settings = {"layers": 1, "embedding": 8, "hidden": 8, "beam": 1, "epochs": 4, "batch_size": 16}
    queue_training(sample, TrainingPlan("leninit", settings))
    killer = Killer(sample, work.train)
    for killed, epochs in killer.kills(count):
        if 0 < epochs < settings["epochs"]:
            assert [job.state for job in list_jobs(killed)] == [JobState.INTERRUPTED]
        killer.finish(killed.path)
        assert [job.state for job in list_jobs(killed)] == [JobState.DONE]
        with Project.open(killer.whole) as whole:
            assert model_in(killed) == model_in(whole)
