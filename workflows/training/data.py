"""What a training learns from, and what it is scored on."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.article import content_key
from core.errors import SenteiError
from core.evaluate.cases import Case, cases_of
from core.evaluate.references import Reference, Role, Source
from core.i18n import tr
from core.language.sentence import Sentence
from core.language.words import sentence_from_tree
from core.pairs.correction import APPROVED
from core.spans import text_of
from storage.articles import read_articles
from storage.corrections.reviews import read_own_trees, review_statuses
from storage.dictionary import load_lexicon
from storage.formats.atomic import make_folder, write_text
from storage.models import PARSER, TITLES, DevKind
from storage.project import Project, Transaction
from storage.references import read_sets, read_sources, reference_keys
from workflows.corpus.articles import article_count
from workflows.language.analyser import parse_texts
from workflows.pairs.examples import ExampleChoice, PairExamples
from workflows.pairs.final import FinalPair, Origin, final_ids, read_final_pairs
from workflows.processes import batched
from workflows.training.plan import TrainingPlan

# The dev set is scored at every check, so its size bounds their cost.
MOST_DEV_SOURCES = 500
MOST_AUTOMATIC_HELD_BACK = 200
AUTOMATIC_SHARE = 0.1
CORRECTED_SHARE = 0.2
FEWEST_CORRECTED_HELD_BACK = 5
# Leaving out dev and test sentences reads every pair, which is too slow for a form beyond this.
MOST_COUNTED_EXACTLY = 50_000


@dataclass(frozen=True)
class DevSet:
    kind: DevKind
    sources: Sequence[Source]

    @property
    def size(self) -> int:
        return sum(len(source.references) for source in self.sources)

    @property
    def keys(self) -> set[bytes]:
        return {content_key(source.text) for source in self.sources}

    def cases(self, project: Project) -> list[Case]:
        return cases_of(self.sources, parse_texts(project, [source.text for source in self.sources]))


def choose_dev_set(project: Project, choice: ExampleChoice) -> DevSet:
    """The project's dev references; without any, corrected pairs; without enough of those, automatic ones."""
    query = choice.query(project)
    with project.reading() as db:
        sources = [s for each in read_sets(db) if each.role is Role.DEV for s in read_sources(db, each.id)]
        if sources:
            drawn = random.Random(0).sample(range(len(sources)), min(len(sources), MOST_DEV_SOURCES))
            return DevSet(DevKind.REFERENCES, [sources[number] for number in sorted(drawn)])
        # A test set must not help to choose the model either.
        test_keys = reference_keys(db)
        corrected = _as_sources(_held_back_corrections(db, choice), test_keys)
        if len(corrected) >= FEWEST_CORRECTED_HELD_BACK:
            return DevSet(DevKind.CORRECTED, corrected)
        reviewed = review_statuses(db)
        ids = [each for each in _drawn(final_ids(db, query, Origin.AUTOMATIC)) if each not in reviewed]
        return DevSet(DevKind.AUTOMATIC, _as_sources(read_final_pairs(db, ids, choice.method), test_keys))


def kept_dev_set(project: Project, choice: ExampleChoice, path: Path) -> DevSet:
    """Chosen once and kept at `path`: one chosen anew on resuming could hold what has been trained on."""
    if not path.exists():
        chosen = choose_dev_set(project, choice)
        rows = [[source.text, [each.text for each in source.references]] for source in chosen.sources]
        make_folder(path.parent)
        write_text(path, json.dumps({"kind": chosen.kind, "sources": rows}))
    try:
        stored = json.loads(path.read_bytes())
        sources = [Source(text, tuple(map(Reference, texts))) for text, texts in stored["sources"]]
        return DevSet(DevKind(stored["kind"]), sources)
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise SenteiError(tr("The model in {folder} is missing or damaged.", folder=path.parent)) from error


def corrected_trees(project: Project) -> list[Sentence]:
    """Trees that people changed, less the sentences of the reference sets."""
    with project.reading() as db:
        excluded, user_dictionary = reference_keys(db), load_lexicon(db).user_dictionary
        trees = []
        for reviews in batched(read_own_trees(db), 500):
            articles = read_articles(db, [review.article_id for review in reviews])
            for review in reviews:
                text = text_of(articles[review.article_id].body, [review.correction.span])
                if content_key(text) not in excluded:
                    trees.append((text, review.correction.tree))
    return [sentence_from_tree(text, tree, user_dictionary) for text, tree in trees]


def describe_data(project: Project, plan: TrainingPlan) -> str:
    """One line for a user to check before training. A plan with nothing to learn from is refused."""
    if plan.kind == PARSER:
        if not (trees := len(corrected_trees(project))):
            raise SenteiError(tr("No tree has been corrected yet. Correct some on the Pairs screen."))
        return tr("{count:,} corrected trees; a fifth are held back for scoring.", count=trees)
    if plan.kind == TITLES:
        if not (articles := article_count(project, plan.pairs.selection)):
            raise SenteiError(tr("No article is selected."))
        return tr("Patterns from the headlines of {count:,} articles.", count=articles)
    return _describe_pairs(project, plan.pairs)


def _describe_pairs(project: Project, choice: ExampleChoice) -> str:
    query = choice.query(project)
    with project.reading() as db:
        count = len(final_ids(db, query, choice.origin))
    if not count and choice.origin is Origin.CORRECTED:
        raise SenteiError(tr("No pair has been accepted or corrected yet. Review some on the Pairs screen."))
    if not count:
        raise SenteiError(tr("There are no pairs to train on. Build pairs, or lower the threshold."))
    dev = choose_dev_set(project, choice)
    if count > MOST_COUNTED_EXACTLY:
        size = tr("About {count:,} pairs.", count=min(count, choice.most or count))
    elif count := len(PairExamples(project, choice, dev.keys)):
        size = tr("{count:,} pairs, after leaving out dev and test sentences.", count=count)
    else:
        raise SenteiError(
            tr("Every one of these pairs is a dev or test sentence, so none can be trained on.")
        )
    scored = tr("Scored on {dev}.", dev=dev.kind.describe(dev.size))
    return f"{size} {scored}" if dev.size else size


def _held_back_corrections(db: Transaction, choice: ExampleChoice) -> list[FinalPair]:
    """Chosen by content, so that every training holds back the same ones and their scores compare."""
    approved = sorted(each for each, status in review_statuses(db).items() if status in APPROVED)
    held_back: list[FinalPair] = []
    for ids in batched(approved, 500):
        held_back += [
            pair
            for pair in read_final_pairs(db, ids, choice.method)
            if pair.review and not pair.review.in_bulk and content_key(pair.source)[0] < 256 * CORRECTED_SHARE
        ]
        if len(held_back) >= MOST_DEV_SOURCES:
            break
    return held_back[:MOST_DEV_SOURCES]


def _drawn(ids: Sequence[int]) -> list[int]:
    count = min(int(len(ids) * AUTOMATIC_SHARE), MOST_AUTOMATIC_HELD_BACK)
    return sorted(ids[place] for place in random.Random(0).sample(range(len(ids)), count))


def _as_sources(pairs: Sequence[FinalPair], excluded: set[bytes]) -> list[Source]:
    return [
        Source(pair.source, (Reference(pair.compression),))
        for pair in pairs
        if pair.kept and content_key(pair.source) not in excluded
    ]
