import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import json
import shutil
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from core.i18n import LANGUAGE_VARIABLE
from recipes.data import DEFAULT_FOLDER, PublicData
from storage.project import Project

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees or changes the real user's preferences, sample or language."""
    home = tmp_path_factory.mktemp("home")
    for kind in ("CONFIG", "DATA", "CACHE", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv(LANGUAGE_VARIABLE, "en")


@pytest.fixture(scope="session")
def shared_folder():
    if not DEFAULT_FOLDER.is_dir():
        pytest.skip("the papers and public data are not beside this checkout")
    return DEFAULT_FOLDER.parent


@pytest.fixture(scope="session")
def public_data(shared_folder):
    return PublicData(shared_folder / "data")


@pytest.fixture(scope="session")
def parser():
    from core.language.parser import Parser

    return Parser.load()


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "記事 news.sentei") as made:
        yield made


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    from workflows.sample import create_sample

    path = tmp_path_factory.mktemp("sample") / "sample.sentei"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(LANGUAGE_VARIABLE, "en")
        create_sample(path)
    return path


@pytest.fixture
def sample(sample_file, tmp_path):
    """The test's own copy of the sample project."""
    with Project.open(shutil.copy(sample_file, tmp_path / "sample.sentei")) as copy:
        yield copy


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def sentei(monkeypatch, capsys, tmp_path):
    """Runs a command through the real entry point, in this process."""
    from cli.app import main

    def run(*arguments, stdin=""):
        piped = tmp_path / "standard-input"
        piped.write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        monkeypatch.setattr(sys, "argv", ["sentei", *map(str, arguments)])
        with piped.open(encoding="utf-8") as stream, pytest.raises(SystemExit) as ended:
            monkeypatch.setattr(sys, "stdin", stream)
            main()
        out, err = capsys.readouterr()
        code = ended.value.code
        return Ran(1, out, f"{err}{code}\n") if isinstance(code, str) else Ran(code or 0, out, err)

    return run


@pytest.fixture(scope="session")
def themed_app(qapp):
    from gui.theme import LIGHT, apply_theme

    apply_theme(qapp, LIGHT)
    return qapp


@pytest.fixture
def open_window(themed_app, qtbot, monkeypatch):
    """`open_window(project, "pairs")` gives the real window. Error dialogs gather in `window.errors`."""
    from gui.widgets import dialogs
    from gui.window import Window

    windows, errors = [], []
    monkeypatch.setattr(
        dialogs, "show_error", lambda _, message, details="": errors.append(message + details)
    )

    def open_it(project, screen):
        window = Window(project, screen)
        window.errors = errors
        windows.append(window)
        qtbot.addWidget(window, before_close_func=lambda closing: closing.workspace.close())
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_it
    assert not [error for error in errors if "Traceback" in error]
