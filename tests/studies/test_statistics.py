from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from benchmarks.studies import DESIGNS, answered, calibrate, made_up_items
from core.evaluate.studies.agreement import ordinal_alpha, rank_correlation, score_counts
from core.evaluate.studies.comparisons import holm
from core.evaluate.studies.crossed import Variances, crossed_mean
from core.evaluate.studies.design import design_assignments
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.method import method_paragraph
from core.evaluate.studies.plan import Plan, Protocol
from core.evaluate.studies.power import Question, Workload, forecast, power, smallest_design
from core.evaluate.studies.results import analyse
from core.evaluate.studies.study import Study
from workflows.studies.management import set_excluded
from workflows.studies.tables import means_table, reliability_table, result_tables, vote_tables

# Shrout and Fleiss (1979), Table 2: six targets by four judges.
JUDGED = np.array(
    [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]], float
)
# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability": four observers by twelve units.
OBSERVED = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]


def mean_of_grid(grid):
    items, raters = np.indices(grid.shape)
    return crossed_mean(grid.ravel(), items.ravel(), raters.ravel())


def simulated(items=20, **plan):
    plan, material = (
        Plan("simulated", **plan).with_defaults(),
        made_up_items([f"source {n:03}" for n in range(items)]),
    )
    return answered(Study(0, "", plan, material, tuple(design_assignments(plan, material)), {}, ()))


def scores_of(study, system):
    """Readability, read straight from the answers."""
    return [
        study.scores_by_text(answer)[study.items[study.tasks[answer.task].item].outputs[system].text][0]
        for answer in study.counted_answers
    ]


def test_variances_give_the_published_intraclass_correlations():
    found = mean_of_grid(JUDGED).variances
    assert found.noise == pytest.approx(1.02, abs=0.005)
    assert found.item / (found.item + found.rater + found.noise) == pytest.approx(0.29, abs=0.005)
    assert found.item / (found.item + found.noise) == pytest.approx(0.71, abs=0.005)


def test_the_interval_agrees_with_the_mean_squares_of_statsmodels():
    from statsmodels.regression.linear_model import OLS

    items, raters = (
        np.eye(n)[labels.ravel()] for n, labels in zip(JUDGED.shape, np.indices(JUDGED.shape), strict=True)
    )
    by_item, by_rater = (OLS(JUDGED.ravel(), each, hasconst=True).fit().mse_model for each in (items, raters))
    noise = OLS(JUDGED.ravel(), np.hstack([items, raters[:, 1:]])).fit().mse_resid
    total = by_item + by_rater - noise
    freedom = total**2 / (by_item**2 / 5 + by_rater**2 / 3 + noise**2 / 15)
    expected = stats.t.interval(0.95, freedom, JUDGED.mean(), np.sqrt(total / JUDGED.size))
    assert mean_of_grid(JUDGED).interval == pytest.approx(expected)


def test_with_one_rater_the_test_is_the_paired_t_test():
    study = simulated(raters_per_item=1)
    first, second = np.array(scores_of(study, 0)), np.array(scores_of(study, 1))
    expected, found = stats.ttest_rel(first, second), analyse(study).comparisons[0]
    assert found.difference.p_value == pytest.approx(expected.pvalue)
    assert found.difference.interval == pytest.approx(tuple(expected.confidence_interval()))
    assert found.effect_size == pytest.approx(expected.statistic / np.sqrt(len(first)))
    assert found.wins_ties_losses == (sum(first > second), sum(first == second), sum(first < second))


def test_a_harsh_rater_widens_the_interval():
    alike = np.random.default_rng(0).normal(3, 0.5, (40, 4))
    apart = alike + np.array([-1, 0, 0, 1])
    assert mean_of_grid(apart).standard_error > 5 * mean_of_grid(alike).standard_error


def test_holm_agrees_with_statsmodels():
    from statsmodels.stats.multitest import multipletests

    p_values = [0.01, 0.04, 0.03, 0.005, 0.5, 0.04, 0.9]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_alpha_of_the_published_example():
    units, scores = np.array([(u, int(c)) for row in OBSERVED for u, c in enumerate(row) if c != "."]).T
    assert ordinal_alpha(score_counts(units, scores, 12, range(1, 6))).alpha == pytest.approx(
        0.815, abs=0.0005
    )


