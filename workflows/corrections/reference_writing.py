"""References that annotators write in the editor, from blank, at given lengths."""

import re
import unicodedata
from dataclasses import dataclass, replace

from core.errors import SenteiError
from core.evaluate.references import Reference, Role, Source
from core.i18n import tr
from core.language.alignment import align
from core.pairs.correction import Correction
from core.pairs.correction_draft import Draft
from storage.pairs.listing import PairQuery
from storage.project import Project
from storage.references import add_sources, ensure_set, find_set, read_sets, read_sources, remove_reference
from storage.settings import read_setting, write_setting
from workflows.corrections.editing import OpenPair
from workflows.corrections.review import Sample, draw_pairs

REFERENCE_TASK = "reference_task"
MOST_LENGTHS = 6
MOST_SENTENCES = 5000


@dataclass(frozen=True)
class ReferenceTask:
    set_name: str = "test"
    role: Role = Role.TEST
    # Each a number of characters, or with % a share of the source.
    lengths: str = "35%, 55%, 70%"
    sentences: int = 100

    def limits(self, source: str) -> list[int]:
        """Shortest first."""
        parts = re.split(r"[\s,、;]+", unicodedata.normalize("NFKC", self.lengths).strip(" ,、;"))
        if len(parts) > MOST_LENGTHS or not all(
            re.fullmatch(r"[1-9]\d?%|[1-9]\d{0,2}", each) for each in parts
        ):
            raise SenteiError(tr("Give up to {most} lengths, such as 30, 50% or 70%.", most=MOST_LENGTHS))
        asked = (len(source) * int(each[:-1]) // 100 if "%" in each else int(each) for each in parts)
        return sorted({max(min(limit, len(source)), 1) for limit in asked})


@dataclass(frozen=True)
class Slot:
    limit: int
    # What the annotator has saved for this limit, if anything.
    text: str = ""


def last_task(project: Project) -> ReferenceTask:
    with project.reading() as db:
        stored = read_setting(db, REFERENCE_TASK)
    return (
        ReferenceTask(stored["set_name"], Role(stored["role"]), stored["lengths"], stored["sentences"])
        if stored
        else ReferenceTask()
    )


def set_roles(project: Project) -> dict[str, Role]:
    with project.reading() as db:
        return {each.name: each.role for each in read_sets(db)}


def start_task(project: Project, task: ReferenceTask) -> int:
    """The id of the task's reference set."""
    task.limits("")
    with project.writing() as db:
        write_setting(db, REFERENCE_TASK, vars(task))
        return ensure_set(db, task.set_name, task.role)


def draw_sentences(project: Project, task: ReferenceTask, author: str, query: PairQuery) -> Sample:
    """At random, as the queue's doubtful pairs would make a skewed set. Every author gets the same ones."""
    ids = draw_pairs(project, query, task.sentences, seed=task.set_name)

    def find_waiting() -> list[int]:
        with project.reading() as db:
            sources = read_sources(db, find_set(db, task.set_name).id)
        finished = {
            source.article_id
            for source in sources
            if sum(each.author == author for each in source.references) >= len(task.limits(source.text))
        }
        return [article_id for article_id in ids if article_id not in finished]

    return Sample(tr("References for {name}", name=task.set_name), ids, find_waiting)


def read_slots(project: Project, set_id: int, author: str, source: str, limits: list[int]) -> list[Slot]:
    """Each of the author's references, shortest first, takes the first free limit that it fits."""
    with project.reading() as db:
        found = read_sources(db, set_id, source)
    texts = sorted((r.text for each in found for r in each.references if r.author == author), key=len)
    return [Slot(limit, texts.pop(0) if texts and len(texts[0]) <= limit else "") for limit in limits]


def draft_of(pair: OpenPair, slot: Slot) -> Draft:
    """Blank, unless the slot is filled."""
    draft = pair.draft
    kept = align(draft.source.text, slot.text, {word.end for word in draft.source.words}) if slot.text else ()
    return replace(draft, correction=Correction(draft.correction.span, draft.correction.tree, kept or ()))


def save_reference(project: Project, set_id: int, pair: OpenPair, slot: Slot, text: str) -> None:
    """In the place of what the slot held."""
    if not text:
        raise SenteiError(tr("Keep some words first."))
    if len(text) > slot.limit:
        raise SenteiError(tr("That is {over} characters over the limit.", over=len(text) - slot.limit))
    source, author = pair.draft.source.text, pair.review.annotator
    written = Source(source, (Reference(text, author),), pair.stored.own_id, pair.article_id)
    with project.writing() as db:
        remove_reference(db, set_id, source, Reference(slot.text, author))
        if not add_sources(db, set_id, [written]):
            raise SenteiError(tr("You have already written this one for another length."))


def delete_reference(project: Project, set_id: int, pair: OpenPair, slot: Slot) -> None:
    with project.writing() as db:
        remove_reference(db, set_id, pair.draft.source.text, Reference(slot.text, pair.review.annotator))
