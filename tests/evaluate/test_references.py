import csv
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.article import content_key
from core.compress.systems import SYSTEMS
from core.errors import SenteiError
from core.evaluate.references import Reference, Role, Source
from storage import references as stored
from storage.formats.references import read_outputs_file, read_references, write_references
from storage.models import Model, ModelState, model_folder, save_model
from workflows.evaluation.references import import_outputs, import_references, read_reference_set
from workflows.evaluation.scoring import evaluate_set

BRIDGE, BRIDGE_SHORT, BRIDGE_LONG = (
    "昨日、髙橋町で新しい橋が開通した。",
    "橋が開通した。",
    "髙橋町で橋が開通した。",
)
PLAN, PLAN_SHORT = "市長は3日の会見で、計画を撤回した。", "市長は計画を撤回した。"
SOURCES = [
    Source(BRIDGE, (Reference(BRIDGE_SHORT), Reference(BRIDGE_LONG)), "a"),
    Source(PLAN, (Reference(PLAN_SHORT),), "b"),
]
LONG_FORM = (
    f"id,source,reference\na,{BRIDGE},{BRIDGE_SHORT}\nb,{PLAN},{PLAN_SHORT}\na,{BRIDGE},{BRIDGE_LONG}\n"
)


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    ("name", "encoding", "text"),
    [
        ("long.csv", "utf-8-sig", LONG_FORM),
        ("pairs.tsv", "utf-16", LONG_FORM.replace("reference", "compression").replace(",", "\t")),
        (
            "wide.csv",
            "cp932",
            f"評価用\n\n参照文1;参照文2;原文;ID\n{BRIDGE_SHORT};{BRIDGE_LONG};{BRIDGE};a\n{PLAN_SHORT};;{PLAN};b\n",
        ),
        (
            "beside.csv",
            "utf-8",
            LONG_FORM.replace("reference\n", "reference,compression\n").replace("。\n", "。,出力\n"),
        ),
        (
            "lists.jsonl",
            "utf-8",
            "\n".join(
                json.dumps({"id": s.own_id, "source": s.text, "references": [r.text for r in s.references]})
                for s in SOURCES
            ),
        ),
    ],
)
def test_every_layout_gives_the_same_references(name, encoding, text, write):
    assert read_references(write(name, text, encoding)) == (SOURCES, [])


def test_bad_rows_are_listed_and_the_rest_go_in(write):
    rows = [
        {"source": "あ" * 20_000, "reference": "あ"},
        {"source": PLAN},
        {"source": "\ud800", "reference": "あ"},
    ]
    good = json.dumps({"source": PLAN, "reference": PLAN_SHORT, "annotator": "佐藤"})
    sources, skipped = read_references(
        write("r.jsonl", "\n".join([*map(json.dumps, rows), "{", good])), "other"
    )
    assert sources == [Source(PLAN, (Reference(PLAN_SHORT, "佐藤"),))]
    assert [row.line for row in skipped] == [1, 2, 3, 4]
    with pytest.raises(SenteiError, match="holds no references"):
        read_references(write("none.csv", f"source,note\n{PLAN},x\n"))


texts = st.text("あ𠮷=+-@,\"'\n<3 ", min_size=1, max_size=8).map(str.strip).filter(bool)


@given(
    st.dictionaries(
        texts, st.lists(st.builds(Reference, texts, texts), min_size=1, max_size=3), min_size=1, max_size=3
    )
)
def test_an_export_comes_back_unchanged(tmp_path_factory, references):
    sources = [Source(text, tuple(each)) for text, each in references.items()]
    path = tmp_path_factory.getbasetemp() / "references.csv"
    write_references(path, sources)
    assert read_references(path) == (sources, [])


def test_importing_twice_adds_nothing_but_equal_references_both_count(project, write):
    path = write("dev.csv", f"{LONG_FORM}b,{PLAN},{PLAN_SHORT}\n")
    assert "Added 4 references to the dev set dev; 0 were" in import_references(project, path).summary
    assert "Added 0 references to the dev set dev; 4 were" in import_references(project, path).summary
    assert read_reference_set(project, "dev")[1][1].references == (Reference(PLAN_SHORT),) * 2


