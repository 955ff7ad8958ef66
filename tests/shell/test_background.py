import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from core.errors import SenteiError
from gui.workspace import Workspace
from tests.shell import work
from workflows.calls import Failed, Stopped, Succeeded
from workflows.processes import map_batches


@pytest.fixture
def workspace(project, qapp):
    made = Workspace(project)
    yield made
    made.close()


def outcome_of(qtbot, job):
    with qtbot.waitSignal(job.ended, timeout=60_000) as ended:
        pass
    return ended.args[0]


def test_a_job_runs_elsewhere_on_the_same_project(workspace, qtbot):
    outcome = outcome_of(qtbot, workspace.start_job("", work.describe, workspace.project))
    assert isinstance(outcome, Succeeded)
    process, articles = outcome.result
    assert process != os.getpid() and articles == 0
    assert not workspace.jobs


def test_a_job_can_be_cancelled(workspace, qtbot):
    job = workspace.start_job("", work.run_until_cancelled)
    job.reported.connect(job.cancel)
    assert outcome_of(qtbot, job) == Stopped()


def test_a_killed_job_ends_in_a_message(workspace, qtbot):
    job = workspace.start_job("", work.run_until_cancelled)
    with qtbot.waitSignal(job.reported, timeout=60_000) as reported:
        pass
    os.kill(int(reported.args[0].stage), signal.SIGTERM)
    outcome = outcome_of(qtbot, job)
    assert isinstance(outcome, Failed) and "stopped unexpectedly" in outcome.message


def test_a_job_ends_when_its_window_is_killed():
    command = [sys.executable, "-m", "tests.shell.work"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as window:
        assert int(window.stdout.readline()) != window.pid
        window.kill()
        # The job shares the pipe, which stays open for as long as it runs.
        window.communicate(timeout=30)


def test_only_the_last_ask_is_answered_and_the_worker_survives_a_crash(workspace, qtbot):
    answers, refusals = [], []
    workspace.ask(os._exit, 1, then=print, otherwise=refusals.append)
    for number in range(5):
        workspace.ask(abs, -number, then=answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=60_000)
    assert answers == [4] and len(refusals) == 1


def test_batches_come_back_in_order_from_several_processes():
    assert list(map_batches(abs, range(0, -40, -1), jobs=2)) == list(range(40))


def test_a_dead_batch_worker_is_a_clear_error():
    with pytest.raises(SenteiError, match="stopped unexpectedly"):
        list(map_batches(os._exit, [1] * 20, jobs=2))
