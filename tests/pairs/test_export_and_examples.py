import csv
import json

import pytest

from core.article import Article, content_key
from core.evaluate.references import Reference, Role, Source
from core.pairs.correction import Correction, Review, ReviewStatus
from storage.articles import Selection, add_articles
from storage.corrections.reviews import add_step, save_reviews
from storage.pairs.stored import read_pairs
from storage.references import add_sources, ensure_set
from workflows.language.dictionary import add_word
from workflows.pairs.build import Rebuild, build_pairs
from workflows.pairs.examples import ExampleChoice, PairExamples
from workflows.pairs.final import Origin
from workflows.pairs.statistics import set_threshold


@pytest.fixture
def reviewed(built):
    """1 is corrected and 2 rejected. 11 is below the threshold, but corrected."""
    statuses = {1: ReviewStatus.CORRECTED, 2: ReviewStatus.REJECTED, 11: ReviewStatus.CORRECTED}
    with built.writing() as db:
        reviews = [
            Review(p.article_id, "佐藤", 0, statuses[p.article_id], Correction(p.span, p.tree, ((len(p.source) - 5, len(p.source)),)))
            for p in read_pairs(db, list(statuses))
        ]  # fmt: skip
        save_reviews(db, add_step(db, "佐藤", 0), reviews)
    return built


@pytest.fixture
def export(sentei, tmp_path):
    def run(project, *options):
        target = tmp_path / "書き出し.jsonl"
        assert sentei("export", project.path, "pairs", target, *options).code == 0
        return {row["id"]: row for row in map(json.loads, target.read_text(encoding="utf-8").splitlines())}

    return run


def compressions(examples):
    return [example.sentence.text_of(example.kept) for example in examples]


def test_export_applies_corrections_and_leaves_out_the_rejected(reviewed, export):
    rows = export(reviewed)
    assert len(rows) == 10
    assert "仙台" not in rows
    assert (rows["札幌"]["compression"], rows["札幌"]["status"]) == ("建設した。", "corrected")
    assert (rows["横浜"]["compression"], rows["横浜"]["headline"]) == (
        "横浜市が図書館を建設した。",
        "横浜市が図書館を建設",
    )
    assert rows["olympics"]["compression"] == "到着した。"


def test_corrections_stand_through_a_rebuild_with_another_dictionary(reviewed, export):
    add_word(reviewed, "札幌市")
    build_pairs(reviewed, rebuild=Rebuild.ALL, jobs=1)
    assert export(reviewed)["札幌"]["compression"] == "建設した。"


def test_all_adds_the_filtered_out_with_the_reason(built, export):
    rows = export(built, "--all")
    assert {key: row["failed_filters"] for key, row in rows.items() if row["failed_filters"]} == {
        "question": "question",
        "olympics": "low-ratio",
    }


def test_the_threshold_is_the_projects_unless_one_is_given(built, export):
    set_threshold(built, 0.2)
    assert "olympics" in export(built)
    assert "olympics" not in export(built, "--threshold", 0.4)


def test_a_csv_is_readable_and_bad_targets_are_refused(built, sentei, tmp_path):
    sentei("export", built.path, "pairs", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert '"<b>"' in list(csv.DictReader(file))[-1]["source"]
    for target in (tmp_path / "out.doc", built.path, tmp_path / "absent" / "out.csv"):
        assert sentei("export", built.path, "pairs", target).code == 1


def test_export_before_a_build_says_what_to_do(news, sentei, tmp_path):
    assert "Build them first" in sentei("export", news.path, "pairs", tmp_path / "out.csv").err


def test_examples_by_origin(reviewed):
    both, automatic, corrected = (PairExamples(reviewed, ExampleChoice(origin)) for origin in Origin)
    assert [len(both), len(automatic), len(corrected)] == [10, 9, 2]
    assert compressions(corrected) == ["建設した。", "到着した。"]
    assert compressions(automatic)[:2] == ["札幌市が図書館を建設した。", "横浜市が図書館を建設した。"]
    assert [example.weight for example in both] == [3, *[1] * 8, 3]
    assert compressions(PairExamples(reviewed, ExampleChoice(selection=Selection(until="2001")))) == [
        "建設した。"
    ]


def test_shuffles_and_caps_follow_the_seed(reviewed):
    examples = PairExamples(reviewed, ExampleChoice())
    first, again, second = (compressions(examples.shuffled(epoch)) for epoch in (0, 0, 1))
    assert first == again != second
    assert sorted(second) == sorted(compressions(examples))
    capped = [compressions(PairExamples(reviewed, ExampleChoice(most=4, seed=seed))) for seed in (0, 0, 1)]
    assert capped[0] == capped[1] != capped[2]
    assert all(len(each) == 4 and {"建設した。", "到着した。"} < set(each) for each in capped)


def test_no_reference_sentence_is_trained_on_even_as_a_duplicate(reviewed):
    with reviewed.writing() as db:
        first, third, fourth = read_pairs(db, [1, 3, 4])
        add_articles(
            db, [Article("横浜市が駅前で建設", third.source.replace("、", "、 ") + "続き。", "copy")]
        )
        sources = [Source(pair.source, (Reference("建設した。", "佐藤"),)) for pair in (first, third)]
        add_sources(db, ensure_set(db, "test", Role.TEST), sources)
    build_pairs(reviewed, jobs=1)
    examples = PairExamples(reviewed, ExampleChoice(threshold=0), {content_key(fourth.source)})
    assert len(examples) == 7
    assert not [town for town in ("札幌", "横浜", "金沢") for each in examples if town in each.sentence.text]
