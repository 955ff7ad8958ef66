"""Work that gets killed. Each function calls `acknowledge` whenever the user would be shown something as done."""

import os
import random
import time
from dataclasses import replace

from core.progress import Measurement, Progress
from storage.project import Project
from workflows import paging
from workflows.corrections import editing
from workflows.pairs.build import build_pairs
from workflows.studies.rating import begin_rating, save_answer
from workflows.teams.merging import merge_slices
from workflows.training.queue import list_trainings
from workflows.training.running import run_training

ARTICLES_PER_BATCH = 4


def edit(project, acknowledge, annotator="佐藤", article_ids=range(1, 13)):
    chance = random.Random(annotator)
    for article_id in article_ids:
        pair = editing.open_pair(project, annotator, article_id)
        editing.correct_pair(project, pair, pair.draft.toggle_bunsetsu(chance.randrange(3)))
        acknowledge()
        pair = editing.open_pair(project, annotator, article_id)
        if chance.random() < 0.3:
            editing.replay_step(project, editing.find_step(project, annotator, undo=True), undo=True)
        else:
            editing.reject_pair(project, pair)
        acknowledge()


def rate(project, acknowledge):
    for name in ("佐藤", "鈴木"):
        sitting = begin_rating(project, 1, name, (True,))
        acknowledge()
        for number, answer in enumerate(sitting.answers):
            scores = list(answer.scores)
            for cell in range(len(scores)):
                scores[cell] = (number + cell) % 5 + 1
                save_answer(project, 1, replace(answer, scores=tuple(scores)))
                acknowledge()


def merge(project, acknowledge):
    for path in sorted((project.path.parent / "slices").glob("*.sentei")):
        assert not merge_slices(project, [path])[0].error
        acknowledge()


class _EveryStep(Progress):
    def __init__(self, acknowledge):
        super().__init__()
        self.acknowledge = acknowledge

    def advance(self, count=1):
        self.acknowledge()


def build(project, acknowledge):
    build_pairs(project, jobs=1, progress=_EveryStep(acknowledge))


def train(project, acknowledge):
    for training in list_trainings(project):
        progress = Progress(lambda report: isinstance(report, Measurement) and acknowledge())
        run_training(project, training.id, progress)


def run(work, path, pipe, environment):
    """The child's side. It sends None when it has closed the project."""
    os.environ.update(environment)
    paging.ARTICLES_PER_PAGE = ARTICLES_PER_BATCH
    with Project.open(path) as project:
        pipe.send(time.monotonic())
        work(project, lambda: pipe.send(time.monotonic()))
    pipe.send(None)
