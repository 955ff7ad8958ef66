"""A study's results as the tables that the window, the command line and the report all show."""

from collections.abc import Sequence

from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.crossed import Estimate
from core.evaluate.studies.items import system_label
from core.evaluate.studies.method import listed
from core.evaluate.studies.results import Results, ScoredText
from core.evaluate.studies.study import Conflict, Study
from core.evaluate.studies.votes import Votes, majority_of
from core.i18n import tr
from storage.formats.results import ResultTable

NOTHING = "–"


def result_tables(results: Results) -> list[ResultTable]:
    tables = (
        means_table(results),
        *vote_tables(results),
        comparisons_table(results),
        reliability_table(results),
    )
    return [table for table in tables if table.rows]


def means_table(results: Results) -> ResultTable:
    """Table 3 of the compression paper."""
    rows = [
        [
            system_label(system),
            *(mean_text(each.means[number], each.criterion) for each in results.criteria),
            max(sum(each.distributions[number]) for each in results.criteria),
        ]
        for number, system in enumerate(results.study.systems)
    ]
    header = [tr("System"), *(str(each.criterion.name) for each in results.criteria), tr("Ratings")]
    return ResultTable(header, rows, tr("Mean scores with 95% intervals"))


def vote_tables(results: Results) -> list[ResultTable]:
    """Tables 5, 6 and 7 of the title paper."""
    panel = results.study.plan.raters_per_item
    tallies: list[tuple[list[str], Votes]] = [
        ([system_label(system), str(each.criterion.name)], each.votes[number])
        for number, system in enumerate(results.study.systems)
        for each in results.criteria
        if each.votes and each.votes[number].articles
    ]
    names = [tr("System"), tr("Criterion")]
    at_least = [f"≥ {least}" if least < panel else f"= {least}" for least in range(1, panel + 1)]
    rule = {"majority": majority_of(panel), "panel": panel}
    return [
        ResultTable(
            [*names, *at_least],
            [[*name, *(_fraction(n, votes.candidates) for n in votes.at_least)] for name, votes in tallies],
            tr("Candidates by the number of raters who said yes (fully rated articles only)"),
        ),
        ResultTable(
            [*names, tr("Articles")],
            [[*name, _fraction(votes.articles_with_one, votes.articles)] for name, votes in tallies],
            tr("Articles with a candidate accepted by at least {majority} of {panel} raters", **rule),
        ),
        ResultTable(
            [*names, tr("Share per article")],
            [[*name, _number(votes.mean_share, ".1%")] for name, votes in tallies],
            tr("Share of an article's candidates accepted by at least {majority} of {panel} raters", **rule),
        ),
    ]


def comparisons_table(results: Results) -> ResultTable:
    study = results.study
    rows = [
        [
            str(study.criteria[each.criterion].name),
            f"{system_label(study.systems[each.first])} − {system_label(study.systems[each.second])}",
            _estimate_text(each.difference),
            _p_text(each.adjusted_p) + " *" * each.is_significant,
            _number(each.effect_size),
            " / ".join(map(str, each.wins_ties_losses)),
        ]
        for each in results.comparisons
    ]
    header = [
        tr("Criterion"),
        tr("Systems"),
        tr("Difference"),
        "p (Holm)",
        tr("Cohen's d"),
        tr("Higher / tied / lower"),
    ]
    return ResultTable(header, rows, tr("Paired tests with 95% intervals (* p < 0.05)"))


def reliability_table(results: Results) -> ResultTable:
    texts = max(each.texts_with_rouge for each in results.criteria)
    rows = [
        [
            str(each.criterion.name),
            str(each.agreement),
            _estimate_text(each.position_effect),
            *(_number(correlation) for correlation in each.rouge_correlations if texts),
        ]
        for each in results.criteria
    ]
    header = [tr("Criterion"), "Krippendorff's α", tr("First − last position")]
    if not texts:
        return ResultTable(header, rows, tr("Agreement and position effect"))
    caption = tr("Agreement, position effect, and Spearman's ρ with ROUGE (outputs: {count:,})", count=texts)
    return ResultTable([*header, "ROUGE-1", "ROUGE-2", "ROUGE-L"], rows, caption)