def test_a_sentence_is_withheld_until_its_last_reference_goes(project):
    with project.writing() as db:
        set_id = stored.ensure_set(db, "ours", Role.TEST)
        stored.add_sources(db, set_id, SOURCES)
        assert content_key(PLAN.replace("3", "３")) in stored.reference_keys(db)
        stored.remove_reference(db, set_id, PLAN, Reference(PLAN_SHORT))
        stored.remove_reference(db, set_id, BRIDGE, Reference(BRIDGE_SHORT))
        assert stored.reference_keys(db) == {content_key(BRIDGE)}
        assert stored.read_sources(db, set_id) == [Source(BRIDGE, (Reference(BRIDGE_LONG),), "a")]
        stored.delete_set(db, set_id)
        assert stored.reference_keys(db) == set()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("x.csv", "id,output\nb,計画\na,\n", [(PLAN, "計画", None), (BRIDGE, "", None)]),
        ("x.csv", f"原文,文字数上限,圧縮文\n{PLAN.replace('3', '３')},１１,計画\n", [(PLAN, "計画", 11)]),
        ("x.txt", "橋\n\n計画\n", [(BRIDGE, "橋", 7), (BRIDGE, "", 11), (PLAN, "計画", 11)]),
        ("x.txt", "橋\r\n計画\r\n\r\n \r\n", [(BRIDGE, "橋", None), (PLAN, "計画", None)]),
    ],
)
def test_outputs_find_their_sources(name, text, expected, write):
    outputs, skipped = read_outputs_file(write(name, text), SOURCES)
    assert ([(each.source, each.text, each.limit) for each in outputs], skipped) == (expected, [])
    assert {each.system for each in outputs} == {"x"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.txt", "橋\n", r"has 1 lines. It needs one per source \(2\) or per reference \(3\)"),
        ("x.csv", "id,compression\nz,橋\n", "Line 2: It matches no single source"),
        ("x.csv", "id,note\na,橋\n", "must include compression"),
    ],
)
def test_outputs_that_cannot_be_placed_are_refused(name, text, message, write):
    with pytest.raises(SenteiError, match=message):
        read_outputs_file(write(name, text), SOURCES)


def test_the_command_scores_outputs_beside_the_systems(sentei, write, tmp_path):
    references = write("refs.csv", LONG_FORM)
    perfect = write("<b>&_%.txt", f"{BRIDGE_SHORT}\n{BRIDGE_LONG}\n{PLAN_SHORT}\n")
    partial = write("tail.csv", f"id,compression\nb,{PLAN}\n")
    targets = [f"--out={tmp_path / f't.{suffix}'}" for suffix in ("csv", "md", "tex")]
    options = ("--system", "tail", "--outputs", perfect, "--outputs", partial, "--author", "model-labelled")
    ran = sentei("evaluate", references, *options, "--json", *targets)
    tail, ours, theirs = ran.records
    assert (ours["system"], ours["rouge_1"], ours["rouge_2"], ours["rouge_l"]) == ("<b>&_%", 100, 100, 100)
    assert (ours["gain"], ours["baseline"]) == (pytest.approx(100 - tail["rouge_2"]), "tail")
    assert (theirs["system"], theirs["over_limit"]) == ("tail (imported)", pytest.approx(100 / 3))
    assert "no output for 2 cases" in ran.err
    assert "References: model-labelled" in ran.err
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [float(row["rouge_2"]) for row in csv.DictReader(file)] == [
            each["rouge_2"] for each in ran.records
        ]
    assert r"\textless{}b\textgreater{}\&\_\% & 100.0" in (tmp_path / "t.tex").read_text(encoding="utf-8")
    assert "model-labelled" in (tmp_path / "t.md").read_text(encoding="utf-8")


def test_a_projects_set_scores_as_its_file_does(sentei, project, write):
    references, outputs = write("refs.csv", LONG_FORM), write("other.txt", "橋\n計画\n")
    assert sentei("references", "import", project.path, references).code == 0
    import_outputs(project, write("old.txt", "町\n市\n"), "refs", "other")
    assert sentei("references", "outputs", project.path, "refs", outputs).code == 0
    from_file = sentei("evaluate", references, "--system", "tail", "--outputs", outputs, "--json").records
    assert (
        sentei("evaluate", "refs", "--project", project.path, "--system", "tail", "--json").records
        == from_file
    )
    [listed] = sentei("references", "list", project.path, "--json").records
    assert (listed["role"], listed["references"], listed["imported_systems"]) == ("test", 3, ["other"])
    assert sentei("references", "remove", project.path, "refs", stdin="n\n").code == 1
    assert sentei("references", "remove", project.path, "refs", "--yes").code == 0
    assert "no reference set named refs" in sentei("evaluate", "refs", "--project", project.path).err


def test_a_model_older_than_the_references_is_pointed_out(project, write):
    shutil.copytree(SYSTEMS["tree-base"].shipped_folder, model_folder(project, "early"))
    with project.writing() as db:
        save_model(db, Model("early", "tree-base", "early", {}, {}, None, "", created="2020"))
    import_references(project, write("refs.csv", LONG_FORM))
    assert "early may have been trained on these" in evaluate_set(project, "refs", ["early"]).notes[-1]


@pytest.mark.parametrize(
    ("state", "is_pointed_out"), [(ModelState.TRAINED, False), (ModelState.IMPORTED, True)]
)
def test_a_newer_model_is_pointed_out_only_if_it_was_trained_elsewhere(project, write, state, is_pointed_out):
    import_references(project, write("refs.csv", LONG_FORM))
    shutil.copytree(SYSTEMS["tree-base"].shipped_folder, model_folder(project, "late"))
    with project.writing() as db:
        save_model(db, Model("late", "tree-base", "late", {}, {}, None, "", state, created="2999"))
    notes = " ".join(evaluate_set(project, "refs", ["late"]).notes)
    assert ("late may have been trained on these" in notes) == is_pointed_out


def test_tail_on_the_public_test_references(sentei, public_data):
    [record] = sentei(
        "evaluate", public_data.folder / "references/test.jsonl", "--system", "tail", "--json"
    ).records
    assert (record["cases"], record["rouge_2"]) == (303, pytest.approx(66.5, abs=0.3))
