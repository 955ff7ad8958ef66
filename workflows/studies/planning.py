"""How large a study has to be, in words."""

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
from core.i18n import tr
from storage.project import Project
from workflows.studies.management import load_study


def measure_pilot(project: Project, study_id: int) -> Variances:
    study = load_study(project, study_id)
    comparisons = compare_systems(counted_ratings(study, shown_texts(study)), len(study.systems))
    if (variances := pilot_variances(comparisons)) is None:
        raise SenteiError(tr("{name} has too few ratings to serve as a pilot.", name=study.plan.name))
    return variances


def describe_forecast(expected: Forecast) -> str:
    return tr(
        "Items: {items:,}. Raters: {raters:,}, about {minutes:,.0f} minutes each. "
        "Pay: about {pay:,.0f} in all. Chance of detecting the difference: {power:.0%}.",
        items=expected.items,
        raters=expected.raters,
        minutes=expected.minutes_per_rater,
        pay=round(expected.pay, -1),
        power=expected.power,
    )


def describe_smallest_design(plan: Plan, workload: Workload, question: Question) -> str:
    if (needed := smallest_design(plan, workload, question)) is None:
        return tr(
            "No study of this shape reaches a chance of {power:.0%}. Use more raters.", power=WANTED_POWER
        )
    return describe_forecast(needed)
