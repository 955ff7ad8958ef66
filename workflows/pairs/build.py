"""Builds a project's pairs. Each batch is saved whole, so a killed build loses one at most."""

from dataclasses import asdict
from enum import StrEnum
from functools import partial

from core.errors import SenteiError
from core.i18n import tr
from core.language.user_dictionary import UserDictionary
from core.language.words import split_words
from core.pairs.vocabulary import WordCounts, count_words
from core.progress import SILENT, Progress
from storage.articles import Selection
from storage.jobs import JobRecord, JobState, add_job
from storage.pairs.building import Waiting, add_build, read_waiting, save_batch, waiting_ids
from storage.pairs.listing import PairQuery, all_pair_ids
from storage.pairs.stored import StoredPair, read_pairs
from storage.pairs.vocabulary import (
    add_word_counts,
    clear_word_counts,
    is_vocabulary_outdated,
    set_vocabulary_outdated,
)
from storage.project import Project
from workflows.jobs import list_jobs, running
from workflows.language.analyser import Analyser, chosen_parser, project_analyser
from workflows.paging import read_in_pages
from workflows.pairs.batch import BatchBuilder
from workflows.processes import map_batches

BUILD_JOB = "build"
_EVERY_ARTICLE = Selection()


class Rebuild(StrEnum):
    """Which pairs that exist are built again. Corrections stand either way."""

    NOTHING = "nothing"
    STALE = "stale"
    ALL = "all"


def build_pairs(
    project: Project,
    selection: Selection = _EVERY_ARTICLE,
    rebuild: Rebuild = Rebuild.NOTHING,
    jobs: int | None = None,
    progress: Progress = SILENT,
) -> int:
    """How many articles it analysed. Asking again for a build that was stopped resumes it."""
    analyser = project_analyser(project)
    version = analyser.version
    stopped = _stopped_build(project, selection, rebuild)
    with project.writing() as db:
        build_id = add_build(db, version)
        settings = {"selection": asdict(selection), "rebuild": rebuild, "first_build": build_id}
        job_id = stopped.id if stopped else add_job(db, BUILD_JOB, settings)
    first_build = stopped.settings["first_build"] if stopped else build_id
    waiting = Waiting(
        selection,
        built_before=first_build if rebuild is Rebuild.ALL else 0,
        version=None if rebuild is Rebuild.NOTHING else version,
    )
    if chosen_parser(project) and analyser.parser_folder is None:
        progress.log(tr("The project's own parser is missing, so the shipped one is used."))
    with running(project, job_id):
        built = _build_waiting(project, waiting, BatchBuilder(analyser, build_id), jobs, progress)
        _recount_vocabulary_if_outdated(project, analyser, jobs, progress)
    return built


def resume_build(
    project: Project, job: JobRecord, jobs: int | None = None, progress: Progress = SILENT
) -> int:
    return build_pairs(project, *_request_of(job), jobs, progress)


def _stopped_build(project: Project, selection: Selection, rebuild: Rebuild) -> JobRecord | None:
    earlier = list_jobs(project, BUILD_JOB)
    if any(job.state is JobState.RUNNING for job in earlier):
        raise SenteiError(tr("A build is already running in another window or command."))
    stopped = (job for job in reversed(earlier) if job.state is not JobState.DONE)
    return next((job for job in stopped if _request_of(job) == (selection, rebuild)), None)


def _request_of(job: JobRecord) -> tuple[Selection, Rebuild]:
    return Selection(**job.settings["selection"]), Rebuild(job.settings["rebuild"])


def _build_waiting(
    project: Project, waiting: Waiting, builder: BatchBuilder, jobs: int | None, progress: Progress
) -> int:
    with project.reading() as db:
        ids = waiting_ids(db, waiting)
    progress.start(tr("Building pairs"), len(ids))
    for batch, word_counts in map_batches(builder, read_in_pages(project, read_waiting, ids), jobs):
        with project.writing() as db:
            if save_batch(db, batch):
                set_vocabulary_outdated(db, True)
            else:
                add_word_counts(db, word_counts)
        progress.advance(len(batch.pairs))
    return len(ids)


def _recount_vocabulary_if_outdated(
    project: Project, analyser: Analyser, jobs: int | None, progress: Progress
) -> None:
    with project.reading() as db:
        if not is_vocabulary_outdated(db):
            return
        ids = all_pair_ids(db, PairQuery())
    progress.start(tr("Counting the vocabulary"), len(ids))
    with project.writing() as db:
        clear_word_counts(db)
    count = partial(_count_batch, analyser.lexicon.user_dictionary)
    for size, word_counts in map_batches(count, read_in_pages(project, read_pairs, ids), jobs):
        with project.writing() as db:
            add_word_counts(db, word_counts)
        progress.advance(size)
    with project.writing() as db:
        set_vocabulary_outdated(db, False)


def _count_batch(user_dictionary: UserDictionary, batch: list[StoredPair]) -> tuple[int, WordCounts]:
    return len(batch), count_words((pair, split_words(pair.source, user_dictionary)) for pair in batch)
