import time
from collections import Counter
from dataclasses import replace

import pytest

from core.errors import Cancelled, SenteiError
from core.language.user_dictionary import UserWord
from core.pairs.correction import ReviewStatus as Status
from core.progress import Progress
from storage.corrections.listing import ReviewFilter
from storage.corrections.reviews import add_step, read_own_trees, read_reviewed, review_statuses, save_reviews
from storage.dictionary import save_entries
from workflows.corrections import editing as corrections
from workflows.corrections import review
from workflows.corrections.editing import (
    accept_pair,
    correct_pair,
    mark_pair,
    open_pair,
    reject_pair,
    reset_pair,
)
from workflows.corrections.review import Queue, decide_queue, queue_page


def statuses(project):
    with project.reading() as db:
        return Counter(review_statuses(db).values())


def replay(project, annotator, undo=True):
    corrections.replay_step(project, corrections.find_step(project, annotator, undo=undo), undo=undo)


def merge_in(project, *reviews):
    with project.writing() as db:
        save_reviews(db, add_step(db, "lead", time.time()), reviews)


def toggle(project, annotator, article_id, bunsetsu):
    pair = open_pair(project, annotator, article_id)
    correct_pair(project, pair, pair.draft.toggle_bunsetsu(bunsetsu))


def test_reviewed_pairs_stand_through_a_new_parser_and_dictionary(built, build, news):
    toggle(built, "aoi", 1, 3)
    accept_pair(built, open_pair(built, "aoi", 3))
    before = [open_pair(built, "aoi", number).draft for number in (1, 3)]
    with built.writing() as db:
        save_entries(db, [UserWord("市は3", "固有名詞"), UserWord("古い工場", "固有名詞")], [])
    build(built, [(h, text, (*range(1, len(heads)), -1), rest) for h, text, heads, rest in news])
    for old, number, status in zip(before, (1, 3), (Status.CORRECTED, Status.ACCEPTED), strict=True):
        pair = open_pair(built, "aoi", number)
        assert pair.stored.tree != old.correction.tree
        assert (pair.draft.compression, pair.draft.source.tree) == (old.compression, old.source.tree)
        assert pair.verdict.status is status


def test_a_note_decides_nothing_and_follows_a_rebuild(built, build, news):
    mark_pair(built, open_pair(built, "aoi", 1), note="100% <b>", flagged=True)
    build(built, [(h, text, (*range(1, len(heads)), -1), rest) for h, text, heads, rest in news])
    pair = open_pair(built, "aoi", 1)
    assert (pair.review.note, pair.draft.correction, statuses(built)) == ("100% <b>", pair.automatic, {})
    assert queue_page(built, Queue(reviews=ReviewFilter(flagged=True, with_note=True))) == [1]


def test_an_empty_compression_is_never_approved(built):
    pair = open_pair(built, "aoi", 1)
    correct_pair(built, pair, pair.draft.toggle_branch(8))
    with pytest.raises(SenteiError, match="empty compression"):
        accept_pair(built, open_pair(built, "aoi", 1))
    assert statuses(built) == {}


def test_only_agreeing_or_settled_reviews_count(built):
    pair = open_pair(built, "aoi", 1)
    accepted = replace(pair.review, status=Status.ACCEPTED)
    mended = replace(accepted, status=Status.CORRECTED, correction=pair.draft.set_head(3, 5).correction)
    merge_in(built, replace(mended, annotator="ben"), accepted)
    with built.reading() as db:
        assert [each.annotator for each in read_own_trees(db)] == ["ben"]
    merge_in(built, replace(accepted, annotator="chie", status=Status.REJECTED))
    with built.reading() as db:
        assert (Counter(review_statuses(db).values()), read_reviewed(db, [1])) == ({Status.CONFLICT: 1}, {})
    merge_in(built, replace(accepted, annotator="lead", settles=True))
    assert open_pair(built, "chie", 1).verdict.review.annotator == "lead"
    replay(built, "lead")
    assert statuses(built) == {Status.CONFLICT: 1}


def test_editing_another_persons_correction_overrules_it(built):
    toggle(built, "aoi", 1, 3)
    mark_pair(built, open_pair(built, "ben", 1), note="why?", flagged=False)
    assert open_pair(built, "ben", 1).verdict.review.annotator == "aoi"
    toggle(built, "ben", 1, 2)
    seen = open_pair(built, "aoi", 1)
    assert (seen.verdict.review.annotator, seen.draft.compression) == ("ben", "3日、図書館を開館した。")
    reset_pair(built, seen)
    assert open_pair(built, "ben", 1).draft.correction == seen.automatic


