import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from core.article import Article
from core.errors import Cancelled, SenteiError
from core.language.parser_folder import SHIPPED_FOLDER
from core.language.sentence import Tree
from core.language.words import split_words
from core.pairs.filters import THRESHOLDS, passes_threshold
from core.pairs.methods import Method
from core.progress import Progress
from storage.articles import Selection, add_articles
from storage.jobs import JobState, add_job
from storage.pairs.building import ImportedTree, save_imported_trees
from storage.pairs.listing import PairQuery, pair_ids
from storage.pairs.stored import read_pairs
from workflows.jobs import list_jobs, running
from workflows.language.analyser import choose_parser
from workflows.language.dictionary import add_abbreviation, add_word
from workflows.pairs.build import Rebuild, build_pairs, resume_build
from workflows.pairs.statistics import count_stale, list_unanalysed, pair_statistics, set_threshold


def stored(project, ids=range(1, 1000)):
    with project.reading() as db:
        return read_pairs(db, ids)


def cancelling_after_one_batch(monkeypatch):
    monkeypatch.setattr("workflows.paging.ARTICLES_PER_PAGE", 5)
    monkeypatch.setattr("core.progress.SECONDS_BETWEEN_REPORTS", 0)
    reports = []
    return Progress(reports.append, lambda: bool(reports))


def test_a_build_stores_each_methods_pair_and_the_first_sentence(built):
    (pair,) = stored(built, [3])
    assert (pair.own_id, pair.span[0], pair.ratio) == ("横浜", 1, 1)
    assert pair.source.endswith("建設した。")
    assert pair.tree.ends[-1] == len(pair.source)
    assert {pair.compression(method) for method in Method} == {"横浜市が図書館を建設した。"}
    assert build_pairs(built, jobs=1) == 0


def test_an_article_that_cannot_be_analysed_is_recorded_with_its_reason(built):
    assert list_unanalysed(built) == [
        ("long", "とても長い文の記事", "The sentence has 20001 characters; the limit is 1000")
    ]
    assert len(stored(built)) == 12


def test_the_command_prints_the_funnel_and_table_one(news, sentei):
    ran = sentei("build", news.path, "--jobs", 1)
    lines = [line.split() for line in ran.out.splitlines()]
    assert ["Headline", "is", "a", "question", "1", "11"] in lines
    assert ["Pairs", "(refined)", "11", "11", "11", *["10"] * 7] in lines
    assert "long: The sentence has 20001" in ran.err
    assert {"method": "rooted", "threshold": 1.0, "pairs": 10, "vocabulary": 23} in sentei(
        "build", news.path, "--json"
    ).records


def test_counts_agree_with_counting_the_stored_pairs(project, public_data, monkeypatch):
    monkeypatch.setattr("workflows.paging.ARTICLES_PER_PAGE", 64)
    with project.writing() as db:
        add_articles(db, [Article(a["headline"], a["body"]) for a in public_data.training_articles[:200]])
    build_pairs(project, jobs=1)
    statistics, pairs = pair_statistics(project), stored(project)
    words = {pair.article_id: [word.surface for word in split_words(pair.source)] for pair in pairs}
    for method in Method:
        for threshold in THRESHOLDS:
            passing = [
                p.article_id for p in pairs if not p.failed[method] and passes_threshold(p.ratio, threshold)
            ]
            counts = Counter(word for article_id in passing for word in words[article_id])
            assert (
                statistics.pairs(method, threshold)
                == statistics.funnel(method, threshold)[-1].left
                == len(passing)
            )
            assert statistics.vocabulary(method, threshold) == sum(count >= 5 for count in counts.values())
            assert sum(statistics.histogram(method)[round(threshold * 10) :]) == len(passing)
            with project.reading() as db:
                assert pair_ids(db, PairQuery(threshold=threshold, method=method)) == passing


def test_a_rebuild_changes_no_count(built):
    before, pairs = pair_statistics(built), stored(built)
    assert build_pairs(built, Selection(publisher="朝刊"), Rebuild.ALL, jobs=1) == 4
    assert build_pairs(built, rebuild=Rebuild.ALL, jobs=1) == 13
    assert (pair_statistics(built), stored(built)) == (before, pairs)


def test_a_selection_builds_only_its_articles(news):
    assert build_pairs(news, Selection(since="2002", until="2004"), jobs=1) == 3
    assert pair_statistics(news).missing == 10


