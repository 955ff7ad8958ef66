import shutil
import subprocess
import sys
import time

import pytest

from benchmarks.timing import MAIN
from core.article import Article, content_key
from core.compress.systems import SYSTEMS
from core.errors import Cancelled, SenteiError
from core.evaluate.references import Reference, Role, Source
from core.pairs.correction import Correction, Review, ReviewStatus
from core.pairs.methods import DEFAULT_METHOD
from core.progress import Measurement, Progress
from core.spans import merged
from storage.articles import add_articles
from storage.corrections.reviews import add_step, save_reviews
from storage.jobs import JobState
from storage.models import PARSER, TITLES, DevKind, ModelState, model_folder
from storage.pairs.listing import PairQuery, pair_ids
from storage.pairs.stored import read_pairs
from storage.references import add_sources, ensure_set, reference_keys
from workflows.language.analyser import project_analyser
from workflows.models import find_model, list_models, make_default
from workflows.pairs.build import build_pairs
from workflows.pairs.examples import ExampleChoice
from workflows.systems import find_system
from workflows.training import running as training
from workflows.training.data import choose_dev_set, corrected_trees
from workflows.training.history import read_history
from workflows.training.plan import TrainingPlan
from workflows.training.queue import discard_training, list_trainings, queue_training
from workflows.training.running import run_training

TINY = {"layers": 1, "embedding": 8, "hidden": 8, "epochs": 3, "batch_size": 16, "beam": 1, "least_count": 2}
TINY_OPTIONS = [part for name, value in TINY.items() for part in ("--set", f"{name}={value}")]


def cancelling_after(checks):
    steps = []
    return Progress(lambda r: isinstance(r, Measurement) and steps.append(r), lambda: len(steps) >= checks)


def weights(project, name):
    return (find_model(project, name).folder / "weights.safetensors").read_bytes()


@pytest.fixture
def seen(monkeypatch):
    """What each training was given."""
    given, train = [], training.train
    monkeypatch.setattr(training, "train", lambda task, progress: (given.append(task), train(task, progress)))
    return given


def test_the_command_records_data_settings_scores_and_analyser(sentei, sample, seen):
    ran = sentei("train", sample.path, "--system", "sentei", "--epochs", 1, "--threshold", 0.3, "--json")
    (record,) = ran.records
    assert (record["name"], record["settings"]["epochs"], record["data"]["threshold"]) == ("sentei-1", 1, 0.3)
    assert record["analyser"] == project_analyser(sample).version
    assert record["scores"]["dev"] == "references" and record["scores"]["before"] > 50
    assert "dev references" in ran.err and "default" in ran.err
    assert seen[0].start_from == SYSTEMS["sentei"].shipped_folder
    assert not TrainingPlan("sentei", from_scratch=True).starts_from_shipped
    used = sentei(
        "compress", "--project", sample.path, "--system", "sentei-1", stdin="市は5日、新しい図書館を開いた。"
    )
    assert used.out == "市は5日、新しい図書館を開いた。\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--system", "tail"], "cannot be trained"),
        (["--set", "hiden=3"], "no setting hiden"),
        (["--epochs", 0], "epochs must be"),
        (["--pairs", "corrected"], "No pair has been accepted"),
        (["--section", "none"], "no pairs"),
        (["--since", "1/2/2024"], "2024-01-31"),
        (["--name", "tail"], "taken"),
        (["--system", "parser"], "No tree"),
    ],
)
def test_a_bad_plan_is_refused_and_leaves_nothing_in_the_queue(sentei, sample, options, cause):
    ran = sentei("train", sample.path, *options)
    assert ran.code == 1 and cause in ran.err
    assert not list_trainings(sample)


def test_dev_and_test_sentences_never_reach_training_even_in_another_width(unreferenced, trained, seen):
    with unreferenced.writing() as db:
        sources = [pair.source for pair in read_pairs(db, pair_ids(db, PairQuery(threshold=0.5)))]
        wide = [text.translate(str.maketrans("0123456789", "０１２３４５６７８９")) for text in sources[:10]]
        add_sources(db, ensure_set(db, "t", Role.TEST), [Source(f" {t}", (Reference(t[:9]),)) for t in wide])
    assert trained(unreferenced).model.scores.dev is DevKind.AUTOMATIC
    learnt, dev = {e.sentence.text for e in seen[0].examples}, {case.sentence.text for case in seen[0].dev}
    assert learnt and dev and not learnt & dev
    assert not (learnt | dev) & set(sources[:10])


def test_corrected_pairs_are_preferred_for_dev_unless_accepted_unseen(unreferenced, correct_all):
    correct_all(unreferenced, in_bulk=True)
    assert choose_dev_set(unreferenced, ExampleChoice()).kind is DevKind.AUTOMATIC
    correct_all(unreferenced)
    dev = choose_dev_set(unreferenced, ExampleChoice())
    assert dev.kind is DevKind.CORRECTED
    assert dev.keys == choose_dev_set(unreferenced, ExampleChoice(seed=5, threshold=0.9)).keys


def test_a_worse_model_does_not_become_the_default_and_a_better_one_does(sample, trained):
    worse = trained(sample)
    assert "no better than sentei" in worse.verdict and "The default stays sentei" in worse.verdict
    assert find_system(sample).name == "sentei"
    make_default(sample, trained(sample, "lstm", TINY | {"epochs": 1}).model.name)
    better = trained(sample)
    assert (better.model.scores.rival, better.is_default) == ("lstm-1", True)
    assert find_system(sample).name == "tree-base-2"


