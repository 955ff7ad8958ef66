import random
from dataclasses import replace

import pytest

from core import progress as progress_module
from core.compress import training_loop
from core.compress.base import Example
from core.compress.lstm.learner import LstmLearner
from core.compress.settings import LstmSettings, TreeBaseSettings
from core.compress.systems import load_compressor
from core.compress.training import train
from core.compress.training_task import ExampleList, Training
from core.errors import Cancelled, SenteiError
from core.evaluate.scores import dev_rouge_2
from core.progress import Measurement, Progress, Status

TINY = LstmSettings(
    layers=1,
    embedding=16,
    hidden=16,
    length_embedding=4,
    least_count=1,
    batch_size=9,
    learning_rate=0.03,
    epochs=3,
)


@pytest.fixture
def task(dateless_examples, dateless_cases, tmp_path, monkeypatch):
    monkeypatch.setattr(progress_module, "SECONDS_BETWEEN_REPORTS", 0)

    def make(name, system="lenemb", dev=dateless_cases, start_from=None, **settings):
        examples = ExampleList(dateless_examples)
        return Training(system, replace(TINY, **settings), examples, dev, tmp_path / name, start_from)

    return make


def run(training):
    reports = []
    outcome = train(training, Progress(reports.append))
    weights = (training.folder / "weights.safetensors").read_bytes()
    return outcome, [each for each in reports if isinstance(each, Measurement)], weights


def stopping_with(error, examples):
    def listen(report):
        if isinstance(report, Status) and report.stage == "Training" and report.done >= examples:
            raise error

    return Progress(listen)


@pytest.mark.parametrize("system", ["lstm", "leninit", "lenemb"])
def test_it_learns_and_keeps_the_best_weights(system, task):
    training = task("model", system, epochs=30, patience=5)
    outcome, curve, _ = run(training)
    assert curve[-1].values["loss"] < curve[0].values["loss"] / 2
    assert outcome.score == max(point.values["rouge_2"] for point in curve) == 100
    assert outcome.stopped_early
    assert outcome.steps == outcome.best_step + 5 * 4
    assert dev_rouge_2(load_compressor(system, training.folder), training.dev) == 100
    assert sorted(file.name for file in training.folder.iterdir()) == ["model.json", "weights.safetensors"]


def test_the_seed_decides_the_model(task):
    assert run(task("first")) == run(task("second"))
    assert run(task("first again"))[2] != run(task("other", seed=1))[2]


@pytest.mark.parametrize("examples", [0, 18, 36, 63, 108])
@pytest.mark.parametrize("error", [Cancelled, SystemExit], ids=["cancel", "kill"])
def test_resuming_gives_the_same_model_and_curves(error, examples, task):
    with pytest.raises(error):
        train(task("stopped", check_every=20), stopping_with(error, examples))
    assert run(task("stopped", check_every=20)) == run(task("whole", check_every=20))


def test_without_dev_the_last_weights_are_kept_even_across_a_kill(task, monkeypatch):
    monkeypatch.setattr(training_loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    with pytest.raises(SystemExit):
        train(task("stopped", dev=[]), stopping_with(SystemExit, 63))
    resumed = run(task("stopped", dev=[]))
    assert resumed == run(task("whole", dev=[]))
    assert (resumed[0].score, resumed[0].best_step) == (None, 12)


def test_a_start_that_is_never_beaten_is_the_result(task):
    first = task("first", epochs=30, patience=5)
    _, _, weights = run(first)
    outcome, curve, after = run(task("worse", start_from=first.folder, learning_rate=1.0, hidden=99))
    assert curve[0] == Measurement(0, {"rouge_2": 100})
    assert (outcome.score_before, outcome.best_step, after) == (100, 0, weights)


def test_batches_are_streamed_and_keep_a_sentence_together(dateless_examples, monkeypatch):
    monkeypatch.setattr("core.compress.learner.EXAMPLES_SORTED_TOGETHER", 18)
    tripled = [
        Example(each.sentence, each.kept, weight) for each in dateless_examples for weight in (1, 2, 3)
    ]
    stream = ExampleList(tripled).shuffled(0)
    batch = next(LstmLearner.begin("lstm", TINY, tripled, None).batches(stream, random.Random(0)))
    assert [each.weight for each in batch] == [1, 2, 3] * 3
    assert len({each.sentence.text for each in batch}) == 3
    assert len(list(stream)) == len(tripled) - 18


def test_tree_base_is_trained_by_counting(task):
    training = replace(task("counts", "tree-base"), settings=TreeBaseSettings())
    assert train(training).score > 0
    assert load_compressor("tree-base", training.folder).words["市長"] == 9


def test_nothing_to_learn_is_refused(task):
    with pytest.raises(SenteiError, match="no pairs"):
        train(replace(task("empty"), examples=ExampleList([])))
    with pytest.raises(SenteiError, match="tail has nothing to learn"):
        train(task("tail", "tail"))
