"""A worker's share of an export: one page of pairs, as the rows or the text of a format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from core.article import content_key
from core.collector import collector_paused
from core.evaluate.references import Role
from core.language.user_dictionary import UserDictionary
from core.language.words import sentence_from_tree, split_words
from core.pairs.correction import Correction, ReviewStatus
from core.pairs.filters import passes_threshold
from core.pairs.methods import Method
from core.pairs.splits import Split, Splitting
from storage.corrections.reviews import review_statuses
from storage.formats.cabocha import cabocha_text
from storage.formats.conllu import conllu_text
from storage.formats.offsets import PairOffsets, source_hash
from storage.pairs.matching import read_article_keys
from storage.pairs.stored import read_source_keys
from storage.project import Project
from workflows.pairs.final import FinalPair, read_final_pairs

PAIR_COLUMNS = (
    "id",
    "headline",
    "source",
    "compression",
    "match_ratio",
    "status",
    "failed_filters",
    "split",
    "words",
    "keep",
)


class _Entry(NamedTuple):
    pair: FinalPair
    status: ReviewStatus
    split: Split
    article_key: bytes


@dataclass(frozen=True)
class PageExporter:
    """Each public method takes a page of article ids. It reads them itself, to spare the main process."""

    project_path: Path
    method: Method
    threshold: float
    splitting: Splitting
    only: Split | None
    reference_roles: Mapping[bytes, Role]
    user_dictionary: UserDictionary

    @collector_paused()
    def table_rows(self, ids: Sequence[int]) -> list[Sequence[object]]:
        return [self._table_row(entry) for entry in self._entries(ids)]

    def offset_rows(self, ids: Sequence[int]) -> list[Sequence[object]]:
        rows: list[Sequence[object]] = []
        for pair, status, split, key in self._entries(ids):
            correction, in_bulk = Correction(pair.span, pair.tree, pair.kept), _is_in_bulk(pair)
            offsets = PairOffsets(key, source_hash(pair.source), correction, self.method, status, in_bulk)
            rows.append(offsets.cells(split.value))
        return rows

    @collector_paused()
    def cabocha(self, ids: Sequence[int]) -> list[str]:
        pairs = (entry.pair for entry in self._entries(ids))
        return [cabocha_text(sentence_from_tree(p.source, p.tree, self.user_dictionary)) for p in pairs]

    @collector_paused()
    def conllu(self, ids: Sequence[int]) -> list[str]:
        texts = []
        for pair, status, split, key in self._entries(ids):
            sentence = sentence_from_tree(pair.source, pair.tree, self.user_dictionary)
            comments = {"sent_id": key.hex(), "article": pair.automatic.own_id, "split": split}
            comments |= {"status": status, "headline": pair.automatic.headline}
            comments |= {"compression": pair.compression}
            texts.append(conllu_text(sentence, sentence.words_in(pair.kept), comments))
        return texts

    def source_lines(self, ids: Sequence[int]) -> list[str]:
        """The sources as they were built, for another parser to read."""
        return [" ".join(entry.pair.automatic.source.splitlines()) + "\n" for entry in self._entries(ids)]

    def _entries(self, ids: Sequence[int]) -> Iterator[_Entry]:
        with Project(self.project_path) as project, project.reading() as db:
            pairs, statuses = read_final_pairs(db, ids, self.method), review_statuses(db, ids)
            source_keys, article_keys = read_source_keys(db, ids), read_article_keys(db, ids)
        for pair in pairs:
            article_id = pair.automatic.article_id
            split = self._split(pair, source_keys[article_id])
            if self.only in (None, split):
                status = statuses.get(article_id, ReviewStatus.UNREVIEWED)
                yield _Entry(pair, status, split, article_keys[article_id])

    def _split(self, pair: FinalPair, built_key: bytes) -> Split:
        """By the source as it was built, so that moving a sentence's end parts it from no duplicate."""
        keys = (built_key, content_key(pair.source)) if pair.span != pair.automatic.span else (built_key,)
        if roles := [self.reference_roles[key] for key in keys if key in self.reference_roles]:
            return Split.TEST if Role.TEST in roles else Split.DEV
        return self.splitting.split_of(built_key)

    def _table_row(self, entry: _Entry) -> tuple[object, ...]:
        pair, automatic = entry.pair, entry.pair.automatic
        failed = automatic.failed[self.method].names + (
            [] if passes_threshold(automatic.ratio, self.threshold) else ["low-ratio"]
        )
        texts = automatic.own_id, automatic.headline, pair.source, pair.compression
        marks = round(automatic.ratio, 4), entry.status.value, " ".join(failed), entry.split.value
        return *texts, *marks, *self._labelled_words(pair)

    def _labelled_words(self, pair: FinalPair) -> tuple[list[str], list[int]]:
        """Also cut wherever the compression is, so that the kept words join to it under any dictionary."""
        word_ends = [word.end for word in split_words(pair.source, self.user_dictionary)]
        cuts = sorted({0, *word_ends, *pair.tree.ends, *chain(*pair.kept)})
        keep = bytearray(len(pair.source))
        for start, end in pair.kept:
            keep[start:end] = b"\1" * (end - start)
        return [pair.source[start:end] for start, end in pairwise(cuts)], [keep[cut] for cut in cuts[:-1]]


def _is_in_bulk(pair: FinalPair) -> bool:
    return pair.review is not None and pair.review.in_bulk