def test_a_gain_on_automatic_pairs_changes_nothing(unreferenced, trained):
    make_default(unreferenced, trained(unreferenced, "lstm", TINY | {"epochs": 1}).model.name)
    gained = trained(unreferenced)
    assert gained.model.scores.is_gain and "proves nothing" in gained.verdict
    assert find_system(unreferenced).name == "lstm-1"


def test_a_cancelled_training_is_usable_and_resumes_to_the_same_model(
    sentei, unreferenced, trained, monkeypatch
):
    monkeypatch.setattr("core.progress.SECONDS_BETWEEN_REPORTS", 0)
    project = unreferenced
    trained(project, "leninit", TINY, name="straight")
    queued = queue_training(project, TrainingPlan("leninit", TINY, name="stopped"))
    with pytest.raises(Cancelled):
        run_training(project, queued.id, cancelling_after(1))
    assert find_model(project, "stopped").model.state is ModelState.UNFINISHED
    assert find_system(project, "stopped").load()

    ran = sentei("train", project.path, "--system", "leninit", *TINY_OPTIONS)
    assert ran.out == "stopped\n" and "Resuming" in ran.err
    assert weights(project, "stopped") == weights(project, "straight")
    first, second = (read_history(each.folder) for each in list_models(project))
    assert first.curves == second.curves and len(first.curves["loss"]) == 3
    assert not list(project.models_folder.glob("*/*/"))


def test_resuming_scores_on_the_dev_set_it_began_with(unreferenced, correct_all, monkeypatch):
    monkeypatch.setattr("core.progress.SECONDS_BETWEEN_REPORTS", 0)
    queued = queue_training(unreferenced, TrainingPlan("lstm", TINY))
    with pytest.raises(Cancelled):
        run_training(unreferenced, queued.id, cancelling_after(1))
    correct_all(unreferenced)
    assert run_training(unreferenced, queued.id).model.scores.dev is DevKind.AUTOMATIC


def test_the_queue_runs_in_order_and_a_discarded_training_leaves_nothing(sentei, unreferenced):
    for name in "abc":
        sentei("train", unreferenced.path, "--system", "tree-base", "--name", name, "--queue")
    waiting = list_trainings(unreferenced)
    assert [each.state for each in waiting] == [JobState.QUEUED] * 3
    discard_training(unreferenced, waiting[1].id)
    assert sentei("train", unreferenced.path, "--resume").out == "a\nc\n"
    assert not list_trainings(unreferenced)
    with pytest.raises(SenteiError, match="no longer"):
        run_training(unreferenced, waiting[0].id)


def test_the_parser_is_retrained_without_reference_sentences_and_chosen_by_hand(sentei, sample, correct_all):
    correct_all(sample, own_tree=True)
    with sample.reading() as db:
        assert not reference_keys(db) & {content_key(tree.text) for tree in corrected_trees(sample)}
    shipped = project_analyser(sample).version
    (record,) = sentei("train", sample.path, "--system", PARSER, "--json").records
    assert record["scores"]["dev"] == "trees" and project_analyser(sample).version == shipped
    assert "Warning" in sentei("models", "default", sample.path, "parser-1").err
    assert project_analyser(sample).version != shipped

    shutil.rmtree(sample.models_folder)
    assert find_model(sample, "parser-1").status == "Default, Files missing"
    assert sentei("models", "delete", sample.path, "parser-1").code == 0
    assert project_analyser(sample).version == shipped


def test_title_patterns_go_through_the_same_queue_and_archive(sentei, sample, trained, tmp_path):
    assert trained(sample, TITLES).model.data["patterns"] > 0
    sentei("models", "export", sample.path, "titles-1", tmp_path / "t.sentei-model")
    assert sentei("models", "import", sample.path, tmp_path / "t.sentei-model").out == "titles-1-1\n"
    assert len(list_models(sample, TITLES)) == 2


@pytest.mark.slow
def test_a_killed_training_shows_as_interrupted_and_resumes(sentei, unreferenced, trained):
    settings = TINY | {"epochs": 20, "patience": 100}
    queued = queue_training(unreferenced, TrainingPlan("leninit", settings, name="killed"))
    folder = model_folder(unreferenced, queued.plan.folder)
    with subprocess.Popen([sys.executable, MAIN, "train", unreferenced.path, "--resume"]) as process:
        while len(read_history(folder).curves.get("loss", ())) < 3 and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert [each.state for each in list_trainings(unreferenced)] == [JobState.INTERRUPTED]
    assert "Resuming" in sentei("train", unreferenced.path, "--resume").err
    trained(unreferenced, "leninit", settings, name="straight")
    assert weights(unreferenced, "killed") == weights(unreferenced, "straight")


@pytest.mark.slow
def test_sentei_learns_a_house_style_from_corrections_and_becomes_the_default(project, public_data, trained):
    """The simulated editors always keep who reported the news, which the shipped model drops."""
    cited = [row for row in public_data.training_articles if "によると、" in row["body"][:25]][:300]
    with project.writing() as db:
        add_articles(db, [Article(row["headline"], row["body"]) for row in cited])
    build_pairs(project, jobs=1)
    with project.writing() as db:
        reviews = []
        for pair in read_pairs(db, pair_ids(db, PairQuery(threshold=0.3), limit=300)):
            kept = merged([(0, pair.source.find("によると、") + 5), *pair.spans[DEFAULT_METHOD]])
            correction = Correction(pair.span, pair.tree, kept)
            reviews.append(Review(pair.article_id, "A", 0, ReviewStatus.CORRECTED, correction))
        save_reviews(db, add_step(db, "A", 0), reviews)
    result = trained(project, "sentei")
    assert result.model.scores.dev is DevKind.CORRECTED and result.is_default