def test_a_note_leaves_a_settled_conflict_settled(built):
    accepted = replace(open_pair(built, "aoi", 1).review, status=Status.ACCEPTED)
    merge_in(built, accepted, replace(accepted, annotator="ben", status=Status.REJECTED))
    merge_in(built, replace(accepted, annotator="lead", settles=True))
    mark_pair(built, open_pair(built, "ben", 1), note="still unsure", flagged=True)
    assert statuses(built) == {Status.ACCEPTED: 1}


def test_each_annotator_undoes_only_their_own_steps(built):
    reject_pair(built, open_pair(built, "aoi", 1))
    accept_pair(built, open_pair(built, "ben", 2))
    replay(built, "aoi")
    assert statuses(built) == {Status.ACCEPTED: 1}
    with pytest.raises(SenteiError, match="nothing to undo"):
        replay(built, "aoi")


def test_a_bulk_action_is_one_step_and_spares_what_people_touched(many, monkeypatch):
    monkeypatch.setattr(review, "BULK_BATCH", 100)
    monkeypatch.setattr(corrections, "BULK_BATCH", 100)
    reject_pair(many, open_pair(many, "ben", 1))
    mark_pair(many, open_pair(many, "aoi", 2), note="", flagged=True)
    toggle(many, "aoi", 3, 3)
    reset_pair(many, open_pair(many, "aoi", 3))
    assert decide_queue(many, "aoi", Queue(), Status.ACCEPTED) == 448
    assert queue_page(many, Queue(reviews=ReviewFilter(Status.UNREVIEWED))) == [2]
    assert open_pair(many, "aoi", 450).draft.compression == "青葉市は図書館を開館した。"
    replay(many, "aoi")
    assert statuses(many) == {Status.REJECTED: 1}
    replay(many, "aoi", undo=False)
    assert statuses(many) == {Status.REJECTED: 1, Status.ACCEPTED: 448}


def test_a_cancelled_bulk_action_can_be_undone(many, monkeypatch):
    monkeypatch.setattr(review, "BULK_BATCH", 100)
    monkeypatch.setattr("core.progress.SECONDS_BETWEEN_REPORTS", 0)
    with pytest.raises(Cancelled):
        decide_queue(
            many, "aoi", Queue(), Status.REJECTED, Progress(is_cancelled=lambda: bool(statuses(many)))
        )
    assert statuses(many) == {Status.REJECTED: 100}
    replay(many, "aoi")
    assert statuses(many) == {}


def test_a_bulk_action_that_changes_nothing_leaves_no_step(built):
    mark_pair(built, open_pair(built, "aoi", 1), note="", flagged=True)
    assert decide_queue(built, "aoi", Queue(reviews=ReviewFilter(flagged=True)), Status.ACCEPTED) == 0
    assert corrections.find_step(built, "aoi", undo=True).article_id == 1


def test_a_bulk_decision_yields_to_someone_who_read_the_pair(built):
    rejected = replace(open_pair(built, "ben", 1).review, status=Status.REJECTED)
    decide_queue(built, "aoi", Queue(), Status.ACCEPTED)
    merge_in(built, rejected)
    assert statuses(built) == {Status.REJECTED: 1, Status.ACCEPTED: 3}


@pytest.mark.parametrize("most_listed", [0, 1000])
def test_filters_give_the_same_pairs_however_many_there_are(built, monkeypatch, most_listed):
    monkeypatch.setattr("storage.conditions.MOST_HITS_SORTED", most_listed)
    reject_pair(built, open_pair(built, "ben", 2))
    decide_queue(built, "aoi", Queue(), Status.ACCEPTED)
    assert queue_page(built, Queue(reviews=ReviewFilter(Status.ACCEPTED))) == [1, 3, 4]
    assert queue_page(built, Queue(reviews=ReviewFilter(annotator="ben"))) == [2]
    assert review.list_annotators(built) == ["aoi", "ben"]


def test_the_pace_leaves_out_breaks_and_bulk_actions(many, monkeypatch):
    for number, second in enumerate((0, 10, 20, 5000, 5010), 1):
        monkeypatch.setattr(time, "time", lambda second=second: second)
        accept_pair(many, open_pair(many, "aoi", number))
    decide_queue(many, "aoi", Queue(), Status.ACCEPTED)
    assert review.pairs_per_hour(many, "aoi") == 360
    assert review.pairs_per_hour(many, "ben") is None
