import csv
from dataclasses import replace

import pytest

from core.article import content_key
from core.errors import Cancelled, SenteiError
from core.pairs.methods import Method
from core.progress import Message, Progress
from gui.train.sweep_dialog import SweepDialog
from gui.widgets import dialogs
from storage.jobs import JobState
from workflows.evaluation.references import read_reference_set, remove_references
from workflows.pairs.final import Origin
from workflows.sweep import running as sweep
from workflows.sweep.plan import SweepPlan, usual_plan
from workflows.sweep.record import add_sweep, latest_sweep, sweep_table
from workflows.systems import find_system, list_systems

TINY = {"layers": 1, "embedding": 8, "hidden": 8, "epochs": 1, "beam": 2, "learning_rate": 0.05}
PLAN = SweepPlan(("tail", "leninit"), (Method.ROOTED,), (0.1, 0.9), settings=TINY)


def test_the_papers_plan():
    plan = usual_plan(paper=True)
    lstms = [
        f"{system} {method}"
        for method in ("rooted", "multi-root+")
        for system in ("lstm", "leninit", "lenemb")
    ]
    assert [entry.name for entry in plan.entries] == ["tree-base", *lstms]
    assert [len(entry.trials) for entry in plan.entries] == [1, *[10] * 6]
    assert (plan.entries[0].trials[0].threshold, plan.scoring.limits) == (0.1, "one")
    [trial, *_] = replace(plan, systems=("sentei",)).entries[0].trials
    assert (plan.pairs_for(trial).origin, plan.start_for(trial)) == (Origin.AUTOMATIC, None)
    assert SweepPlan().start_for(trial).name == "sentei"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"systems": ("lstn",)}, "no system named lstn"),
        ({"settings": {"hiden": 8}}, "no setting hiden"),
        ({"settings": {"hidden": "big"}}, "hidden must be a whole number"),
        ({"thresholds": ()}, "at least one"),
        ({"paper": True, "methods": (Method.REFINED,)}, "only the pair methods"),
    ],
)
def test_a_bad_plan_is_refused_at_once(changes, message):
    with pytest.raises(SenteiError, match=message):
        replace(PLAN, **changes)


def test_the_command_chooses_by_dev_and_keeps_the_winner(sentei, sample, tmp_path):
    settings = [f"--set={name}={value}" for name, value in TINY.items()]
    subset = (
        "--system=tree-base",
        "--system=lenemb",
        "--method=rooted",
        "--threshold=0.1",
        "--threshold=0.9",
    )
    ran = sentei(
        "sweep",
        sample.path,
        "--paper",
        *subset,
        *settings,
        "--seeds=2",
        "--json",
        "--trials",
        tmp_path / "t.csv",
    )
    assert ran.err.startswith("5 trainings on up to")
    baseline, row = ran.records
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        trials = [each for each in csv.DictReader(file) if each["system"] == "lenemb"]
    means = {
        t: sum(float(e["dev_rouge_2"]) for e in trials if float(e["threshold"]) == t) / 2 for t in (0.1, 0.9)
    }
    assert (row["threshold"], row["dev_rouge_2"]) == (
        max(means, key=means.get),
        pytest.approx(max(means.values())),
    )
    assert row["gain_low"] <= row["gain"] == pytest.approx(row["rouge_2"] - baseline["rouge_2"])
    assert (row["cases"], row["seeds"]) == (read_reference_set(sample, "sample-test")[0].sources, 2)
    assert [folder.name for folder in sample.models_folder.iterdir()] == [
        find_system(sample, row["model"]).folder.name
    ]
    assert find_system(sample).name == "sentei"
    assert sentei("sweep", sample.path, "--report", "--json").records == ran.records


def test_a_resumed_sweep_repeats_nothing_and_trains_on_no_reference(sample, monkeypatch):
    withheld = {
        content_key(s.text)
        for name in ("sample-dev", "sample-test")
        for s in read_reference_set(sample, name)[1]
    }
    whole = sweep.run_sweep(sample, add_sweep(sample, PLAN))
    trainings, train = [], sweep.train
    monkeypatch.setattr(
        sweep, "train", lambda training, progress: (trainings.append(training), train(training, progress))
    )

    def cancel_after_a_trial(report):
        if isinstance(report, Message):
            raise Cancelled

    job_id = add_sweep(sample, replace(PLAN, folder="again"))
    with pytest.raises(Cancelled):
        sweep.run_sweep(sample, job_id, Progress(cancel_after_a_trial))
    assert latest_sweep(sample).state is JobState.CANCELLED
    assert sweep_table(sample, job_id).notes[-1] == "Unfinished: 1 of 2 rows."
    for name in ("sample-dev", "sample-test"):
        remove_references(sample, name)
    assert sweep.run_sweep(sample, job_id).rows == whole.rows
    assert len(trainings) == 2
    assert not withheld & {
        content_key(each.sentence.text) for training in trainings for each in training.examples
    }


def test_a_sweep_needs_separate_dev_and_test_sets(sentei, sample):
    assert "not also in the test set" in sentei("sweep", sample.path, "--dev", "sample-test").err
    assert "table.doc" in sentei("sweep", sample.path, "--out", "table.doc").err
    remove_references(sample, "sample-dev")
    assert "no dev references" in sentei("sweep", sample.path).err
    assert latest_sweep(sample) is None


@pytest.mark.slow
def test_the_dialog_estimates_runs_and_exports(open_window, sample, qtbot, monkeypatch, tmp_path):
    window = open_window(sample, "train")
    dialog = SweepDialog(window.workspace, window)
    dialog.show()
    dialog.form.systems.tick(PLAN.systems)
    dialog.form.methods.tick(PLAN.methods)
    dialog.form.thresholds.tick(PLAN.thresholds)
    dialog.form.settings.setText(" ".join(f"{name}={value}" for name, value in TINY.items()))
    qtbot.waitUntil(dialog.start_button.isEnabled, timeout=120_000)
    assert dialog.status.text().startswith("2 trainings")
    dialog.start_button.click()
    qtbot.waitUntil(lambda: dialog.job is None and len(dialog.table.content.rows) == 2, timeout=120_000)
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "table.tex")
    dialog.export_button.click()
    assert "leninit & rooted" in (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert list_systems(sample)[-1].kind == "leninit"


def test_the_dialog_follows_the_paper_box_and_names_a_bad_setting(open_window, sample):
    window = open_window(sample, "train")
    dialog = SweepDialog(window.workspace, window)
    dialog.form.paper.click()
    assert dialog.form.plan() == replace(usual_plan(paper=True), dev="sample-dev", test="sample-test")
    assert not dialog.form.methods.boxes[Method.REFINED].isEnabled()
    dialog.form.settings.setText("hidden=0")
    assert dialog.problem.text().startswith("hidden must be")
    assert not dialog.start_button.isEnabled()
    dialog.reject()
