import json
from collections import Counter
from dataclasses import replace
from itertools import compress

import conllu
import pytest

from core.article import content_key
from core.evaluate.references import Reference, Role, Source
from core.pairs.correction import ReviewStatus
from core.pairs.splits import Splitting
from storage.corrections.reviews import add_step, read_reviews, save_reviews
from storage.formats.columns import Field
from storage.formats.tables import read_table
from storage.project import Project
from storage.references import add_sources, ensure_set
from workflows.language.dictionary import add_word
from workflows.pairs.statistics import pair_statistics

ODD = [
    (
        "=1+1の𠮷田氏が会長を辞任",
        '=1+1と|書いた| |𠮷田氏が|New  York\tで|葛󠄀城協会(#1, "東京")の|会長を|辞任した。',
        (1, 3, 3, 7, 7, 6, 7, -1),
    ),
]


@pytest.fixture
def export(sentei, tmp_path):
    def run(project, name="out.jsonl", *options):
        ran = sentei("export", project.path, "pairs", tmp_path / name, *options)
        assert ran.code == 0, ran.err
        if name.endswith("jsonl"):
            return [json.loads(line) for line in (tmp_path / name).read_text(encoding="utf-8").splitlines()]
        return tmp_path / name

    return run


@pytest.fixture
def reviewed(built, person, add):
    add(built, ODD)
    aoki = person(built, "青木")
    aoki.toggle(1, 5)
    aoki.reject(2)
    aoki.accept(3)
    aoki.mark(4, "メモ")
    with built.writing() as db:
        (review,) = read_reviews(db, [3])[3]
        rivals = [
            replace(review, article_id=5),
            replace(review, article_id=5, annotator="井上", status=ReviewStatus.REJECTED),
        ]
        save_reviews(db, add_step(db, "井上", 0), rivals)
    return built


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "tsv", "xlsx"])
def test_words_join_to_the_source_and_kept_words_to_the_compression(reviewed, export, suffix):
    # The compressions were made before this entry, and cut through it.
    add_word(reviewed, "新しい図書館")
    rows = export(reviewed, f"out.{suffix}", "--all")
    if suffix != "jsonl":
        fields = [*map(Field, ("headline", "source", "compression", "words", "keep"))]
        cells = [row.values for row in read_table(rows, fields)]
        rows = [{**row, "words": json.loads(row["words"]), "keep": json.loads(row["keep"])} for row in cells]
    assert (len(rows), rows[-1]["headline"]) == (29, ODD[0][0])
    for row in rows:
        assert "".join(row["words"]) == row["source"]
        assert "".join(compress(row["words"], row["keep"])) == row["compression"]


def test_splits_have_their_shares_and_follow_the_seed():
    keys = [content_key(str(number)) for number in range(5000)]
    first, second, wider = (
        [each.split_of(key) for key in keys]
        for each in (Splitting(10, 20), Splitting(10, 20, 1), Splitting(30, 20))
    )
    assert Counter(first) == pytest.approx({"train": 3500, "dev": 500, "test": 1000}, abs=90)
    assert first != second
    assert [each == "test" for each in first] == [each == "test" for each in wider]


def test_splits_are_stable_keep_duplicates_together_and_references_out_of_train(built, export, add, news):
    options = ("out.jsonl", "--split", "40/30/30")
    before = {row["id"]: row["split"] for row in export(built, *options)}
    add(built, [(f"{headline}した", text.replace("3", "３"), heads) for headline, text, heads in news])
    rows = export(built, *options)
    assert [row["split"] for row in rows] == [*before.values()] * 2
    assert len(set(before.values())) == 3
    dev, test = [row for row in rows if row["split"] == "train"][:2]
    with built.writing() as db:
        for row, role in ((dev, Role.DEV), (test, Role.TEST), (test, Role.DEV)):
            add_sources(
                db, ensure_set(db, role.value, role), [Source(row["source"], (Reference("建設した。"),))]
            )
    train = export(built, "out.jsonl", "--split", "100,0,0", "--only", "train")
    assert len(train) == 56
    assert [row["id"] for row in export(built, "out.jsonl", "--split", "100,0,0", "--only", "test")][:1] == [
        test["id"]
    ]


def test_workers_write_what_one_process_writes(reviewed, export, monkeypatch):
    alone = export(reviewed, "out.jsonl", "--jobs", 1)
    monkeypatch.setattr("workflows.pairs.export.PAIRS_PER_PAGE", 3)
    assert export(reviewed, "out.jsonl", "--jobs", 2) == alone


def test_choices_and_their_refusals(reviewed, export, sentei, tmp_path):
    assert [row["id"] for row in export(reviewed, "out.jsonl", "--reviewed")] == ["記事1", "記事3"]
    assert len(export(reviewed, "out.jsonl", "--since", "2004/4/1", "--until", "2006")) == 2
    for options in (("--split", "80,10,5"), ("--since", "soon"), ("--offsets",)):
        assert sentei("export", reviewed.path, "pairs", tmp_path / "bad.conllu", *options).code == 1
    assert not list(tmp_path.glob("*bad*"))


def test_build_takes_the_selection(project, add, news, sentei):
    add(project, news[:4], build=False)
    assert sentei("build", project.path, "--since", "2002", "--until", "2003年4月").code == 0
    assert pair_statistics(project).built == 2


def test_conllu_is_a_tree_that_gives_back_the_text_and_the_labels(reviewed, export):
    rows = export(reviewed, "out.jsonl", "--all")
    sentences = conllu.parse(export(reviewed, "out.conllu", "--all").read_text(encoding="utf-8"))
    for row, tokens in zip(rows, sentences, strict=True):
        spaced = "".join(token["form"] + ("" if "SpaceAfter" in token["misc"] else " ") for token in tokens)
        assert spaced == tokens.metadata["text"] == " ".join(row["source"].split())
        kept = "".join(token["form"] for token in tokens if token["misc"]["Keep"] == "1")
        assert kept == "".join(row["compression"].split())
        assert [token["head"] for token in tokens].count(0) == 1
        assert len(tokens.to_tree().serialize().splitlines()) == len(tokens.serialize().splitlines())
    first = sentences[0]
    heads = {token["form"]: first[token["head"] - 1]["form"] for token in first if token["head"]}
    assert (heads["駅前"], heads["で"], heads["札幌"], heads["市"]) == ("広場", "広場", "市", "建設")


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_offsets_give_the_same_pairs_to_someone_with_the_text(
    reviewed, export, sentei, add, news, suffix, tmp_path
):
    export(reviewed, f"offsets.{suffix}", "--offsets", "--all")
    with Project.create(tmp_path / "theirs.sentei") as theirs:
        add(theirs, (news + ODD)[::-1], before="　　", build=False)
        add_word(theirs, "駅前の広場で新しい図書館")
        for _ in range(2):
            assert (
                "31 pairs taken, 0 skipped"
                in sentei("import-offsets", theirs.path, tmp_path / f"offsets.{suffix}").err
            )
        fields = ("headline", "source", "compression", "status", "split")
        ours, again = (
            sorted([row[f] for f in fields] for row in export(each, "out.jsonl", "--all"))
            for each in (reviewed, theirs)
        )
    assert again == ours


def test_offsets_hold_no_text(reviewed, export, tmp_path):
    rows = export(reviewed, "out.jsonl", "--offsets", "--all")
    assert (tmp_path / "out.jsonl").read_bytes().isascii()
    assert {row["status"] for row in rows} == {"accepted", "corrected", "rejected", "conflict", "unreviewed"}
    assert "York" not in str(rows)
