"""Takes a returned slice's reviews and references into the project."""

import struct
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.references import Role, Source
from core.i18n import tr
from core.pairs.correction import Correction, Review, ReviewStatus
from core.pairs.outside import check_correction
from core.progress import SILENT, Progress
from storage.articles import count_articles, page_of_articles, read_articles
from storage.corrections.reviews import add_step, read_reviews, save_reviews
from storage.pairs.matching import find_articles, read_article_keys
from storage.project import Project, Transaction
from storage.references import add_sources, ensure_set, read_sets, read_sources, remove_reference
from storage.teams.slices import reading_slice, slice_annotator
from storage.teams.work import Work, read_edit_times, save_edit_times

Sources = Mapping[Work, Sequence[Source]]


@dataclass(frozen=True)
class Merged:
    """With an `error`, nothing was merged."""

    path: Path
    annotator: str = ""
    reviews: int = 0
    references: int = 0
    # Work of which the project has a newer version by the same person.
    outdated: int = 0
    unknown_articles: int = 0
    error: str = ""

    @property
    def report(self) -> str:
        if self.error:
            return self.error
        parts = [
            tr(
                "{file} ({annotator}): {reviews:,} reviews and {references:,} references merged.",
                file=self.path.name,
                annotator=self.annotator,
                reviews=self.reviews,
                references=self.references,
            )
        ]
        if self.outdated:
            parts.append(tr("Passed over, as the project has newer work: {count:,}.", count=self.outdated))
        if self.unknown_articles:
            parts.append(tr("Articles that the project lacks: {count:,}.", count=self.unknown_articles))
        return " ".join(parts)


@dataclass(frozen=True)
class _Returned:
    """A slice's work, under the project's article ids."""

    annotator: str
    times: Mapping[Work, float]
    reviews: Mapping[Work, Review]
    sources: Sources
    roles: Mapping[str, Role]
    unknown_articles: int


def merge_slices(project: Project, paths: Sequence[Path], progress: Progress = SILENT) -> list[Merged]:
    """Each file goes in whole or not at all, and a bad one does not stop the others."""
    results = []
    for path in paths:
        try:
            returned = _read_slice(project, path, progress)
        except SenteiError as error:
            results.append(Merged(path, error=str(error)))
        else:
            with project.writing() as db:
                results.append(_merge(db, path, returned))
    return results


def _read_slice(project: Project, path: Path, progress: Progress) -> _Returned:
    if path.exists() and path.samefile(project.path):
        raise SenteiError(tr("{path} is this project itself.", path=path))
    with reading_slice(path) as db:
        total = count_articles(db)
        progress.start(tr("Merging {name}", name=path.name), total)
        ids: dict[int, int] = {}
        reviews: dict[Work, Review] = {}
        for page, bodies in _matched_pages(project, db, progress):
            ids |= page
            for review in _checked_reviews(db, bodies, path):
                # Whatever it settled in the slice, it has seen none of this project's reviews.
                moved = replace(review, article_id=page[review.article_id], settles=False)
                reviews[Work(moved.article_id, moved.annotator)] = moved
        if not ids:
            raise SenteiError(tr("{path} is from another project: they share no article.", path=path))
        edits = read_edit_times(db, list(ids))
        times = {work: review.time for work, review in reviews.items()}
        times |= {work._replace(article_id=ids[work.article_id]): at for work, at in edits.items()}
        roles = {each.name: each.role for each in read_sets(db)}
        return _Returned(slice_annotator(db), times, reviews, _written(db, ids), roles, total - len(ids))


def _matched_pages(
    project: Project, returned: Transaction, progress: Progress
) -> Iterator[tuple[dict[int, int], dict[int, str]]]:
    """By the slice's ids, the project's ids and the bodies. Offsets hold only in the very same text."""
    after = 0
    while theirs := page_of_articles(returned, after=after):
        keys = read_article_keys(returned, list(theirs))
        with project.reading() as db:
            found = find_articles(db, list(keys.values()))
            ours = read_articles(db, list(found.values()))
        same = {
            their_id: found[key]
            for their_id, key in keys.items()
            if key in found and ours[found[key]].body == theirs[their_id].body
        }
        yield same, {their_id: theirs[their_id].body for their_id in same}
        after = max(theirs)
        progress.advance(len(theirs))


