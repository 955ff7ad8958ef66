import pytest
from scipy.stats import binomtest

from core.evaluate.audit import AuditedPair, quality_by_threshold, wilson_interval
from core.pairs.correction import ReviewStatus as Status
from workflows.corrections.audit import draw_audit, report_audit
from workflows.corrections.editing import accept_pair, open_pair, reject_pair
from workflows.corrections.review import Queue, decide_queue


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (0, 30), (32, 50), (999, 1000)])
def test_the_interval_is_scipys(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson_interval(successes, trials) == pytest.approx(tuple(expected))


def test_each_threshold_counts_the_reviewed_pairs_above_it():
    judged = [(0.5, Status.REJECTED), (0.6, Status.CORRECTED), (0.9, Status.ACCEPTED), (1, Status.CONFLICT)]
    found = {q.threshold: q for q in quality_by_threshold([AuditedPair(0, *each) for each in judged], 0.4)}
    assert [(found[t].sampled, found[t].share) for t in (0.4, 0.5, 0.6)] == [(4, 1 / 3), (3, 1 / 2), (2, 1)]
    assert (min(found), found[1].sampled, found[1].interval) == (0.4, 1, None)


def test_a_seed_gives_one_sample_and_bulk_decisions_do_not_count(many):
    first, again, other = (report_audit(many, draw_audit(many, 20, seed, 0.1).id) for seed in (1, 1, 2))
    assert first.waiting == again.waiting != other.waiting
    decide_queue(many, "aoi", Queue(), Status.ACCEPTED)
    assert report_audit(many).waiting == other.waiting
    accept_pair(many, open_pair(many, "aoi", other.waiting[0]))
    assert report_audit(many).waiting == other.waiting[1:]


def test_the_command_draws_and_reports(built, sentei):
    assert "Draw a sample first" in sentei("audit", built.path).err
    assert "from 1 to 10,000" in sentei("audit", built.path, "--draw", 0).err
    assert "4 are still to be reviewed" in sentei("audit", built.path, "--draw", 50).err
    for number in (1, 2, 3):
        accept_pair(built, open_pair(built, "aoi", number))
    reject_pair(built, open_pair(built, "aoi", 4))
    record = sentei("audit", built.path, "--json").records[0]
    assert (record["threshold"], record["pairs"], record["share"]) == (0.1, 4, 0.75)
    assert "30% – 95%" in sentei("audit", built.path).out
