import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from core.evaluate.agreement import Confusion, word_labels
from core.language.sentence import Tree
from core.language.user_dictionary import NO_USER_WORDS
from core.pairs.correction import Correction, ReviewStatus
from workflows.corrections.review import Queue, decide_queue
from workflows.teams.agreement import report_team
from workflows.teams.conflicts import read_conflict, settle
from workflows.teams.merging import merge_slices


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=40))
def test_kappa_is_scikit_learns_or_undefined_with_a_reason(labels):
    found = Confusion()
    found.add_pair(labels)
    if len({label for both in labels for label in both}) < 2:
        assert found.kappa is None
        assert found.why_undefined
    else:
        assert found.kappa == pytest.approx(cohen_kappa_score(*zip(*labels, strict=True)), abs=1e-12)


def test_words_outside_a_persons_source_count_as_dropped():
    short = Correction((1, 6), Tree((5,), (-1,)), ((2, 5),))
    long = Correction((1, 11), Tree((10,), (-1,)), ((2, 5), (7, 10)))
    labels = word_labels("　雨が降る。風も吹く。", short, long, NO_USER_WORDS)
    assert labels == [(False, False)] * 2 + [(True, True)] * 2 + [(False, False)] * 2 + [(False, True)] * 2


def test_only_independent_decisions_count_and_settling_changes_no_figure(built, team, sentei):
    aoki, inoue = team
    for article_id in (1, 2, 3, 4, 5):
        aoki.accept(article_id)
    inoue.accept(1)
    inoue.toggle(2, 5)
    inoue.reject(3)
    inoue.mark(4, "保留")
    decide_queue(inoue.project, inoue.name, Queue(), ReviewStatus.ACCEPTED)
    merge_slices(built, [each.project.path for each in team])
    records = sentei("team", "agreement", built.path, "--json").records
    for record, ids in zip(records, ([1, 2], [2]), strict=False):
        drafts = [[each.open(article_id).draft for article_id in ids] for each in team]
        labels = [
            [n in draft.kept for draft in own for n in range(len(draft.source.words))] for own in drafts
        ]
        assert (record["pairs"], record["kappa"]) == (len(ids), pytest.approx(cohen_kappa_score(*labels)))
    assert (records[2]["pairs"], records[2]["observed"]) == (3, pytest.approx(2 / 3))
    settle(built, "青木", read_conflict(built, 2).versions[1])
    settle(built, "主任", read_conflict(built, 3).versions[0])
    assert sentei("team", "agreement", built.path, "--json").records == records
    assert report_team(built).members == [("井上", 30, 29), ("青木", 30, 5)]


def test_undefined_says_why(built, team, sentei):
    assert "no pair has been reviewed by two people" in sentei("team", "agreement", built.path).err
    for each in team:
        each.accept(1)
    sentei("team", "merge", built.path, *(each.project.path for each in team))
    out = sentei("team", "agreement", built.path).out
    assert "undefined: there are no such pairs" in out
    assert "undefined: both always gave the same one answer" in out
    assert "nan" not in out.lower()