def test_a_study_with_missing_ratings_agrees_with_krippendorff():
    import krippendorff

    study = simulated(items_per_rater=10)
    study = replace(study, answers=study.answers[:-5])
    grid = np.full((len(study.raters), len(study.items), 3), np.nan)
    for system in range(3):
        for answer, score in zip(study.counted_answers, scores_of(study, system), strict=True):
            grid[answer.rater - 1, study.tasks[answer.task].item, system] = score
    found = analyse(study).criteria[0]
    expected = krippendorff.alpha(grid.reshape(len(grid), -1), level_of_measurement="ordinal")
    assert found.agreement.alpha == pytest.approx(expected)
    assert [mean.mean for mean in found.means] == pytest.approx(np.nanmean(grid, axis=(0, 1)))


def test_rank_correlation_agrees_with_scipy():
    first, second = np.random.default_rng(0).integers(1, 6, (2, 50))
    assert rank_correlation(first, second) == pytest.approx(stats.spearmanr(first, second).statistic)


def test_a_liking_for_the_first_position_is_found_and_favours_no_system():
    study = simulated(checks=False, practice_items=0)
    study = replace(
        study, answers=tuple(replace(answer, scores=(4, 3, 3, 3, 3, 3)) for answer in study.answers)
    )
    readability, informativeness = analyse(study).criteria
    assert (readability.position_effect.mean, informativeness.position_effect.mean) == pytest.approx((1, 0))
    assert [mean.mean for mean in readability.means] == pytest.approx([10 / 3] * 3)


def test_intervals_cover_the_truth_in_a_few_simulated_studies():
    found = calibrate(*DESIGNS[1], studies=200)
    assert 0.91 <= found.means_covered <= 0.99
    assert found.false_findings <= 0.07


@pytest.mark.slow
@pytest.mark.parametrize("design", DESIGNS[:3])
def test_intervals_and_tests_keep_their_promises(design):
    found = calibrate(*design)
    assert 0.93 <= found.means_covered <= 0.97
    assert 0.93 <= found.differences_covered <= 0.97
    assert found.false_findings <= 0.06


def test_power_with_one_rater_is_that_of_the_paired_t_test():
    from statsmodels.stats.power import TTestPower

    found = power(0.5, Variances(item=0.6, rater=0, noise=0.4), items=34, raters=1, ratings=34, tests=1)
    assert found == pytest.approx(TTestPower().power(0.5, 34, 0.05), abs=1e-4)


def test_forecast_power_comes_true():
    random = np.random.default_rng(0)

    def is_found():
        grid = 0.5 + random.normal(0, 0.8, (40, 1)) + random.normal(0, 0.3, 8) + random.normal(0, 1, (40, 8))
        return mean_of_grid(grid).p_value < 0.05

    expected = power(0.5, Variances(0.64, 0.09, 1), items=40, raters=8, ratings=320, tests=1)
    assert np.mean([is_found() for _ in range(600)]) == pytest.approx(expected, abs=0.05)


def test_the_smallest_design_is_the_first_that_is_strong_enough():
    plan, question = Plan("x"), Question(0.5)
    needed = smallest_design(plan, Workload.typical(1, 3), question)
    assert forecast(plan, Workload.typical(needed.items - 1, 3), question).power < 0.8 <= needed.power
    assert needed.pay == pytest.approx(needed.raters * needed.minutes_per_rater / 60 * 1200)
    assert smallest_design(plan, Workload.typical(1, 3), Question(0.001)) is None


