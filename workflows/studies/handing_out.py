"""Making the files that go to raters."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.studies.design import assignments_again, missing_work
from core.evaluate.studies.study import Assignment, Channel, Study
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.atomic import make_folder
from storage.formats.studies import pages
from storage.formats.studies.sheet import write_sheet
from storage.project import Project
from storage.studies.designs import add_assignments, mark_handed_out, read_study
from workflows.studies.management import load_study


@dataclass(frozen=True)
class HandOut:
    channel: Channel = Channel.PACK
    # None for all the work that is left.
    raters: int | None = None
    # Also what was handed out before, but is missing or excluded.
    again: bool = False
    tab_separated: bool = False


@dataclass(frozen=True)
class HandedOut:
    files: list[Path]
    exposure: str


def work_to_hand_out(study: Study, request: HandOut) -> list[Assignment]:
    waiting = [each for each in study.assignments if each.channel is None]
    redone = assignments_again(study, missing_work(study)) if request.again else []
    return (waiting + redone)[: request.raters]


def exposure(study: Study, assignments: Sequence[Assignment]) -> str:
    """How much of the corpus leaves with these assignments."""
    shares = [{task.item for task in each.tasks if task.item is not None} for each in assignments]
    items = set[int]().union(*shares)
    return tr(
        "Text that leaves with the files: {items:,} sources ({characters:,} characters) and their outputs; "
        "up to {most:,} sources per rater. Check that the corpus's licence allows it.",
        items=len(items),
        characters=sum(len(study.items[item].source) for item in items),
        most=max(map(len, shares), default=0),
    )


def hand_out(
    project: Project, study_id: int, folder: Path, request: HandOut, progress: Progress = SILENT
) -> HandedOut:
    """The work counts as handed out only once all its files are written."""
    study = load_study(project, study_id)
    assignments = work_to_hand_out(study, request)
    if not assignments:
        all_out = tr("All the work has been handed out. Missing or excluded work can be handed out again.")
        raise SenteiError(
            all_out if missing_work(study) else tr("The study is complete; no work is missing.")
        )
    make_folder(folder)
    if request.channel is Channel.CROWD:
        files = _write_for_crowd(folder, study, assignments, request)
    else:
        tracked = progress.track(assignments, tr("Writing the raters' files"), len(assignments))
        files = [_write_for_rater(folder, study, each, request.channel) for each in tracked]
    with project.writing() as db:
        if read_study(db, study_id).assignments != study.assignments:
            raise SenteiError(
                tr("Someone took work from this study meanwhile. Please hand it out once more.")
            )
        add_assignments(db, study_id, [each for each in assignments if each.number > len(study.assignments)])
        mark_handed_out(db, assignments, request.channel)
    return HandedOut(files, exposure(study, assignments))


def _stem(study: Study, assignment: Assignment) -> str:
    """Without the study's name, which may name its systems."""
    return f"{study.code[:4].lower()}-{assignment.number:03}"


def _write_for_rater(folder: Path, study: Study, assignment: Assignment, channel: Channel) -> Path:
    suffix, write = (".xlsx", write_sheet) if channel is Channel.SHEET else (".html", pages.write_pack)
    target = folder / f"rating-{_stem(study, assignment)}{suffix}"
    write(target, study, assignment)
    return target


def _write_for_crowd(
    folder: Path, study: Study, assignments: list[Assignment], request: HandOut
) -> list[Path]:
    stem = _stem(study, assignments[0])
    sheet = folder / f"tasks-{stem}.{'tsv' if request.tab_separated else 'csv'}"
    template, instructions = folder / f"mturk-{stem}.html", folder / f"instructions-{stem}.txt"
    pages.write_crowd_sheet(sheet, pages.crowd_tasks(assignments))
    pages.write_turk_template(template, study)
    pages.write_instructions(instructions, study)
    return [sheet, template, instructions]
