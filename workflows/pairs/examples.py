"""A project's pairs as training examples, streamed from the file."""

import random
from array import array
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from core.article import content_key
from core.compress.base import Example
from core.language.words import sentence_from_tree
from core.pairs.methods import DEFAULT_METHOD, Method
from storage.articles import Selection
from storage.corrections.reviews import review_statuses
from storage.dictionary import load_lexicon
from storage.pairs.listing import PairQuery
from storage.pairs.stored import read_source_keys
from storage.project import Project, Transaction
from storage.references import reference_keys
from workflows.paging import read_in_pages
from workflows.pairs.final import FinalPair, Origin, final_ids, read_final_pairs
from workflows.pairs.statistics import project_threshold


@dataclass(frozen=True)
class ExampleChoice:
    origin: Origin = Origin.BOTH
    method: Method = DEFAULT_METHOD
    # None is the project's.
    threshold: float | None = None
    selection: Selection = field(default_factory=Selection)
    # At most this many, drawn by the seed. Pairs that a person approved are the last to be left out.
    most: int | None = None
    corrected_weight: float = 3.0
    seed: int = 0

    def query(self, project: Project) -> PairQuery:
        threshold = project_threshold(project, self.threshold)
        return PairQuery(threshold=threshold, method=self.method, selection=self.selection)


class PairExamples:
    """Holds only ids. No sentence of the project's reference sets, or with an excluded key, is among them."""

    def __init__(
        self, project: Project, choice: ExampleChoice, excluded_keys: Set[bytes] = frozenset()
    ) -> None:
        self.project, self.choice = project, choice
        query = choice.query(project)
        with project.reading() as db:
            self._user_dictionary = load_lexicon(db).user_dictionary
            ids = final_ids(db, query, choice.origin)
            excluded = {*reference_keys(db), *excluded_keys}
        if excluded:
            ids = array("q", chain.from_iterable(read_in_pages(project, partial(_unseen, excluded), ids)))
        self._ids = ids if choice.most is None or len(ids) <= choice.most else self._drawn(ids, choice.most)

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Example]:
        return self._examples(self._ids)

    def shuffled(self, epoch: int) -> Iterator[Example]:
        ids = self._ids[:]
        random.Random(f"{self.choice.seed} {epoch}").shuffle(ids)
        return self._examples(ids)

    def _examples(self, ids: Sequence[int]) -> Iterator[Example]:
        read = partial(read_final_pairs, method=self.choice.method, origin=self.choice.origin)
        return map(self._example, chain.from_iterable(read_in_pages(self.project, read, ids)))

    def _example(self, pair: FinalPair) -> Example:
        sentence = sentence_from_tree(pair.source, pair.tree, self._user_dictionary)
        was_read = pair.review is not None and not pair.review.in_bulk
        return Example(
            sentence, sentence.words_in(pair.kept), self.choice.corrected_weight if was_read else 1.0
        )

    def _drawn(self, ids: "array[int]", count: int) -> "array[int]":
        with self.project.reading() as db:
            reviewed = review_statuses(db) if self.choice.origin is Origin.BOTH else {}
        random.Random(self.choice.seed).shuffle(ids)
        return array("q", sorted(sorted(ids, key=lambda each: each not in reviewed)[:count]))


def _unseen(excluded: Set[bytes], db: Transaction, ids: Sequence[int]) -> list[int]:
    """Where a person moved the sentence's end, neither version of it may be excluded."""
    keys = read_source_keys(db, ids)
    reviewed = read_final_pairs(db, list(review_statuses(db, ids)), DEFAULT_METHOD)
    seen = {pair.automatic.article_id for pair in reviewed if content_key(pair.source) in excluded}
    return [each for each in ids if keys[each] not in excluded and each not in seen]
