import os
import subprocess
import sys
from pathlib import Path

import pytest

MAIN = Path(__file__).parents[2] / "main.py"
PATIENCE = 300


class Terminal:
    """Runs commands as a shell does, each in a process of its own."""

    def start(self, *arguments, env=None, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.Popen([sys.executable, MAIN, *arguments], env=os.environ | (env or {}), **streams)

    def run(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    @staticmethod
    def finish(command):
        with command:
            try:
                out, err = command.communicate(timeout=PATIENCE)
            finally:
                command.kill()
        return command.returncode, (out or b"").decode(), err.decode()


@pytest.fixture
def terminal():
    return Terminal()


@pytest.fixture
def without_the_worker(monkeypatch):
    """For a test of something else, which need not pay for loading the models."""
    monkeypatch.setattr("gui.background.Worker.submit", lambda *_: None)