def _checked_reviews(db: Transaction, bodies: Mapping[int, str], path: Path) -> list[Review]:
    """The file has been in other hands, and one bad review would make its pair impossible to open."""
    damaged = SenteiError(tr("{path} is damaged or cut short. Ask for it again.", path=path))
    try:
        reviews = [each for found in read_reviews(db, list(bodies)).values() for each in found]
        for review in reviews:
            check_correction(review.correction, bodies[review.article_id])
    except (SenteiError, ValueError, TypeError, struct.error) as error:
        raise damaged from error
    if any(each.status is ReviewStatus.CONFLICT or not isinstance(each.time, float) for each in reviews):
        raise damaged
    return reviews


def _written(db: Transaction, ids: Mapping[int, int]) -> Sources:
    """The references for the articles in `ids`, under the ids that it gives them."""
    written = defaultdict(list)
    for reference_set in read_sets(db):
        for source in read_sources(db, reference_set.id):
            if article_id := ids.get(source.article_id or 0):
                for each in source.references:
                    single = replace(source, references=(each,), article_id=article_id)
                    written[Work(article_id, each.author, reference_set.name)].append(single)
    return written


def _merge(db: Transaction, path: Path, returned: _Returned) -> Merged:
    article_ids = sorted({work.article_id for work in returned.times})
    before = read_edit_times(db, article_ids)
    ours = {
        Work(r.article_id, r.annotator): r for found in read_reviews(db, article_ids).values() for r in found
    }
    fresh = {
        work: edited
        for work, edited in returned.times.items()
        # A review is stamped a moment before its edit is timed, or by a clock that was set back since.
        if edited >= before.get(work, 0)
        and (work not in ours or ours[work].time <= max(edited, _time_of(returned.reviews.get(work))))
    }
    changed = list(_changed_reviews(returned, fresh, ours, before))
    if changed:
        save_reviews(db, add_step(db, returned.annotator, time.time()), changed)
    references = _merge_references(db, returned, fresh, before)
    save_edit_times(db, dict(fresh.items() - before.items()))
    outdated = len(returned.times) - len(fresh)
    return Merged(path, returned.annotator, len(changed), references, outdated, returned.unknown_articles)


def _time_of(review: Review | None) -> float:
    return review.time if review else 0


def _changed_reviews(
    returned: _Returned,
    fresh: Mapping[Work, float],
    ours: Mapping[Work, Review],
    before: Mapping[Work, float],
) -> Iterator[Review]:
    for work, edited in fresh.items():
        old, new = ours.get(work), returned.reviews.get(work)
        if old and not new and work in before:
            new = _withdrawn(old, edited)
        # Saving the same review again would reopen a conflict that was settled since.
        if new and (not old or replace(old, time=new.time) != new):
            yield new


def _withdrawn(review: Review, when: float) -> Review:
    seen = review.correction
    untouched = Correction(seen.span, seen.tree, seen.kept)
    return Review(review.article_id, review.annotator, when, ReviewStatus.UNREVIEWED, untouched)


def _merge_references(
    db: Transaction, returned: _Returned, fresh: Mapping[Work, float], before: Mapping[Work, float]
) -> int:
    """How many it added or removed. A later file's references take the place of an earlier file's."""
    works = [work for work in fresh if work.reference_set in returned.roles]
    ours = _written(db, {work.article_id: work.article_id for work in works}) if works else {}
    changes = 0
    for work in works:
        set_id = ensure_set(db, work.reference_set, returned.roles[work.reference_set])
        theirs = returned.sources.get(work, ())
        if fresh[work] > before.get(work, fresh[work]):
            for source in [each for each in ours.get(work, ()) if each not in theirs]:
                remove_reference(db, set_id, source.text, source.references[0])
                changes += 1
        changes += add_sources(db, set_id, theirs)
    return changes
