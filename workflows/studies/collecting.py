"""Reading raters' files back into a study."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.studies.collection import Collection, Returned
from core.evaluate.studies.study import Study
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.studies.returns import (
    ForeignTask,
    Problem,
    guess_columns,
    mappable_fields,
    needs_mapping,
    read_returns,
)
from storage.formats.text import FileError, format_suffix, printable
from storage.formats.writing import TABLE_SUFFIXES
from storage.project import Project
from storage.studies.answers import write_answers, write_conflicts, write_rater
from storage.studies.designs import read_study, study_name_of_task
from workflows.studies.management import load_study
from workflows.studies.tables import conflict_lines

# Of those with the same problem.
LINES_NAMED = 20


@dataclass(frozen=True)
class Collected:
    new_scores: int
    known_scores: int
    # Each a line that names its file.
    problems: list[str]
    conflicts: list[str]

    @property
    def summary(self) -> str:
        return tr(
            "New scores: {new:,}. Already there: {known:,}. Conflicts: {conflicts}. Problems: {problems}.",
            new=self.new_scores,
            known=self.known_scores,
            conflicts=len(self.conflicts),
            problems=len(self.problems),
        )


@dataclass(frozen=True)
class ColumnQuestion:
    header: Sequence[str]
    # By field; empty where the file's names say nothing.
    columns: dict[str, str]


def mapping_to_ask(study: Study, path: Path) -> ColumnQuestion | None:
    """None if the columns are known by their names, or if `collect` has worse to say of the file."""
    try:
        header, known = guess_columns(path, study)
    except FileError:
        return None
    if not header or not needs_mapping(known, study):
        return None
    return ColumnQuestion(header, {field.name: known.get(field.name, "") for field in mappable_fields(study)})


def collect(
    project: Project,
    study_id: int,
    paths: Sequence[Path],
    columns: Mapping[str, str] | None = None,
    replacing: bool = False,
    progress: Progress = SILENT,
) -> Collected:
    """Takes every good score, whatever else is wrong with its file or with the others."""
    study, files = load_study(project, study_id), list(_files(paths))
    returns: list[tuple[Returned, str]] = []
    problems: list[str] = []
    for path in progress.track(files, tr("Reading the raters' files"), len(files)):
        try:
            found = list(read_returns(path, study, columns or {}))
        except FileError as error:
            problems.append(str(error))
            continue
        returns += [(each, printable(path.name)) for each in found if isinstance(each, Returned)]
        problems += [printable(f"{path}: {reason}") for reason in _reasons(project, study, found)]
    with project.writing() as db:
        collection = Collection(read_study(db, study_id), replacing)
        for returned, file in returns:
            collection.add(returned, file)
        for number, rater in collection.raters.items():
            if rater != collection.study.raters.get(number):
                write_rater(db, study_id, rater)
        write_answers(db, study_id, list(collection.changed_answers.values()))
        write_conflicts(db, study_id, list(collection.conflicts.values()))
    conflicts = conflict_lines(collection.updated_study(), collection.met_conflicts)
    return Collected(collection.new_scores, collection.known_scores, problems, conflicts)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        # Excel and macOS leave files of their own beside the real ones.
        inside = [each for each in path.iterdir() if not each.name.startswith(("~$", "."))]
        if not (tables := sorted(each for each in inside if format_suffix(each) in TABLE_SUFFIXES)):
            raise SenteiError(tr("There are no raters' files in {path}.", path=path))
        yield from tables


def _reasons(
    project: Project, study: Study, found: Sequence[Returned | Problem | ForeignTask]
) -> Iterator[str]:
    if not found:
        yield tr("It holds no scores. If it does, map its columns.")
    if foreign := [each for each in found if isinstance(each, ForeignTask)]:
        with project.reading() as db:
            owner = study_name_of_task(db, foreign[0].code)
        facts = {"rows": len(foreign), "line": foreign[0].line, "study": study.plan.name}
        if owner:
            yield tr(
                "Rows of the study {owner}, not of {study}: {rows:,}, from line {line}.", owner=owner, **facts
            )
        else:
            yield tr("Rows whose task is not in the study {study}: {rows:,}, from line {line}.", **facts)
    lines: dict[str, list[int]] = {}
    for each in found:
        if isinstance(each, Problem):
            lines.setdefault(each.reason, []).append(each.line)
    for reason, numbers in lines.items():
        named = ", ".join(map(str, numbers[:LINES_NAMED])) + ", …" * (len(numbers) > LINES_NAMED)
        yield tr("Line {line}: {reason}", line=named, reason=reason)
