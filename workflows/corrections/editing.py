"""One annotator's work on one pair: open it, correct it, decide on it, and take any of that back."""

import re
import time
from dataclasses import dataclass, replace
from typing import Any

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Tree
from core.pairs.correction import APPROVED, Correction, Review, ReviewStatus, Verdict, verdict_of
from core.pairs.correction_draft import Draft
from core.pairs.headline import analyse_headline
from core.pairs.methods import DEFAULT_METHOD
from core.progress import SILENT, Progress
from storage.articles import read_articles
from storage.corrections.history import Step, mark_step, next_step, redo_rows, rows_of_step, undo_rows
from storage.corrections.reviews import add_step, read_reviews, save_reviews
from storage.dictionary import load_lexicon
from storage.pairs.stored import StoredPair, read_pairs
from storage.project import Project
from workflows.language.analyser import parse_texts

# Per transaction, so that a build can write between them.
BULK_BATCH = 10_000
_PAUSE_IN_HEADLINE = re.compile(r"(?<![A-Za-z])\s(?=\S)|\s(?=[^\sA-Za-z])")


@dataclass(frozen=True)
class OpenPair:
    stored: StoredPair
    draft: Draft
    # What the annotator's next edit starts from.
    review: Review
    verdict: Verdict
    # Everyone's latest review.
    reviews: tuple[Review, ...]

    @property
    def article_id(self) -> int:
        return self.stored.article_id

    @property
    def automatic(self) -> Correction:
        return _automatic(self.stored)


def open_pair(project: Project, annotator: str, article_id: int) -> OpenPair:
    """As the review that counts has it, or else as the annotator left it, or else as it was built."""
    with project.reading() as db:
        found = read_pairs(db, [article_id])
        if not found:
            raise SenteiError(tr("That article has no pair. Build the pairs first."))
        body = read_articles(db, [article_id])[article_id].body
        reviews = read_reviews(db, [article_id]).get(article_id, [])
        lexicon = load_lexicon(db)
    stored, verdict = found[0], verdict_of(reviews)
    review = _starting_review(stored, annotator, reviews, verdict)
    headline = analyse_headline(stored.headline, lexicon.user_dictionary)
    draft = Draft(headline, body, review.correction, lexicon.user_dictionary, lexicon.abbreviations)
    return OpenPair(stored, draft, review, verdict, tuple(reviews))


def correct_pair(project: Project, pair: OpenPair, draft: Draft) -> None:
    """A correction counts at once, unless it is empty or back at the automatic pair."""
    correction = draft.correction
    if correction != pair.review.correction:
        differs = correction.kept and not correction.looks_like(pair.automatic)
        status = ReviewStatus.CORRECTED if differs else ReviewStatus.UNREVIEWED
        _save(project, pair, correction=correction, status=status, in_bulk=False)


def accept_pair(project: Project, pair: OpenPair) -> None:
    correction, status = pair.review.correction, pair.review.status
    if not correction.kept:
        raise SenteiError(tr("An empty compression cannot be accepted. Keep some words, or reject the pair."))
    if status not in APPROVED:
        status = ReviewStatus.ACCEPTED if correction.looks_like(pair.automatic) else ReviewStatus.CORRECTED
    _save(project, pair, status=status, in_bulk=False)


def reject_pair(project: Project, pair: OpenPair) -> None:
    _save(project, pair, status=ReviewStatus.REJECTED, in_bulk=False)


def reset_pair(project: Project, pair: OpenPair) -> None:
    """Withdraws the annotator's own correction and decision. Their note and flag stay."""
    if not pair.reviews:
        return
    if pair.verdict.review and pair.verdict.review.annotator != pair.review.annotator:
        # Withdrawing would only bring the other person's version back, so the automatic pair overrules it.
        status = ReviewStatus.ACCEPTED if pair.automatic.kept else ReviewStatus.REJECTED
    else:
        status = ReviewStatus.UNREVIEWED
    _save(project, pair, correction=pair.automatic, status=status, in_bulk=False)


def mark_pair(project: Project, pair: OpenPair, *, note: str, flagged: bool) -> None:
    """A note or flag is no decision, least of all on someone else's correction."""
    own = next((each for each in pair.reviews if each.annotator == pair.review.annotator), None)
    start = own or replace(pair.review, status=ReviewStatus.UNREVIEWED, settles=False)
    if (note, flagged) != (start.note, start.flagged):
        _save(project, replace(pair, review=start), note=note, flagged=flagged)


def find_step(project: Project, annotator: str, *, undo: bool) -> Step:
    with project.reading() as db:
        step = next_step(db, annotator, undo=undo)
    if step is None:
        raise SenteiError(tr("There is nothing to undo.") if undo else tr("There is nothing to redo."))
    return step


def replay_step(project: Project, step: Step, *, undo: bool, progress: Progress = SILENT) -> None:
    """A large step that is stopped half-way is finished by the next undo."""
    progress.start(tr("Undoing") if undo else tr("Redoing"), step.size)
    after = 0
    while True:
        with project.writing() as db:
            rows = rows_of_step(db, step.id, after, BULK_BATCH)
            (undo_rows if undo else redo_rows)(db, rows)
            finished = len(rows) < BULK_BATCH
            mark_step(db, step.id, undone=undo and finished)
        if finished:
            return
        after = rows[-1]
        progress.advance(len(rows))


def parse_trees(project: Project, texts: list[str]) -> dict[str, Tree]:
    """Loads the parser, so the window leaves it to the worker."""
    return {sentence.text: sentence.tree for sentence in parse_texts(project, texts)}


def parse_headlines(project: Project, headlines: list[str]) -> dict[str, Tree]:
    """The parser does not see spaces, so it is shown the comma that one stands for in a headline."""
    sentences = parse_texts(project, [_PAUSE_IN_HEADLINE.sub("、", text) for text in headlines])
    return {text: sentence.tree for text, sentence in zip(headlines, sentences, strict=True)}


def _automatic(stored: StoredPair) -> Correction:
    return Correction(stored.span, stored.tree, stored.spans[DEFAULT_METHOD])


def _starting_review(stored: StoredPair, annotator: str, reviews: list[Review], verdict: Verdict) -> Review:
    blank = Review(stored.article_id, annotator, 0, ReviewStatus.UNREVIEWED, _automatic(stored))
    own = next((each for each in reviews if each.annotator == annotator), blank)
    if verdict.review and verdict.review is not own:
        # The annotator sees someone else's version, so what they make of it is no independent opinion.
        return replace(own, status=verdict.status, correction=verdict.review.correction, settles=True)
    if verdict.review and sum(each.status is not ReviewStatus.UNREVIEWED for each in reviews) > 1:
        return replace(own, settles=True)
    is_edited = own.correction.has_overrides or own.correction.span != stored.span
    if own.status is ReviewStatus.UNREVIEWED and not is_edited:
        # A note or flag alone does not hold the pair back from a rebuild.
        return replace(own, correction=blank.correction)
    return own


def _save(project: Project, pair: OpenPair, **changes: Any) -> None:
    review = replace(pair.review, **changes)
    if all(review != replace(each, settles=review.settles) for each in pair.reviews):
        now = time.time()
        with project.writing() as db:
            save_reviews(db, add_step(db, review.annotator, now), [replace(review, time=now)])
