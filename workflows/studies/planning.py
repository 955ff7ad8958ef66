"""How large a study has to be."""

from core.errors import SenteiError
from core.evaluate.studies.comparisons import compare_systems
from core.evaluate.studies.crossed import Variances
from core.evaluate.studies.plan import Plan
from core.evaluate.studies.power import (
    WANTED_POWER,
    Forecast,
    Question,
    Workload,
    pilot_variances,
    smallest_design,
)
from core.evaluate.studies.ratings import counted_ratings, shown_texts
from core.i18n import tr, translatable
from storage.formats.results import ResultTable
from storage.project import Project
from workflows.studies.management import load_study
from workflows.studies.tables import NOTHING

FORECAST_FIGURES = (
    translatable("Items"),
    translatable("Raters"),
    translatable("Minutes per rater"),
    translatable("Pay in all"),
    translatable("Chance to detect it"),
)


def measure_pilot(project: Project, study_id: int) -> Variances:
    study = load_study(project, study_id)
    comparisons = compare_systems(counted_ratings(study, shown_texts(study)), len(study.systems))
    if (variances := pilot_variances(comparisons)) is None:
        raise SenteiError(tr("{name} has too few ratings to serve as a pilot.", name=study.plan.name))
    return variances


def forecast_figures(expected: Forecast | None) -> list[str]:
    """In the order of `FORECAST_FIGURES`."""
    if expected is None:
        return [NOTHING] * len(FORECAST_FIGURES)
    amounts = (expected.items, expected.raters, expected.minutes_per_rater, expected.pay)
    return [*(f"{amount:,.0f}" for amount in amounts), f"{expected.power:.0%}"]


def smallest_design_table(plan: Plan, workload: Workload, question: Question) -> ResultTable:
    if (needed := smallest_design(plan, workload, question)) is None:
        raise SenteiError(
            tr("No study of this shape reaches a chance of {power:.0%}. Use more raters.", power=WANTED_POWER)
        )
    caption = tr("The smallest study with a chance of {power:.0%}", power=WANTED_POWER)
    return ResultTable([tr(name) for name in FORECAST_FIGURES], [forecast_figures(needed)], caption)
