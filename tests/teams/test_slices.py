import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.pairs.correction import ReviewStatus
from storage.corrections.reviews import review_statuses
from storage.project import Project
from storage.references import find_set, read_sources
from workflows.corrections.reference_writing import ReferenceTask, Slot, last_task, save_reference, start_task
from workflows.corrections.review import read_guideline, write_guideline
from workflows.language.dictionary import add_word, read_lexicon
from workflows.pairs.statistics import pair_statistics
from workflows.teams.assignment import assigned_annotator
from workflows.teams.conflicts import list_conflicts, read_conflict, settle
from workflows.teams.merging import merge_slices
from workflows.teams.slices import HandOut, deal, hand_out

ACCEPTED, CORRECTED, REJECTED = ReviewStatus.ACCEPTED, ReviewStatus.CORRECTED, ReviewStatus.REJECTED


def statuses(project):
    with project.reading() as db:
        return review_statuses(db)


def dump(project):
    with closing(sqlite3.connect(project.path)) as file:
        tables = file.execute("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE TABLE%'").fetchall()
        return [file.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables]


def sent(annotator, name):
    """The slice as it is now."""
    annotator.project.close()
    return Path(shutil.copy(annotator.project.path, annotator.project.path.with_name(name)))


def merge(project, *annotators):
    return merge_slices(project, [each.project.path for each in annotators])


@given(st.integers(6, 400), st.integers(1, 6), st.integers(1, 100), st.integers(0, 100), st.integers(0, 9))
def test_dealing_is_even_seeded_and_overlaps_only_as_asked(available, people, each, percent, seed):
    request = HandOut(tuple("abcdef"[:people]), each, percent, seed)
    shared, own = deal(range(available), request)
    assert (shared, own) == deal(range(available), request)
    dealt = shared + [article for ids in own for article in ids]
    sizes = [len(shared) + len(ids) for ids in own]
    assert len(dealt) == len(set(dealt))
    assert 0 < min(sizes) >= max(sizes) - 1
    assert max(sizes) <= each
    assert min(sizes) == each or len(dealt) == available
    assert people == 1 or abs(len(shared) - max(sizes) * percent / 100) <= 2


def test_a_slice_opens_ready_with_nobody_elses_work(built, person, tmp_path):
    lead = person(built, "主任の名前")
    lead.toggle(1, 5)
    lead.mark(1, "秘密のメモ")
    write_guideline(built, "日付は削る")
    add_word(built, "札幌市")
    task = ReferenceTask("評価", lengths="20")
    save_reference(built, start_task(built, task), lead.open(2), Slot(20), "よると建設した")
    slices = hand_out(
        built, tmp_path / "out", HandOut(("青木", "../井上/<b>"), overlap_percent=100, again=True)
    )
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == sorted(s.path.name for s in slices)
    content = slices[0].path.read_bytes()
    assert not [
        text for text in ("主任の名前", "秘密のメモ", "よると建設した", "井上") if text.encode() in content
    ]
    with Project.open(slices[0].path) as piece:
        assert (assigned_annotator(piece), read_guideline(piece), last_task(piece)) == (
            "青木",
            "日付は削る",
            task,
        )
        assert read_lexicon(piece) == read_lexicon(built)
        assert (pair_statistics(piece).built, statuses(piece)) == (30, {})
        assert person(piece, "青木").open(1).draft.compression == "札幌市は図書館を建設した。"


def test_a_second_round_deals_other_pairs_and_overwrites_nothing(built, person, sentei, tmp_path):
    person(built, "主任").accept(1)
    command = ("team", "hand-out", built.path, tmp_path, "青木、井上", "--pairs", 10, "--json")
    rounds = [sentei(*command).records for _ in range(2)]
    assert [(each["pairs"], each["shared"]) for each in rounds[0]] == [(10, 2), (10, 2)]
    dealt = []
    for records in rounds:
        with Project.open(Path(records[0]["path"])) as one, Project.open(Path(records[1]["path"])) as other:
            dealt.append({*person(one, "x").ids, *person(other, "x").ids})
    assert [len(each) for each in dealt] == [18, 11]
    assert len(dealt[0] | dealt[1] | {"記事1"}) == 30
    assert "Too few pairs" in sentei(*command).err
    assert "once" in sentei("team", "hand-out", built.path, tmp_path, "Aoki", "ａｏｋｉ").err


