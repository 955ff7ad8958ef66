"""A project's trained models: listing, choosing the default, renaming, deleting and handing on."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.compress.systems import DEFAULT_SYSTEM, SYSTEMS, load_compressor
from core.errors import SenteiError
from core.evaluate.studies.items import REFERENCE
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.model_archive import unpack_archive, write_archive
from storage.jobs import JobState, remove_job
from storage.models import (
    PARSER,
    TITLES,
    DevKind,
    Model,
    ModelState,
    is_missing,
    model_folder,
    new_folder_name,
    read_models,
    remove_model,
    save_model,
    set_model_name,
    write_default_compressor,
)
from storage.project import Project, Transaction
from workflows.jobs import list_jobs
from workflows.language.analyser import choose_parser, chosen_parser
from workflows.systems import find_system, missing_model

TRAINING_JOB = "train"
LONGEST_NAME = 60
RESERVED_NAMES = frozenset({*SYSTEMS, PARSER, TITLES, REFERENCE})
# On fewer cases, not even the bootstrap can tell a gain from chance.
FEWEST_CONVINCING_CASES = 20


@dataclass(frozen=True)
class ListedModel:
    model: Model
    # None if the project was copied without it.
    folder: Path | None
    is_default: bool

    @property
    def present_folder(self) -> Path:
        if self.folder is None:
            raise missing_model(self.model.name)
        return self.folder

    @property
    def status(self) -> str:
        marks = (
            (self.is_default, tr("Default")),
            (self.folder is None, tr("Files missing")),
            (self.model.state is ModelState.UNFINISHED, tr("Unfinished")),
            (self.model.state is ModelState.IMPORTED, tr("Imported")),
        )
        return ", ".join(text for applies, text in marks if applies)


def list_models(project: Project, kind: str | None = None) -> list[ListedModel]:
    """Oldest first."""
    default = find_system(project).model
    in_use = {default and default.folder, chosen_parser(project)}
    with project.reading() as db:
        models = [model for model in read_models(db) if kind in (None, model.kind)]
    return [
        ListedModel(
            m, None if is_missing(project, m) else model_folder(project, m.folder), m.folder in in_use
        )
        for m in models
    ]


def find_model(project: Project, name: str, kind: str | None = None) -> ListedModel:
    models = {each.model.name: each for each in list_models(project, kind)}
    if name not in models:
        names = ", ".join(models) or "-"
        raise SenteiError(
            tr("There is no model named {name}. The project has: {names}", name=name, names=names)
        )
    return models[name]


def checked_name(name: str, taken: Iterable[str]) -> str:
    name = name.strip()
    if not _is_usable(name):
        raise SenteiError(tr("A model's name has 1 to {most} characters, and no comma.", most=LONGEST_NAME))
    if name in {*taken, *RESERVED_NAMES}:
        raise SenteiError(tr("The name {name} is taken.", name=name))
    return name


def free_name(wanted: str, taken: Iterable[str]) -> str:
    unavailable = {*taken, *RESERVED_NAMES}
    numbered = (f"{wanted[: LONGEST_NAME - 5]}-{number}" for number in count(1))
    return wanted if wanted not in unavailable else next(name for name in numbered if name not in unavailable)


def record_model(db: Transaction, model: Model) -> Model:
    """Under the name that its folder has already, or else the nearest free one."""
    names = {each.folder: each.name for each in read_models(db)}
    model = replace(model, name=names.get(model.folder) or free_name(model.name, names.values()))
    save_model(db, model)
    return model


def rename_model(project: Project, name: str, new_name: str) -> None:
    folder = find_model(project, name).model.folder
    with project.writing() as db:
        others = (model.name for model in read_models(db) if model.folder != folder)
        set_model_name(db, folder, checked_name(new_name, others))


def delete_model(project: Project, name: str) -> None:
    """With its training, if that could still be resumed. If it was the default, the shipped one is again."""
    listed = find_model(project, name)
    folder = listed.model.folder
    jobs = [job for job in list_jobs(project, TRAINING_JOB) if job.settings.get("folder") == folder]
    if any(job.state is JobState.RUNNING for job in jobs):
        raise SenteiError(tr("{name} is being trained. Cancel that first.", name=name))
    if listed.is_default and listed.model.kind == PARSER:
        choose_parser(project, None)
    with project.writing() as db:
        remove_model(db, folder)
        for job in jobs:
            remove_job(db, job.id)
    if listed.folder:
        shutil.rmtree(listed.folder, ignore_errors=True)


def make_default(project: Project, name: str) -> None:
    """`name` is a model's, a shipped system's, or `parser` for the shipped parser."""
    if name == PARSER:
        choose_parser(project, None)
        return
    key = name
    if name not in SYSTEMS:
        listed = find_model(project, name)
        key = listed.present_folder.name
        if listed.model.kind == TITLES:
            raise SenteiError(tr("Title patterns have no default. Choose them where you summarize."))
        if listed.model.kind == PARSER:
            choose_parser(project, key)
            return
    with project.writing() as db:
        write_default_compressor(db, key)


def shipped_counterpart(model: Model) -> str:
    """What `make_default` takes to stop using `model`."""
    return PARSER if model.kind == PARSER else DEFAULT_SYSTEM


def doubt_about(model: Model) -> str:
    """Why its scores do not show that it should be the default, or nothing if they do."""
    scores = model.scores
    if scores is None or model.state is not ModelState.TRAINED:
        return tr("{name} has not been scored in this project.", name=model.name)
    if not scores.is_gain:
        return tr("{name} scored no better than {rival}.", name=model.name, rival=scores.rival)
    if scores.dev is DevKind.AUTOMATIC:
        return tr("A gain on automatic pairs proves nothing: that takes dev references or corrected pairs.")
    if scores.cases < FEWEST_CONVINCING_CASES:
        return tr("A gain on fewer than {fewest} cases may be chance.", fewest=FEWEST_CONVINCING_CASES)
    if model.kind in SYSTEMS and not scores.is_significant:
        return tr("So small a gain may be chance.")
    return ""


def warning_before_default(project: Project, name: str) -> str:
    """For a user who is about to choose `name` by hand."""
    if name in RESERVED_NAMES:
        return ""
    model = find_model(project, name).model
    if doubt := doubt_about(model):
        return f"{model.scores.describe()} {doubt}" if model.scores else doubt
    current = find_system(project).model
    if model.scores and current and current.scores and current.scores.after > model.scores.after:
        rival = replace(model.scores, rival=current.name, before=current.scores.after)
        return rival.describe() if model.kind in SYSTEMS else ""
    return ""


def export_model(project: Project, name: str, target: Path, progress: Progress = SILENT) -> None:
    progress.start(tr("Exporting"))
    listed = find_model(project, name)
    write_archive(listed.model, listed.present_folder, target)


def import_model(project: Project, path: Path, progress: Progress = SILENT) -> Model:
    """It is recorded only once it has loaded, and never becomes the default by itself."""
    progress.start(tr("Importing the model"))
    folder = model_folder(project, new_folder_name())
    try:
        model = unpack_archive(path, folder)
        try:
            _load(model.kind, folder)
        except SenteiError as error:
            raise SenteiError(tr("{path} is not a Sentei model, or is damaged.", path=path)) from error
        with project.writing() as db:
            return record_model(db, model if _is_usable(model.name) else replace(model, name=model.kind))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _is_usable(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and "," not in name and name.replace("\u3000", " ").isprintable()


def _load(kind: str, folder: Path) -> None:
    if kind == PARSER:
        from core.language.parser import Parser

        Parser.load(folder)
    elif kind == TITLES:
        from core.titles.model import load_title_model

        load_title_model(folder)
    elif kind in SYSTEMS and SYSTEMS[kind].trainable:
        load_compressor(kind, folder)
    else:
        raise SenteiError(kind)
