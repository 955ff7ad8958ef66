import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import SenteiError
from core.language.sentence import Tree
from core.pairs.outside import fit_tree
from storage.formats.cabocha import read_cabocha
from storage.pairs.stored import read_pairs
from workflows.pairs.build import Rebuild, build_pairs
from workflows.pairs.export import ExportChoice, export_pairs
from workflows.pairs.offsets import import_offsets
from workflows.pairs.trees import import_trees

LATTICE = """\
* 0 2D 0/1 1.25
地元の関係者の話によると、\t名詞,一般,*,*,*,*,地元\tO
* 1 2D 0/1 -0.5
札幌市は\t名詞,固有名詞
３日、駅前の広場で新しい図書館を\t名詞,数
* 2 -1D 1/2 0.000000
建設した。\t名詞,サ変接続
EOS
"""
with_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def trees(project, *ids):
    with project.reading() as db:
        return [pair.tree for pair in read_pairs(db, ids)]


@pytest.mark.parametrize(
    "content",
    [
        LATTICE.encode(),
        LATTICE.encode("euc_jp"),
        LATTICE.replace("\n", "\r\n").encode("cp932"),
        f"EOS\n\n#! DOC\t1\n# 注\n{LATTICE}".encode("utf-8-sig"),
        f"  地元の---D\n  建設した。\nEOS\n{LATTICE}".encode(),
        f"解析結果\n{LATTICE}".removesuffix("EOS\n").encode("utf-16"),
    ],
)
def test_a_cabocha_tree_replaces_ours_and_outlasts_a_rebuild(built, person, content, tmp_path):
    aoki = person(built, "青木")
    aoki.toggle(1, 5)
    corrected, others = aoki.open(1).draft.compression, trees(built, 2)
    (tmp_path / "in.cabocha").write_bytes(content)
    assert import_trees(built, tmp_path / "in.cabocha", jobs=1).pairs == 1
    build_pairs(built, rebuild=Rebuild.ALL, jobs=1)
    assert trees(built, 1, 2) == [Tree((13, 33, 38), (2, 2, -1)), *others]
    assert aoki.open(1).draft.compression == corrected


def test_exported_trees_come_back_the_same(built, add, tmp_path):
    add(built, [("記号の記事", "#と|*と|EOS | |ｶﾞｽ,\tを|書いた。", (1, 2, 4, 4, 5, -1))])
    before = trees(built, *range(1, 32))
    export_pairs(built, tmp_path / "all.cabocha", ExportChoice(everything=True))
    taken = import_trees(built, tmp_path / "all.cabocha", jobs=1)
    assert (taken.problems, taken.pairs, trees(built, *range(1, 32))) == ([], 31, before)


def test_a_tree_fits_over_spaces_and_widths():
    assert fit_tree("ｶﾞｽが New York で 漏れた", ["ガスが", "NewYorkで", "漏れた"], [2, 2, -1]).ends == (
        5,
        16,
        19,
    )
    with pytest.raises(SenteiError):
        fit_tree("葛󠄀城だ", ["葛", "󠄀城だ"], [1, -1])


def test_bad_sentences_are_listed_and_the_rest_go_in(built, sentei, tmp_path):
    bad = [LATTICE.replace("札幌", "月面"), LATTICE.replace("1 2D", "1 0D"), LATTICE.replace("* 1", "* 5")]
    (tmp_path / "in").write_text("".join([*bad, LATTICE]), encoding="utf-8")
    ran = sentei("import-trees", built.path, tmp_path / "in")
    assert ran.err.splitlines() == [
        "in: 1 pairs taken, 3 skipped.",
        "Line 1: No pair has this sentence as its source.",
        "Line 9: Bunsetsu 2 must depend on a later bunsetsu.",
        "Line 17: Line 19 is neither the next bunsetsu nor a word.",
    ]
    (tmp_path / "in").write_text("雨\t名詞\nEOS\n", encoding="utf-8")
    assert "no trees" in sentei("import-trees", built.path, tmp_path / "in").err
    assert "No column" in sentei("import-offsets", built.path, tmp_path / "in").err


@with_files
@given(st.lists(st.sampled_from(LATTICE.splitlines()) | st.text(max_size=8), max_size=20))
def test_any_lines_give_sentences_or_a_message(tmp_path, lines):
    (tmp_path / "in").write_text("\n".join(lines), encoding="utf-8")
    with suppress(SenteiError):
        for sentence in read_cabocha(tmp_path / "in"):
            assert sentence.error or (0 < len(sentence.bunsetsu) == len(sentence.heads))


NUMBERS = st.integers(-2, 50) | st.integers()
CELLS = st.recursive(NUMBERS | st.none() | st.floats() | st.text(max_size=5), st.lists, max_leaves=6)


@with_files
@given(
    st.sampled_from(["start", "end", "bunsetsu_ends", "heads", "kept", "kept", "status", "article_key"]),
    CELLS | st.lists(st.lists(NUMBERS, min_size=2, max_size=2)),
)
def test_no_row_of_offsets_leaves_a_pair_that_cannot_be_opened(built, person, tmp_path, name, value):
    path = tmp_path / "offsets.jsonl"
    if not path.exists():
        export_pairs(built, path, ExportChoice(offsets=True))
    row = json.loads(path.read_text().splitlines()[0])
    (tmp_path / "in.jsonl").write_text(json.dumps(row | {"status": "corrected", name: value}))
    with suppress(SenteiError):
        import_offsets(built, tmp_path / "in.jsonl", jobs=1)
    draft = person(built, "青木").open(1).draft
    assert draft.source.text.startswith("地元の")
    assert draft.compression
