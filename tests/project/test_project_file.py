import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from core.article import Article
from core.errors import SenteiError
from storage.articles import add_articles, count_articles
from storage.formats.atomic import replacing, write_text
from storage.project import Project


def add(project, *headlines, body="本文。"):
    with project.writing() as db:
        add_articles(db, [Article(headline, body) for headline in headlines])


def count(project):
    with project.reading() as db:
        return count_articles(db)


def journal_mode(project):
    with project.reading() as db:
        return db.exec_driver_sql("PRAGMA journal_mode").scalar()


def test_a_closed_project_is_one_file_that_can_be_copied(project, tmp_path):
    add(project, "見出し")
    assert journal_mode(project) == "wal"
    project.close()
    assert list(tmp_path.iterdir()) == [project.path]
    with Project.open(shutil.copy(project.path, tmp_path / "copy.sentei")) as copy:
        assert count(copy) == 1


def test_a_failed_write_leaves_nothing(project):
    with pytest.raises(ZeroDivisionError), project.writing() as db:
        add_articles(db, [Article("見出し", "本文。")])
        raise ZeroDivisionError
    assert count(project) == 0


def test_a_reader_is_not_held_up_by_a_writer(project):
    with Project.open(project.path) as other, project.writing() as db:
        add_articles(db, [Article("見出し", "本文。")])
        assert count(other) == 0
    assert count(project) == 1


@pytest.mark.parametrize("content", [b"", "見出し,本文\n".encode() * 100, "another database"])
def test_a_file_that_is_no_project_is_refused_and_untouched(tmp_path, content):
    path = tmp_path / "other.sentei"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as other:
            other.execute("CREATE TABLE notes (text)")
    before = path.read_bytes()
    with pytest.raises(SenteiError, match="not a Sentei project"):
        Project.open(path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_read_only_project_is_named(project, monkeypatch):
    # Permissions do not stop root, as whom tests may run.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(SenteiError, match="read-only"):
        Project.open(project.path)


def test_a_read_only_synced_folder_is_named(project, tmp_path, monkeypatch):
    project.close()
    folder = tmp_path / "Dropbox"
    folder.mkdir()
    path = shutil.copy(project.path, folder / "news.sentei")
    monkeypatch.setattr(os, "access", lambda asked, _: asked != folder)
    with pytest.raises(SenteiError, match="read-only"):
        Project.open(path)
    assert list(folder.iterdir()) == [path]


def test_a_full_disk_is_named_and_loses_nothing(project):
    add(project, "先の記事")
    with project.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1").close()
    with pytest.raises(SenteiError, match="disk is full"):
        add(project, "長い記事", body="あ" * 100_000)
    assert count(project) == 1


def test_a_synced_folder_gets_no_write_ahead_log_and_one_machine(project, tmp_path, monkeypatch):
    project.close()
    folder = tmp_path / "Dropbox" / "研究"
    folder.mkdir(parents=True)
    path = shutil.copy(project.path, folder / "[news].sentei")
    with Project.open(path) as here, Project.open(path) as second_window:
        add(here, "見出し")
        assert journal_mode(here) == "delete" and count(second_window) == 1
        monkeypatch.setattr("socket.gethostname", lambda: "other.example")
        with pytest.raises(SenteiError, match="two machines"):
            Project.open(path)
    assert list(folder.iterdir()) == [path]
    with Project.open(path) as there:
        assert count(there) == 1


def test_an_export_never_replaces_a_project(project, tmp_path):
    project.close()
    renamed = shutil.copy(project.path, tmp_path / "pairs.csv")
    for target in (project.path, renamed, tmp_path / f"{project.path.name}-wal"):
        with pytest.raises(SenteiError, match="belongs to a project"):
            write_text(target, "")


def test_an_export_is_written_whole_or_not_at_all(tmp_path):
    target = tmp_path / "pairs.csv"
    write_text(target, "old")
    with pytest.raises(ZeroDivisionError), replacing(target) as draft:
        draft.write_text("half")
        raise ZeroDivisionError
    assert target.read_text() == "old" and list(tmp_path.iterdir()) == [target]
