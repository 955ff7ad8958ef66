"""Deals pairs out to annotators, as a project file each."""

import random
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from core.article import Article
from core.errors import SenteiError
from core.i18n import tr
from core.language.words import split_words
from core.pairs.vocabulary import count_words
from core.progress import SILENT, Progress
from storage.articles import add_articles, count_articles, read_articles
from storage.corrections.listing import is_reviewed
from storage.dictionary import Lexicon, save_entries
from storage.formats.atomic import make_folder
from storage.pairs.building import BuiltBatch, add_build, save_batch
from storage.pairs.listing import PairQuery, all_pair_ids
from storage.pairs.stored import StoredPair, read_pairs
from storage.pairs.vocabulary import add_word_counts
from storage.project import SUFFIX, Project, Transaction
from storage.settings import read_setting, write_setting
from storage.teams.slices import mark_as_slice
from storage.teams.work import is_handed_out, record_hand_out
from workflows.corrections.reference_writing import REFERENCE_TASK
from workflows.corrections.review import GUIDELINE
from workflows.language.analyser import project_analyser
from workflows.paging import read_in_pages
from workflows.pairs.statistics import THRESHOLD, project_threshold

LONGEST_NAME_IN_FILE = 30


@dataclass(frozen=True)
class HandOut:
    annotators: tuple[str, ...]
    pairs_each: int = 500
    # The part of each slice that every annotator gets.
    overlap_percent: int = 20
    seed: int = 0
    # With no threshold of its own, it takes the project's.
    query: PairQuery = field(default_factory=PairQuery)
    # Also draws from pairs that are reviewed or were handed out before.
    again: bool = False

    def __post_init__(self) -> None:
        distinct = {unicodedata.normalize("NFKC", name).casefold() for name in self.annotators}
        if not distinct or len(distinct) < len(self.annotators):
            raise SenteiError(tr("Give each annotator's name, once."))


class Slice(NamedTuple):
    annotator: str
    path: Path
    pairs: int
    shared: int


def hand_out(project: Project, folder: Path, request: HandOut, progress: Progress = SILENT) -> list[Slice]:
    """Each slice is a new file, never a trimmed copy, so no trace of anyone's work can be in it."""
    threshold = project_threshold(project, request.query.threshold)
    shared, own = deal(_available(project, request, threshold), request)
    shares = {name: sorted(shared + ids) for name, ids in zip(request.annotators, own, strict=True)}
    progress.start(tr("Writing slices"), sum(map(len, shares.values())))
    make_folder(folder)
    slices = []
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        drafts = {name: Path(scratch, f"{number}{SUFFIX}") for number, name in enumerate(shares)}
        for name, draft in drafts.items():
            with Project.create(draft) as made, made.writing() as db:
                _copy_pairs(project, db, shares[name], progress)
                _copy_settings(project, db, threshold)
                mark_as_slice(db, name)
        for name, draft in drafts.items():
            path = draft.rename(next(path for path in _paths(project, folder, name) if not path.exists()))
            slices.append(Slice(name, path, len(shares[name]), len(shared)))
    with project.writing() as db:
        for name, ids in shares.items():
            record_hand_out(db, name, ids)
    return slices


def deal(article_ids: Sequence[int], request: HandOut) -> tuple[list[int], list[list[int]]]:
    """The pairs for everyone, and each annotator's own. With too few pairs, the overlap keeps its share."""
    people = len(request.annotators)
    shared = round(request.pairs_each * request.overlap_percent / 100) if people > 1 else 0
    wanted = shared + people * (request.pairs_each - shared)
    drawn = random.Random(request.seed).sample(article_ids, min(wanted, len(article_ids)))
    shared = -(-shared * len(drawn) // wanted)
    if not shared and len(drawn) < people:
        raise SenteiError(
            tr(
                "Too few pairs are left to hand out: {count}. Those that are reviewed or were handed out "
                "before are passed over unless you ask for them again.",
                count=len(drawn),
            )
        )
    return drawn[:shared], [drawn[shared + person :: people] for person in range(people)]


def split_names(text: str) -> tuple[str, ...]:
    return tuple(name for part in re.split(r"[,，、;；\n]", text) if (name := part.strip()))


def _available(project: Project, request: HandOut, threshold: float) -> Sequence[int]:
    conditions = [] if request.again else [~is_reviewed(), ~is_handed_out()]
    with project.reading() as db:
        return all_pair_ids(db, replace(request.query, threshold=threshold), conditions)


def _paths(project: Project, folder: Path, annotator: str) -> Iterator[Path]:
    stem = "-".join([project.name, re.sub(r"\W+", "_", annotator)[:LONGEST_NAME_IN_FILE]])
    yield folder / f"{stem}{SUFFIX}"
    yield from (folder / f"{stem}-{number}{SUFFIX}" for number in count(2))


def _copy_settings(project: Project, target: Transaction, threshold: float) -> None:
    write_setting(target, THRESHOLD, threshold)
    with project.reading() as db:
        for name in (GUIDELINE, REFERENCE_TASK):
            if value := read_setting(db, name):
                write_setting(target, name, value)


def _copy_pairs(project: Project, target: Transaction, ids: Sequence[int], progress: Progress) -> None:
    analyser = project_analyser(project)
    build_id, lexicon = add_build(target, analyser.version), analyser.lexicon
    save_entries(target, lexicon.user_dictionary.words, lexicon.abbreviations.entries)
    for page in read_in_pages(project, _read_page, ids):
        _add_page(target, page, build_id, lexicon)
        progress.advance(len(page))


def _read_page(db: Transaction, ids: Sequence[int]) -> list[tuple[Article, StoredPair]]:
    articles = read_articles(db, list(ids))
    return [(articles[pair.article_id], pair) for pair in read_pairs(db, ids)]


def _add_page(
    db: Transaction, page: list[tuple[Article, StoredPair]], build_id: int, lexicon: Lexicon
) -> None:
    batch = BuiltBatch(build_id)
    for article_id, (_, pair) in enumerate(page, count_articles(db) + 1):
        batch.add(replace(pair, article_id=article_id))
    add_articles(db, [article for article, _ in page])
    save_batch(db, batch)
    words = ((pair, split_words(pair.source, lexicon.user_dictionary)) for _, pair in page)
    add_word_counts(db, count_words(words))
