import re

import pandas
import pytest
from python_calamine import CalamineWorkbook

from core.evaluate.references import Output
from core.i18n import set_language
from storage.formats.writing import write_table
from storage.references import find_set, read_sources, replace_outputs
from workflows.studies.management import find_study, load_study


def newest(project):
    return load_study(project, find_study(project, None))


def test_a_default_study_limits_every_system_to_the_reference_drawn(sample, sentei):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert sentei("study", "new", sample.path, name, "--items", 3, "--seed", seed).code == 0
    first, same, other = (load_study(sample, find_study(sample, name)) for name in "abc")
    assert first.systems == ("reference", "leninit", "tree-base")
    assert first.items == same.items != other.items
    for item in first.items:
        assert item.outputs[0].rouge == (100, 100, 100)
        assert max(len(output.text) for output in item.outputs) == len(item.outputs[0].text) == item.limit
    assert [row["name"] for row in sentei("study", "list", sample.path, "--json").records][1:] == [
        "a",
        "b",
        "c",
    ]


def test_imported_outputs_are_frozen_with_the_study(sample, sentei):
    def import_outputs(length):
        with sample.writing() as db:
            set_id = find_set(db, "sample-test").id
            sources = read_sources(db, set_id)[:4]
            replace_outputs(
                db, set_id, "llm", [Output("llm", each.text, each.text[:length]) for each in sources]
            )

    import_outputs(10)
    sentei("study", "new", sample.path, "--system", "llm", "--system", "tail", "--length", 20)
    import_outputs(5)
    assert [(len(item.outputs[0].text), item.limit) for item in newest(sample).items] == [(10, 20)] * 4


def test_items_are_drawn_from_the_projects_pairs(sample, sentei):
    ran = sentei(
        "study", "new", sample.path, "--references", "", "--system", "reference", "--items", 5, "--ratio", 0.5
    )
    study = newest(sample)
    assert "Items: 5" in ran.err and study.plan.reference_authors == "automatic pairs"
    assert all(item.limit == len(item.source) // 2 for item in study.items)


def test_a_study_of_ones_own_outputs_and_criteria(project, sentei, tmp_path):
    rows = [["本文です。", "甲", "候補一"], ["本文です。", "甲", "候補二"], ["本文です。", "乙", "候補一"]]
    write_table(tmp_path / "outputs.xlsx", ["原文", "システム", "出力"], rows)
    arguments = (
        "--outputs",
        tmp_path / "outputs.xlsx",
        "--protocol",
        "titles",
        "--criterion",
        "False=Is it false?|no|yes",
    )
    assert sentei("study", "new", project.path, *arguments).code == 0
    study = newest(project)
    assert [(each.system, each.rank) for each in study.items[0].outputs] == [("甲", 1), ("甲", 2), ("乙", 1)]
    assert [(each.key, each.is_yes_no) for each in study.criteria] == [
        ("natural", True),
        ("fitting", True),
        ("false", True),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "x"], "nothing to draw items from"),
        (["new", "x", "--criterion", "short"], "NAME=VALUE"),
        (["report"], "no ratings yet"),
        (["report", "out.pdf"], ".html .md .tex"),
        (["report", "--study", "x"], "no study named x"),
        (["exclude", "nobody"], "no rater nobody"),
        (["collect", "absent.json"], "absent.json"),
    ],
)
def test_refusals_name_the_cause(bench, sentei, arguments, cause):
    bench.create()
    ran = sentei("study", arguments[0], bench.project.path, *arguments[1:])
    assert ran.code == 1 and cause in ran.err


def test_pack_prints_its_files_and_says_what_leaves(bench, sentei):
    bench.create()
    ran = sentei(
        "study",
        "pack",
        bench.project.path,
        bench.folder / "out",
        "--as",
        "crowd",
        "--tsv",
        "--language",
        "ja",
    )
    assert [line.rsplit(".")[-1] for line in ran.out.splitlines()] == ["tsv", "html", "txt"]
    assert "原文4件" in ran.err


def test_exclude_and_report(bench, sentei):
    bench.rate(bench.rate(bench.create(), "甲"), "乙", lambda text: (5, 5))
    assert "Doubtful" in sentei("study", "raters", bench.project.path).out
    sentei("study", "exclude", bench.project.path, "乙", "--reason", "asleep")
    report = sentei("study", "report", bench.project.path).out
    assert (
        re.search(r"tree-base +2.00 +1.00", report)
        and "R002 (asleep)" in report
        and "gave 24 scores on 4 of 4 items" in report
    )
    assert {row["rater"] for row in bench.exported()} == {"甲"}
    everything = bench.exported(everything=True)
    assert {row["task"] for row in everything} == {"rated", "practice", "damaged", "repeated"}
    assert sum(row["counted"] == "1" for row in everything) == 12


def test_power_needs_more_items_for_a_smaller_difference(sentei):
    small, large = (int(sentei("study", "power", each).out.splitlines()[3].split()[0]) for each in (0.3, 0.6))
    assert small > 3 * large


@pytest.mark.parametrize(
    ("suffix", "shown"),
    [("html", "&lt;b&gt;5%_&amp;"), ("md", r"\<b\>5%\_\&"), ("tex", r"\textless{}b\textgreater{}5\%\_\&")],
)
def test_reports_escape_text_hide_names_and_have_figures(bench, sentei, suffix, shown):
    bench.rate(bench.create(bench.items(3, "<b>5%_&"), name="<b>5%_&"), "山田太郎")
    assert sentei("study", "report", bench.project.path, bench.folder / f"my report.{suffix}").code == 0
    text = (bench.folder / f"my report.{suffix}").read_text(encoding="utf-8")
    assert f"{shown}第" in text and "<b>" not in text and "山田" not in text
    assert "Latin squares" in text and "ラテン方格" in text
    assert (bench.folder / "my-report-means.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (bench.folder / "my-report-scores.svg").read_text(encoding="utf-8")


def test_exports_open_in_pandas_and_excel(bench, sentei):
    study = bench.rate(bench.create(bench.items(2, "=")), "@甲")
    for name, options in (("long.csv", ()), ("wide.csv", ("--wide",)), ("long.xlsx", ())):
        assert sentei("export", bench.project.path, "ratings", bench.folder / name, *options).code == 0
    assert (bench.folder / "long.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    long, wide = (pandas.read_csv(bench.folder / name) for name in ("long.csv", "wide.csv"))
    assert long.groupby("system").readability.mean().to_dict() == {
        "reference": 5,
        "leninit": 4,
        "tree-base": 2,
    }
    assert not long.output.str.startswith("=").any()
    assert list(wide["leninit_informativeness"]) == [3, 3]
    header, *rows = (
        CalamineWorkbook.from_path(str(bench.folder / "long.xlsx"))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    shown = {task.item + 1: task.texts for task in study.assignments[0].tasks if task.kind == "rated"}
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        assert (row["rater"], row["output"]) == ("@甲", shown[row["item"]][int(row["position"]) - 1])


def test_the_list_of_studies_is_headed_in_the_users_language(sentei, sample):
    set_language("ja")
    assert "評価者" in sentei("study", "list", sample.path).out
