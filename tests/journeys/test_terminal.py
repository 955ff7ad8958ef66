"""Commands in real processes: locales, closed pipes, Ctrl+C and faults."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from gui.preferences import recent_projects
from workflows.sample import ARTICLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's locales, signals and devices")
HEADLINE, SENTENCE = "青葉市が図書館を開館", "青葉市は3日、駅前で新しい図書館を開館した。"


@pytest.fixture
def locale_with(tmp_path):
    def make(charset):
        if charset == "C":
            return {"LC_ALL": "C"}
        if shutil.which("localedef"):
            subprocess.run(
                ["localedef", "-f", charset, "-i", "POSIX", tmp_path / "other"], capture_output=True
            )
        if not (tmp_path / "other" / "LC_CTYPE").exists():
            pytest.skip("no locale can be made here")
        return {"LOCPATH": str(tmp_path), "LC_ALL": "other"}

    return make


@pytest.mark.parametrize(
    ("charset", "typed_in"),
    [("C", "utf-8"), ("ISO-8859-1", "utf-8"), ("EUC-JP", "utf-8"), ("EUC-JP", "euc-jp")],
)
def test_japanese_paths_and_arguments_under_any_locale(terminal, locale_with, tmp_path, charset, typed_in):
    def run(*arguments):
        code, out, err = terminal.run(*(each.encode(typed_in) for each in arguments), env=locale)
        assert code == 0, err
        return out

    locale, folder = locale_with(charset), f"{tmp_path}/研究 データ"
    Path(os.fsdecode(folder.encode(typed_in))).mkdir()
    shutil.copy(ARTICLES, f"{folder}/記事 一覧.jsonl".encode(typed_in))
    project = f"{folder}/私の news.sentei"
    assert json.loads(run("import", project, f"{folder}/記事 一覧.jsonl", "--json"))["added"] == 129
    run("dictionary", "add", project, "汐見野鉄道")
    assert run("dictionary", "list", project) == "汐見野鉄道\t固有名詞\n"


def test_a_pair_from_japanese_arguments_under_a_western_locale(terminal, locale_with):
    _, out, _ = terminal.run("pair", HEADLINE, SENTENCE, "--json", env=locale_with("ISO-8859-1"))
    pair = json.loads(out)
    assert (pair["source"], pair["match_ratio"]) == (SENTENCE, 1) and pair["compression"].endswith(
        "開館した。"
    )


@pytest.mark.parametrize("charset", ["C", "ISO-8859-1"])
def test_the_window_opens_a_japanese_path_and_ctrl_c_closes_it(terminal, locale_with, sample, charset):
    sample.close()
    path = sample.path.rename(sample.path.with_name("私の news.sentei"))
    window = terminal.start("open", path, env=locale_with(charset))
    deadline = time.monotonic() + 120
    while not recent_projects() and window.poll() is None and time.monotonic() < deadline:
        time.sleep(0.05)
    window.send_signal(signal.SIGINT)
    code, _, err = terminal.finish(window)
    assert recent_projects() == [path] and code == -signal.SIGINT and "Traceback" not in err


@pytest.mark.parametrize(
    "arguments", [("references", "list"), ("references", "list", "--json"), ("skipped", "--help")]
)
def test_a_closed_pipe_ends_a_command_silently(terminal, sample, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    code, _, err = terminal.run(*arguments, sample.path, stdout=writer)
    os.close(writer)
    assert (code, err) == (1, "")


def test_output_to_a_full_disk_is_one_line(terminal, sample):
    with Path("/dev/full").open("wb") as full:
        code, _, err = terminal.run("references", "list", sample.path, "--json", stdout=full)
    assert (code, err) == (1, "sentei: No space left on device\n")


def test_head_and_ctrl_c_stop_a_stream_silently(terminal, tmp_path):
    (tmp_path / "many.txt").write_text(f"{SENTENCE}\n" * 100_000, encoding="utf-8")
    for stop, expected in (
        (lambda it: it.stdout.close(), 1),
        (lambda it: it.send_signal(signal.SIGINT), 130),
    ):
        command = terminal.start("parse", tmp_path / "many.txt", "--json", "--jobs", "1")
        assert "".join(json.loads(command.stdout.readline())["bunsetsu"]) == SENTENCE
        stop(command)
        code, _, err = terminal.finish(command)
        assert (code, err) == (expected, "")


def test_ctrl_c_is_silent_while_workers_start(terminal, tmp_path):
    (tmp_path / "many.txt").write_text(f"{SENTENCE}\n" * 100_000, encoding="utf-8")
    command = terminal.start("parse", tmp_path / "many.txt", "--jobs", "2", start_new_session=True)
    while command.poll() is None and len(psutil.Process(command.pid).children()) < 2:
        time.sleep(0.02)
    time.sleep(0.05)
    # A terminal sends it to the command and its workers alike.
    os.killpg(command.pid, signal.SIGINT)
    code, _, err = terminal.finish(command)
    assert (code, err) == (130, "")


def test_a_fault_is_one_line_with_the_logs_path(sentei, project, monkeypatch):
    def fail(_):
        raise RuntimeError("first line\nsecond line")

    monkeypatch.setattr("workflows.corpus.overview.skipped_rows", fail)
    ran = sentei("skipped", project.path)
    assert ran.code == 1 and ran.err.count("\n") == 1 and "RuntimeError: first line" in ran.err
    log = Path(ran.err.strip().rpartition(" are in ")[2]).read_text(encoding="utf-8")
    assert "Traceback" in log and "second line" in log