def distribution_tables(results: Results) -> list[ResultTable]:
    return [
        ResultTable(
            [tr("System"), *(each.criterion.label(score) for score in each.criterion.scores)],
            [
                [system_label(s), *counts]
                for s, counts in zip(results.study.systems, each.distributions, strict=True)
            ],
            tr("{criterion}: number of each score", criterion=each.criterion.name),
        )
        for each in results.criteria
    ]


def raters_table(results: Results, *, named: bool) -> ResultTable:
    """Names and completion codes are for the researcher's eyes, never for a report."""
    header = [tr("Rater"), tr("Rated in"), tr("Items"), tr("Seconds per item"), tr("Status"), tr("Flags")]
    rows: list[list[object]] = []
    for each in results.raters:
        rater = each.rater
        status = tr("Excluded") if rater.excluded else tr("Doubtful") if each.flags else tr("Counted")
        private = [rater.name, rater.completion_code] if named else []
        work = [rater.channel.label, each.items_done, _number(each.median_seconds, ".0f")]
        rows.append([rater.pseudonym, *private, *work, status, tr("; ").join(map(str, each.flags))])
    header[1:1] = [tr("Name"), tr("Completion code")] if named else []
    return ResultTable(header, rows, tr("Raters"))


def conflict_lines(study: Study, conflicts: Sequence[Conflict]) -> list[str]:
    standing = {(answer.task, answer.rater): answer.scores for answer in study.answers}
    width = len(study.criteria)
    return [
        tr(
            "{file}: {rater} gave {standing} and {other} for {criterion} of “{text}”; {standing} counts.",
            file=each.file,
            rater=study.raters[each.rater].pseudonym,
            other=each.score,
            criterion=study.criteria[each.cell % width].name,
            text=study.tasks[each.task].texts[each.cell // width][:20],
            standing=standing[each.task, each.rater][each.cell],
        )
        for each in conflicts
    ]


def notable_texts(results: Results) -> list[tuple[str, Criterion, list[ScoredText]]]:
    """Each list with its caption."""
    return [
        listing
        for each in results.criteria
        for listing in (
            (tr("{criterion}: lowest scores", criterion=each.criterion.name), each.criterion, each.worst),
            (
                tr("{criterion}: most disputed", criterion=each.criterion.name),
                each.criterion,
                each.most_disputed,
            ),
        )
    ]


def texts_table(texts: Sequence[ScoredText], criterion: Criterion, caption: str) -> ResultTable:
    rows = [
        [
            each.shown.item + 1,
            listed(dict.fromkeys(system_label(output.system) for output in each.shown.outputs)),
            " ".join(criterion.label(score) for score in each.scores),
            each.shown.text,
        ]
        for each in texts
    ]
    return ResultTable([tr("Item"), tr("System"), tr("Scores"), tr("Output")], rows, caption)


def mean_text(mean: Estimate | None, criterion: Criterion) -> str:
    if mean is None:
        return NOTHING
    return _with_interval(
        mean.mean, mean.interval_within(criterion.scores), ".1%" if criterion.is_yes_no else ".2f"
    )


def _estimate_text(estimate: Estimate | None) -> str:
    return NOTHING if estimate is None else _with_interval(estimate.mean, estimate.interval, "+z.2f")


def _with_interval(value: float, interval: tuple[float, float] | None, form: str) -> str:
    return f"{value:{form}}" + (f" [{interval[0]:{form}}, {interval[1]:{form}}]" if interval else "")


def _p_text(p: float | None) -> str:
    return "< 0.001" if p is not None and p < 0.001 else _number(p, ".3f")


def _number(value: float | None, form: str = "z.2f") -> str:
    return NOTHING if value is None else f"{value:{form}}"


def _fraction(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else NOTHING
