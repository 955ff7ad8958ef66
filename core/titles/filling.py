"""Chooses patterns for a key word and fills their slots (paper, 3.2.2)."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from core.spans import Span
from core.titles.clusters import ClusterIds, NounClusters
from core.titles.document import Document
from core.titles.nouns import MARKS, Noun, Tag, function_words, tag_bunsetsu, words_of
from core.titles.patterns import Slot, TitlePattern
from core.titles.statistics import verb_of


class Filler(NamedTuple):
    text: str
    # What the costs see: a representative noun, or a verb's words; and the noun or verb alone.
    words: tuple[str, ...]
    core: str
    span: Span


class Filling(NamedTuple):
    pattern: TitlePattern
    fillers: tuple[Filler, ...]

    @property
    def text(self) -> str:
        return "".join(filler.text for filler in self.fillers)


class Choices(NamedTuple):
    """A pattern, and what can fill each of its slots."""

    pattern: TitlePattern
    fillers: list[list[Filler]]


class SupportingWords:
    """An article's nouns by cluster, and its verb bunsetsu by ending."""

    def __init__(self, document: Document, nouns: Iterable[Noun], clusters: NounClusters) -> None:
        self._by_thesaurus: defaultdict[str, list[Noun]] = defaultdict(list)
        self._by_corpus: defaultdict[str, list[Noun]] = defaultdict(list)
        self._verbs: defaultdict[tuple[str, ...], dict[str, Filler]] = defaultdict(dict)
        for noun in nouns:
            ids = clusters.ids_of(noun.text, noun.representative)
            for table, own in zip((self._by_thesaurus, self._by_corpus), ids, strict=True):
                for cluster in own:
                    table[cluster].append(noun)
        for ending, verb in _verb_bunsetsu(document):
            self._verbs[ending].setdefault(verb.text, verb)

    def for_slot(self, slot: Slot, key: Noun) -> list[Filler]:
        if slot.tag is Tag.VERB:
            return list(self._verbs[slot.function_words].values())
        nouns = (
            [key]
            if slot.is_key
            else (
                [n for cluster in slot.thesaurus_ids for n in self._by_thesaurus[cluster] if n != key]
                or [n for cluster in slot.corpus_ids for n in self._by_corpus[cluster] if n != key]
            )
        )
        ending = slot.function_words
        return [
            Filler(text + "".join(ending), (representative, *ending), representative, span)
            for text, representative, span in dict.fromkeys(nouns)
        ]


def select_patterns(ids: ClusterIds, patterns: Collection[TitlePattern]) -> Iterator[list[TitlePattern]]:
    """Those whose key bunsetsu shares a thesaurus cluster with the key word; then, a corpus cluster."""
    thesaurus, corpus = map(set, ids)
    yield [pattern for pattern in patterns if not thesaurus.isdisjoint(pattern.key_slot.thesaurus_ids)]
    yield [pattern for pattern in patterns if not corpus.isdisjoint(pattern.key_slot.corpus_ids)]


def fill_slots(
    key: Noun, ids: ClusterIds, patterns: Collection[TitlePattern], words: SupportingWords
) -> list[Choices]:
    """A pattern fails if any of its slots has no word."""
    for selected in select_patterns(ids, patterns):
        choices = (Choices(p, [words.for_slot(slot, key) for slot in p.slots]) for p in selected)
        if filled := [each for each in choices if all(each.fillers)]:
            return filled
    return []


def count_fillings(choices: Iterable[Choices]) -> int:
    return sum(prod(map(len, each.fillers)) for each in choices)


def all_fillings(choices: Iterable[Choices]) -> Iterator[Filling]:
    for pattern, fillers in choices:
        for chosen in product(*fillers):
            yield Filling(pattern, chosen)


def fillings_best_first(choices: Sequence[Choices], cost: Callable[[Filler], float]) -> Iterator[Filling]:
    """The same fillings, by the sum of their fillers' own costs."""
    tables = [[sorted((cost(f), f) for f in slot) for slot in each.fillers] for each in choices]
    queue = [(sum(slot[0][0] for slot in table), n, (0,) * len(table), 0) for n, table in enumerate(tables)]
    heapq.heapify(queue)
    while queue:
        total, number, picks, changed = heapq.heappop(queue)
        table = tables[number]
        yield Filling(choices[number].pattern, tuple(s[p][1] for s, p in zip(table, picks, strict=True)))
        # Only slots from the last changed one on advance, so that each filling is reached once.
        for place in range(changed, len(picks)):
            slot, pick = table[place], picks[place]
            if pick + 1 < len(slot):
                following = (*picks[:place], pick + 1, *picks[place + 1 :])
                heapq.heappush(queue, (total + slot[pick + 1][0] - slot[pick][0], number, following, place))


def _verb_bunsetsu(document: Document) -> Iterator[tuple[tuple[str, ...], Filler]]:
    for start, sentence in zip(document.starts, document.sentences, strict=True):
        for index in range(len(sentence.bunsetsu)):
            words = words_of(sentence, index)
            if tag_bunsetsu(words) is Tag.VERB:
                kept = [word for word in words if word.pos[0] not in MARKS or word.pos[1] == "読点"]
                surfaces = tuple(word.surface for word in kept)
                span = (start + kept[0].start, start + kept[-1].end)
                yield (
                    function_words(words),
                    Filler("".join(surfaces), surfaces, verb_of(sentence, index), span),
                )