def test_a_cancelled_rebuild_resumes_where_it_stopped(built, monkeypatch):
    before = pair_statistics(built)
    with pytest.raises(Cancelled):
        build_pairs(built, rebuild=Rebuild.ALL, jobs=1, progress=cancelling_after_one_batch(monkeypatch))
    assert resume_build(built, list_jobs(built)[-1], jobs=1) == 8
    assert [job.state for job in list_jobs(built)] == [JobState.DONE] * 2
    assert pair_statistics(built) == before


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_build_shows_as_interrupted_and_resumes(news):
    script = """
import os, signal, sys, pathlib, core.progress, storage.project, workflows.pairs.build, workflows.pairs.statistics
workflows.paging.ARTICLES_PER_PAGE, core.progress.SECONDS_BETWEEN_REPORTS = 5, 0
progress = core.progress.Progress(lambda status: status.done and os.kill(os.getpid(), signal.SIGKILL))
workflows.pairs.build.build_pairs(storage.project.Project.open(pathlib.Path(sys.argv[1])), jobs=1, progress=progress)
"""
    killed = subprocess.run(
        [sys.executable, "-c", script, news.path], cwd=Path(__file__).parents[2], check=False
    )
    assert killed.returncode == -signal.SIGKILL
    assert [job.state for job in list_jobs(news)] == [JobState.INTERRUPTED]
    assert build_pairs(news, jobs=1) == 8
    assert [job.state for job in list_jobs(news)] == [JobState.DONE]
    assert pair_statistics(news).vocabulary(Method.ROOTED, 1) == 23


@pytest.mark.slow
def test_workers_give_the_same_pairs(built, monkeypatch):
    before = [(pair.tree, pair.spans) for pair in stored(built)]
    monkeypatch.setattr("workflows.paging.ARTICLES_PER_PAGE", 1)
    build_pairs(built, rebuild=Rebuild.ALL, jobs=2)
    assert [(pair.tree, pair.spans) for pair in stored(built)] == before


def test_two_builds_never_run_at_once(news):
    with news.writing() as db:
        job_id = add_job(db, "build", {})
    with running(news, job_id), pytest.raises(SenteiError, match="already running"):
        build_pairs(news)


def test_a_changed_dictionary_makes_pairs_stale_until_a_rebuild_is_asked_for(built):
    assert (count_stale(built), stored(built, [11])[0].ratio) == (0, pytest.approx(1 / 3))
    add_abbreviation(built, "五輪", "オリンピック")
    add_word(built, "図書館")
    assert (build_pairs(built, jobs=1), count_stale(built)) == (0, 13)
    assert (build_pairs(built, rebuild=Rebuild.STALE, jobs=1), count_stale(built)) == (13, 0)
    assert stored(built, [11])[0].ratio == pytest.approx(2 / 3)
    assert pair_statistics(built).vocabulary(Method.ROOTED, 1) == 22


def test_the_projects_own_parser_is_used_once_chosen(built, sentei):
    folder = built.models_folder / "mine"
    folder.mkdir(parents=True)
    for path in SHIPPED_FOLDER.iterdir():
        (folder / path.name).write_bytes(path.read_bytes().replace(b'"name": "parser-', b'"name": "mine-'))
    choose_parser(built, "mine")
    assert build_pairs(built, rebuild=Rebuild.STALE, jobs=1) == 13
    for name in ("absent", "../mine", ".."):
        with pytest.raises(SenteiError):
            choose_parser(built, name)
    folder.rename(folder.with_name("gone"))
    assert "own parser is missing" in sentei("build", built.path).err
    assert count_stale(built) == 13


def test_an_imported_tree_takes_our_place_and_survives_a_rebuild(built):
    end = stored(built, [1])[0].span[1]
    imported = ImportedTree((end, end + 6), Tree((3, 6), (1, -1)))
    with built.writing() as db:
        save_imported_trees(db, {1: imported})
    assert (build_pairs(built, jobs=1), build_pairs(built, jobs=1)) == (1, 0)
    build_pairs(built, rebuild=Rebuild.ALL, jobs=1)
    (pair,) = stored(built, [1])
    assert (pair.source, pair.tree) == ("開館は来年。", imported.tree)
    with built.reading() as db:
        assert pair_ids(db, PairQuery("来年")) == [1]
        assert 1 not in pair_ids(db, PairQuery("駅前"))


def test_a_threshold_outside_the_range_is_refused(news, sentei):
    with pytest.raises(SenteiError, match="between 0 and 1"):
        set_threshold(news, 50)
    assert sentei("build", news.path, "--threshold", "nan").code != 0
