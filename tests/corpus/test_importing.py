import gzip
import json

import pytest

from core.article import Article
from core.errors import Cancelled, SenteiError
from core.progress import Progress
from storage.articles import Facets, Selection, add_articles, count_articles, page_of_articles, read_facets
from storage.formats import text
from storage.project import Project
from workflows.corpus import importing
from workflows.corpus.importing import import_articles


def lines_of(count):
    return "".join(json.dumps({"headline": f"見出し{n}", "body": f"本文{n}。"}) + "\n" for n in range(count))


def stored(project):
    with project.reading() as db:
        return list(page_of_articles(db).values())


def test_bad_rows_are_listed_and_a_second_import_adds_nothing(sentei, tmp_path):
    target, file = tmp_path / "記事 集.sentei", tmp_path / "記事.jsonl"
    too_long = json.dumps({"headline": "長い", "body": "㍿" * 20_000 + "。"})
    file.write_text(lines_of(2) + f'{too_long}\n{{"headline": "\\ud842", "body": "文。"}}\n{{"headline": \n')

    first, second = (sentei("import", target, file, "--json") for _ in range(2))

    assert first.records == [{"added": 2, "duplicates": 0, "skipped": 3}]
    assert "記事.jsonl:3: The first sentence is longer than 1,000" in first.err
    assert "Articles added: 0. Duplicates left out: 2." in second.err
    assert [row["line"] for row in sentei("skipped", target, "--json").records] == [3, 4, 5]


def test_options_name_the_columns_and_the_date_order(sentei, tmp_path):
    target, file = tmp_path / "a.sentei", tmp_path / "a.csv"
    file.write_bytes("題,中身,日付,面\n新駅,駅が開業した。,01/02/2004,社会\n".encode("cp932"))
    columns = ("--headline", "題", "--body", "2", "--section", "")
    assert "01/02/2004 is ambiguous" in sentei("import", target, file, *columns).err
    assert sentei("import", target, file, *columns, "--date-order", "dmy", "--encoding", "cp932").code == 0
    with Project.open(target) as project:
        assert stored(project) == [Article("新駅", "駅が開業した。", date="2004-02-01")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "no articles"),
        ("p,q\n1,2\n", "No column"),
        ("title,text\n題,\n", "a.csv:2"),
    ],
)
def test_a_failed_import_says_why_and_leaves_no_project(sentei, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    ran = sentei("import", tmp_path / "a.sentei", tmp_path / "a.csv")
    assert ran.code == 1
    assert cause in ran.err
    assert ran.err.count("\n") == 1
    assert not list(tmp_path.glob("*.sentei*"))


def test_a_cut_archive_keeps_what_came_before_and_says_so(project, tmp_path, monkeypatch):
    monkeypatch.setattr(text, "FREE_EXPANSION", 1000)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines_of(5000).encode())[:-20])
    with pytest.raises(SenteiError, match=r"cut short\. The [\d,]+ articles before it were added"):
        import_articles(project, [tmp_path / "a.jsonl.gz"])
    assert stored(project)[0].headline == "見出し0"


def test_a_cancelled_import_is_completed_by_running_it_again(project, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "ROWS_PER_BATCH", 2000)
    (tmp_path / "a.jsonl").write_text(lines_of(5000))
    with pytest.raises(Cancelled):
        import_articles(
            project, [tmp_path / "a.jsonl"], progress=Progress(is_cancelled=lambda: stored(project))
        )
    report = import_articles(project, [tmp_path / "a.jsonl"])
    assert report.added > 0 < report.duplicates
    assert report.added + report.duplicates == 5000


def test_articles_are_selected_by_date_publisher_and_section(project):
    about = [
        ("2003-12-31", "甲", "社会"),
        ("", "甲", "社会"),
        ("2004-06-01", "乙", ""),
        ("2005-01-01", "甲", "社会"),
    ]
    with project.writing() as db:
        for number, fields in enumerate(about):
            add_articles(db, [Article(str(number), "本文", "", *fields)] * 2)
        assert count_articles(db) == 4
        assert read_facets(db) == Facets(("乙", "甲"), ("社会",), "2003-12-31", "2005-01-01")
        assert list(page_of_articles(db, Selection(until="2004"))) == [1, 3]
        assert list(page_of_articles(db, Selection(since="2004-06-01", publisher="甲"))) == [4]
        assert list(page_of_articles(db, Selection(section="社会"), after=1, limit=1)) == [2]


def test_wikinews_goes_in_whole(project, public_data):
    report = import_articles(project, [public_data.folder / "wikinews" / "articles.jsonl.gz"])
    assert (report.added, report.skipped) == (len(public_data.articles), 0)


def test_ids_saved_as_decimals_are_whole_numbers_again(project, sentei, tmp_path):
    ids = ("101.0", "007", "101.10", "v1.0")
    rows = "".join(f"{own_id},見出し{n},本文{n}。\n" for n, own_id in enumerate(ids))
    (tmp_path / "in.csv").write_text(f"id,headline,body\n{rows}", encoding="utf-8")
    assert sentei("import", project.path, tmp_path / "in.csv").code == 0
    assert [article.own_id for article in stored(project)] == ["101", *ids[1:]]