def test_merging_goes_by_content_reads_only_and_repeats_harmlessly(built, person, tmp_path):
    (piece,) = hand_out(built, tmp_path / "out", HandOut(("青木",), 5, seed=3))
    with Project.open(piece.path) as project:
        aoki = person(project, "青木")
        ours = {theirs: int(own_id[2:]) for own_id, theirs in aoki.ids.items()}
        aoki.accept(1)
        aoki.toggle(2, 5)
        aoki.reject(3)
        aoki.mark(4, "要確認")
    assert list(ours) != list(ours.values())
    piece.path.chmod(0o444)
    content = piece.path.read_bytes()
    assert merge_slices(built, [piece.path])[0].reviews == 4
    assert statuses(built) == {ours[1]: ACCEPTED, ours[2]: CORRECTED, ours[3]: REJECTED}
    assert "3日" in person(built, "主任").open(ours[2]).draft.compression
    assert [(r.annotator, r.note, r.flagged) for r in person(built, "主任").open(ours[4]).reviews] == [
        ("青木", "要確認", True)
    ]
    before = dump(built)
    assert merge_slices(built, [piece.path])[0].reviews == 0
    assert dump(built) == before
    assert (piece.path.read_bytes(), list(piece.path.parent.iterdir())) == (content, [piece.path])


@pytest.mark.parametrize("order", ["old new", "new old", "old new old new old"])
def test_the_newer_file_wins_in_any_order_even_with_an_undo(built, team, order):
    aoki, _ = team
    set_id = start_task(aoki.project, ReferenceTask("評価"))
    save_reference(aoki.project, set_id, aoki.open(5), Slot(20), "建設した。")
    aoki.accept(1)
    aoki.accept(2)
    aoki.reject(2)
    aoki.accept(3)
    files = {"old": sent(aoki, "old.sentei")}
    aoki.undo()
    aoki.undo()
    aoki.reject(1)
    save_reference(aoki.project, set_id, aoki.open(5), Slot(20, "建設した。"), "図書館を建設した。")
    files["new"] = sent(aoki, "new.sentei")
    merge_slices(built, [files[name] for name in order.split()])
    assert statuses(built) == {1: REJECTED, 2: ACCEPTED}
    with built.reading() as db:
        (source,) = read_sources(db, find_set(db, "評価").id)
    assert (source.article_id, [(r.text, r.author) for r in source.references]) == (
        5,
        [("図書館を建設した。", "青木")],
    )


def test_later_work_in_the_project_itself_stands(built, team, person):
    team[0].accept(1)
    person(built, "青木").reject(1)
    assert merge(built, team[0])[0].outdated == 1
    assert statuses(built) == {1: REJECTED}


def test_a_merge_that_was_undone_can_be_made_again(built, team, person):
    team[0].accept(1)
    merge(built, team[0])
    person(built, "青木").undo()
    assert statuses(built) == {}
    merge(built, team[0])
    assert statuses(built) == {1: ACCEPTED}


@pytest.mark.parametrize("settler", ["主任", "青木"])
def test_a_settled_conflict_stays_settled_until_someone_changes_their_mind(built, team, settler):
    aoki, inoue = team
    aoki.accept(1)
    inoue.toggle(1, 5)
    merge(built, *team)
    assert list_conflicts(built) == [1]
    versions = read_conflict(built, 1).versions
    assert [each.source[slice(*each.disputed[0])] for each in versions] == ["3日、", "3日、"]
    settle(built, settler, versions[0])
    merge(built, *team)
    assert statuses(built) == {1: CORRECTED}
    inoue.reject(1)
    merge(built, *team)
    assert list_conflicts(built) == [1]


def test_foreign_files_are_named_and_stop_no_other(built, team, add, news, sentei, tmp_path):
    team[0].accept(1)
    good = sent(team[0], "good.sentei")
    with Project.create(tmp_path / "other.sentei") as other:
        add(other, [(f"{news[0][0]}へ", *news[0][1:])])
        (foreign,) = hand_out(other, tmp_path, HandOut(("上田",)))
    (tmp_path / "text.sentei").write_text("見出し,本文\n" * 100, encoding="utf-8")
    (tmp_path / "cut.sentei").write_bytes(good.read_bytes()[:20_000])
    expected = {
        foreign.path: "another project",
        other.path: "not a slice",
        built.path: "this project itself",
        tmp_path / "text.sentei": "not a Sentei project",
        tmp_path / "cut.sentei": "cut short",
        tmp_path / "absent.sentei": "no project",
    }
    ran = sentei("team", "merge", built.path, *expected, good, "--json")
    assert (ran.code, statuses(built)) == (1, {1: ACCEPTED})
    for record, (path, cause) in zip(ran.records, expected.items(), strict=False):
        assert cause in record["error"]
        assert path.name in record["error"]


@pytest.mark.parametrize(
    "damage",
    [
        "source_end = 900",
        "tree = x'010203'",
        "status = 'conflict'",
        "status = 'x'",
        "links = '['",
        "time = 'noon'",
    ],
)
def test_a_slice_with_a_broken_review_goes_in_not_at_all(built, team, damage):
    team[0].accept(1)
    team[0].accept(2)
    with team[0].project.writing() as db:
        db.exec_driver_sql(f"UPDATE reviews SET {damage} WHERE article_id = 2")
    assert "damaged" in merge(built, team[0])[0].error
    assert statuses(built) == {}