@pytest.mark.parametrize(
    ("raters", "tasks", "reason"),
    [
        ("abc", None, "all scores are the same"),
        ("a", None, "no output was scored by two raters"),
        ("a", 2, "no output"),
    ],
)
def test_too_little_variation_gives_means_and_says_why_agreement_is_undefined(bench, raters, tasks, reason):
    study = bench.create()
    for name in raters:
        study = bench.rate(study, name, lambda text: (5, 5), tasks)
    results = analyse(study)
    assert all(row[1].startswith("5.00") for row in means_table(results).rows)
    assert reliability_table(results).rows[0][1].startswith(f"undefined ({reason}")
    assert not any(each.is_significant for each in results.comparisons)
    assert "nan" not in repr([table.rows for table in result_tables(results)]) + method_paragraph(results)


def test_tables_5_to_7_count_majorities_over_candidates_and_articles(bench):
    # Each candidate's text says how many of the three raters find it natural, and how many fitting.
    votes = [["32", "20", "10", "00"], ["11", "00"], ["33"], []]
    items = [
        Item(
            f"記事{n}",
            (*(Output("paper", text, rank) for rank, text in enumerate(texts, 1)), Output("other", "21")),
        )
        for n, texts in enumerate(votes)
    ]
    study = bench.create(items, protocol=Protocol.TITLES, checks=False, practice_items=0)
    for rater in range(3):
        assert not vote_tables(analyse(study))[0].rows
        study = bench.rate(
            study, str(rater), lambda text, rater=rater: [int(int(yeses) > rater) for yeses in text]
        )
    by_votes, by_article, shares = (
        [row[2:] for row in table.rows[:2]] for table in vote_tables(analyse(study))
    )
    assert by_votes == [
        ["5/7 (71.4%)", "3/7 (42.9%)", "2/7 (28.6%)"],
        ["3/7 (42.9%)", "2/7 (28.6%)", "1/7 (14.3%)"],
    ]
    assert by_article == [["2/4 (50.0%)"], ["2/4 (50.0%)"]]
    assert shares == [["50.0%"], ["41.7%"]]


def test_doubtful_raters_are_flagged_with_the_reason(bench):
    study = bench.create(raters_per_item=9)
    seen = set()

    def fickle(text):
        again, _ = text in seen, seen.add(text)
        return [(score + 1) % 5 + 1 if again and score > 1 else score for score in bench.scores_for(text)]

    for name in ("good", "good too", "also good"):
        bench.rate(study, name)
    bench.rate(study, "learner", screening=(False,))
    bench.rate(study, "hasty", seconds=0.5)
    bench.rate(study, "flat", lambda text: (5, 5))
    bench.rate(study, "fickle", fickle)
    study = bench.rate(study, "reversed", lambda text: [6 - score for score in bench.scores_for(text)])
    flags = {each.rater.name: " ".join(map(str, each.flags)) for each in analyse(study).raters}
    assert flags["good"] == ""
    assert (
        "screening" in flags["learner"]
        and "Too fast" in flags["hasty"]
        and "repeated item" in flags["fickle"]
    )
    assert "same score" in flags["flat"] and "damaged" in flags["flat"] and "Disagrees" in flags["reversed"]


def test_exclusion_changes_the_means_is_stated_and_can_be_taken_back(bench):
    study = bench.rate(bench.create(), "good")
    before = analyse(bench.rate(study, "flat", lambda text: (5, 5)))
    set_excluded(bench.project, study.id, 2, True)
    after = analyse(bench.reload(study))
    assert (before.criteria[0].means[2].mean, after.criteria[0].means[2].mean) == (3.5, 2)
    assert "Excluded raters (1 of 2): R002 (Rated damaged text highly" in method_paragraph(after)
    set_excluded(bench.project, study.id, 2, False)
    assert analyse(bench.reload(study)) == before


def test_worst_and_most_disputed_outputs(bench):
    study = bench.rate(bench.create(), "a")
    study = bench.rate(
        study, "b", lambda text: (1, 4) if text == "第2鉄道は新駅を開業する。" else bench.scores_for(text)
    )
    found = analyse(study).criteria[0]
    assert (found.worst[0].shown.outputs[0].system, found.worst[0].scores) == ("tree-base", (2, 2))
    assert [(each.shown.item, each.scores) for each in found.most_disputed] == [(2, (1, 5))]
