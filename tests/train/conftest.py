from dataclasses import replace

import pytest

from core.pairs.correction import Correction, Review, ReviewStatus
from core.pairs.methods import DEFAULT_METHOD
from storage.corrections.reviews import add_step, save_reviews
from storage.pairs.listing import PairQuery, pair_ids
from storage.pairs.stored import read_pairs
from workflows.evaluation.references import list_reference_sets, remove_references
from workflows.training.plan import TrainingPlan
from workflows.training.queue import queue_training
from workflows.training.running import run_training


@pytest.fixture
def unreferenced(sample):
    """The sample without its reference sets."""
    for each in list_reference_sets(sample):
        remove_references(sample, each.name)
    return sample


@pytest.fixture
def correct_all():
    """Stores a correction of every pair, which `changes` alter."""

    def correct(project, in_bulk=False, **changes):
        with project.writing() as db:
            reviews = [
                Review(
                    pair.article_id,
                    "A",
                    0,
                    ReviewStatus.CORRECTED,
                    replace(Correction(pair.span, pair.tree, pair.spans[DEFAULT_METHOD]), **changes),
                    in_bulk=in_bulk,
                )
                for pair in read_pairs(db, pair_ids(db, PairQuery()))
            ]
            save_reviews(db, add_step(db, "A", 0), reviews)

    return correct


@pytest.fixture
def trained():
    def train(project, kind="tree-base", settings=None, **plan):
        return run_training(project, queue_training(project, TrainingPlan(kind, settings or {}, **plan)).id)

    return train
