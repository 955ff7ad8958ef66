"""Finding studies, and the researcher's decisions on them."""

from dataclasses import replace

from core.errors import SenteiError
from core.evaluate.studies.study import Rater, Study
from core.i18n import tr
from storage.project import Project
from storage.studies.answers import read_raters, write_rater
from storage.studies.designs import read_study, remove_study, study_names


def list_studies(project: Project) -> dict[int, str]:
    with project.reading() as db:
        return study_names(db)


def find_study(project: Project, name: str | None) -> int:
    """Without a name, the newest."""
    ids = {each: study_id for study_id, each in list_studies(project).items()}
    if not ids:
        raise SenteiError(tr("The project has no study yet."))
    if name is None:
        return max(ids.values())
    if name not in ids:
        raise SenteiError(
            tr("There is no study named {name}. There are: {names}", name=name, names=", ".join(ids))
        )
    return ids[name]


def load_study(project: Project, study_id: int) -> Study:
    with project.reading() as db:
        return read_study(db, study_id)


def delete_study(project: Project, study_id: int) -> None:
    with project.writing() as db:
        remove_study(db, study_id)


def find_rater(study: Study, name: str) -> Rater:
    """By pseudonym, or by a name that only one rater has."""
    raters = study.raters.values()
    found = [each for each in raters if each.pseudonym == name] or [
        each for each in raters if each.name == name
    ]
    if not found:
        raise SenteiError(tr("The study has no rater {name}.", name=name))
    if len(found) > 1:
        pseudonyms = ", ".join(each.pseudonym for each in found)
        raise SenteiError(
            tr("Several raters are named {name}. Give one of: {ids}", name=name, ids=pseudonyms)
        )
    return found[0]


def set_excluded(project: Project, study_id: int, rater: int, excluded: bool, reason: str = "") -> None:
    """The answers stay, so an exclusion can be taken back."""
    with project.writing() as db:
        before = read_raters(db, study_id)[rater]
        write_rater(db, study_id, replace(before, excluded=excluded, exclusion_reason=reason))
