"""Starting a study, which freezes its outputs and its design."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.cases import Against, Scoring
from core.evaluate.rouge import rouge
from core.evaluate.studies.design import design_assignments
from core.evaluate.studies.items import Item
from core.evaluate.studies.plan import Plan, Sampling, check_items, check_plan
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.studies.outputs import read_items
from storage.formats.text import printable
from storage.project import Project
from storage.studies.designs import add_study, check_name_is_free, study_names
from workflows.studies.sampling import draw_items


def create_study(project: Project, plan: Plan, items: Sequence[Item], progress: Progress = SILENT) -> int:
    """From outputs that are ready."""
    plan = checked_plan(project, plan)
    check_items(items)
    scored = [_with_rouge(item) for item in progress.track(items, tr("Freezing the outputs"), len(items))]
    assignments = design_assignments(plan, scored)
    with project.writing() as db:
        return add_study(db, plan, scored, assignments)


def create_sampled_study(
    project: Project, plan: Plan, sampling: Sampling, progress: Progress = SILENT
) -> int:
    plan = checked_plan(project, plan)
    items, authors = draw_items(project, sampling, plan.seed, progress)
    return create_study(project, replace(plan, sampling=sampling, reference_authors=authors), items, progress)


def create_study_from_file(project: Project, plan: Plan, outputs: Path, progress: Progress = SILENT) -> int:
    return create_study(project, replace(plan, origin=printable(outputs.name)), read_items(outputs), progress)


def checked_plan(project: Project, plan: Plan) -> Plan:
    plan = plan.with_defaults()
    check_plan(plan)
    with project.reading() as db:
        check_name_is_free(db, plan.name)
    return plan


def unused_name(project: Project) -> str:
    with project.reading() as db:
        taken = set(study_names(db).values())
    names = (tr("Study {number}", number=number) for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(name for name in names if name not in taken)


def _with_rouge(item: Item) -> Item:
    if not item.references or all(each.rouge for each in item.outputs):
        return item
    scoring = Scoring(against=Against.MEAN)
    try:
        scores = {text: rouge(text, item.references, scoring) for text in item.outputs_by_text}
    except SenteiError:
        # A text too long to split into words can still be rated.
        return item
    return replace(item, outputs=tuple(replace(each, rouge=scores[each.text]) for each in item.outputs))
