from gui.widgets import dialogs
from storage.jobs import JobState
from workflows.models import list_models
from workflows.systems import find_system

PATIENCE = 180_000


def test_an_empty_project_says_what_to_do(open_window, project, qtbot):
    form = open_window(project, "train").show_screen("train").form
    qtbot.waitUntil(form.refusal.isVisible, timeout=PATIENCE)
    assert "Build pairs" in form.refusal.text() and not form.train_button.isEnabled()
    form.kind.choose("leninit")
    settings = form.plan().settings
    papers = {"layers": 3, "hidden": 256, "dropout": 0.2, "batch_size": 180, "beam": 20, "least_count": 5}
    assert settings | papers == settings


def test_the_sweep_button_opens_its_dialog(open_window, sample, monkeypatch):
    opened = []
    monkeypatch.setattr("gui.train.sweep_dialog.SweepDialog.exec", lambda dialog: opened.append(dialog))
    open_window(sample, "train").show_screen("train").sweep_button.click()
    assert len(opened) == 1


def test_training_cancelling_and_reopening(open_window, unreferenced, qtbot, monkeypatch):
    window = open_window(unreferenced, "train")
    screen = window.show_screen("train")
    form, run = screen.form, screen.run
    form.kind.choose("leninit")
    for name, value in {"layers": 1, "embedding": 8, "hidden": 8, "epochs": 9999, "patience": 9999}.items():
        form.settings["leninit"].boxes[name].setValue(value)
    form.train_button.click()
    form.kind.choose("tree-base")
    form.name.setText("<b>木</b>")
    form.train_button.click()
    assert [entry.name for entry in screen.models.entries] == ["leninit-1", "<b>木</b>"]
    assert form.train_button.text() == "Add to the queue"

    qtbot.waitUntil(
        lambda: run.loss.line.xData is not None and len(run.loss.line.xData) > 1, timeout=PATIENCE
    )
    assert "left" in run.stage.text() and "ROUGE-2" in run.log.toPlainText()
    run.cancel_button.click()
    qtbot.waitUntil(lambda: not window.workspace.jobs, timeout=PATIENCE)
    assert [entry.state for entry in screen.models.entries] == [JobState.CANCELLED, JobState.DONE]
    curve = list(run.loss.line.yData)

    screen = open_window(unreferenced, "train").show_screen("train")
    assert list(screen.run.loss.line.yData) == curve and screen.run.resume_button.isVisible()

    questions = []
    monkeypatch.setattr(dialogs, "confirm", lambda _, question, action: questions.append(question) or True)
    screen.models.delete_button.click()
    screen.models.default_button.click()
    assert [each.model.name for each in list_models(unreferenced)] == ["<b>木</b>"]
    assert find_system(unreferenced).name == "<b>木</b>" and "held-back automatic pairs" in questions[-1]
    screen.models.default_button.click()
    assert find_system(unreferenced).name == "sentei" and not window.errors
