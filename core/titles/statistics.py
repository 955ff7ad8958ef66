"""What is counted over the whole corpus: IDF, verb connections and word bigrams."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from core.language.sentence import ROOT, Sentence
from core.titles.document import Document
from core.titles.nouns import (
    NOMINAL,
    Tag,
    compound_noun,
    extract_nouns,
    function_words,
    tag_bunsetsu,
    words_of,
)

# A table that outgrows this loses its rarest entries, which keeps memory flat on any corpus.
MOST_ENTRIES = 500_000
LARGEST_SAMPLE = 10_000
# A longer run of nouns is a piece of text, such as a list of headlines, which a model must not hold.
LONGEST_NOUN = 15
EDGE = ""
SMOOTHING = 0.01


def pair_key(first: str, second: str) -> str:
    return f"{first}\t{second}"


@dataclass
class Tally:
    articles: int = 0
    # In how many articles each noun, compound or not, occurs.
    nouns: Counter[str] = field(default_factory=Counter)
    bigrams: Counter[str] = field(default_factory=Counter)
    # Particle then verb, and verb then the noun that it modifies.
    connections: Counter[str] = field(default_factory=Counter)
    # For clustering: how often each of an evenly spread sample of the articles uses each noun.
    sample: list[Counter[str]] = field(default_factory=list)
    _stride: int = 1

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Tally":
        tally = cls()
        for document in documents:
            tally.articles += 1
            counts = Counter(w.normal for words in document.words for w in words if w.pos[0] in NOMINAL)
            tally.sample.append(counts)
            nouns = set(counts)
            for sentence in document.sentences:
                nouns.update(noun.text for noun in extract_nouns(sentence) if len(noun.text) <= LONGEST_NOUN)
                surfaces = [EDGE, *(word.surface for word in sentence.words)]
                tally.bigrams.update(map(pair_key, surfaces, surfaces[1:]))
                tally.connections.update(_verb_connections(sentence))
            tally.nouns.update(nouns)
        return tally

    def add(self, other: "Tally") -> None:
        self.sample += other.sample[-self.articles % self._stride :: self._stride]
        if len(self.sample) > LARGEST_SAMPLE:
            self.sample, self._stride = self.sample[::2], 2 * self._stride
        self.articles += other.articles
        for table, more in zip(self._tables, other._tables, strict=True):
            table.update(more)
            if len(table) > MOST_ENTRIES:
                kept = table.most_common(MOST_ENTRIES // 2)
                table.clear()
                table.update(dict(kept))

    def statistics(self) -> "CorpusStatistics":
        """Without what was seen once, so that no article can be read back from a model."""
        tables = ({key: count for key, count in table.items() if count > 1} for table in self._tables)
        nouns, bigrams, connections = tables
        return CorpusStatistics(self.articles, nouns, Transitions(bigrams), Transitions(connections))

    @property
    def _tables(self) -> tuple[Counter[str], ...]:
        return self.nouns, self.bigrams, self.connections


@dataclass(frozen=True)
class Transitions:
    counts: dict[str, int]

    def cost(self, first: str, second: str) -> float:
        """|log P(second | first)|, with additive smoothing."""
        total = self._totals.get(first, 0) + SMOOTHING * len(self._totals) + 1
        return math.log(total / (self.counts.get(pair_key(first, second), 0) + SMOOTHING))

    def cost_of(self, words: Sequence[str]) -> float:
        return sum(self.cost(first, second) for first, second in pairwise(words))

    @cached_property
    def _totals(self) -> Counter[str]:
        totals = Counter[str]()
        for key, count in self.counts.items():
            totals[key.partition("\t")[0]] += count
        return totals


@dataclass(frozen=True)
class CorpusStatistics:
    articles: int
    nouns: dict[str, int]
    bigrams: Transitions
    connections: Transitions

    def idf(self, noun: str) -> float:
        """A noun that the corpus lacks gets one fixed value, above all others."""
        return math.log((self.articles + 1) / self.nouns.get(noun, 1))


def verb_of(sentence: Sentence, index: int) -> str:
    words = words_of(sentence, index)
    return next(word.normal for word in words if word.pos[0] in ("動詞", "助動詞"))


def _verb_connections(sentence: Sentence) -> Iterator[str]:
    words = [words_of(sentence, index) for index in range(len(sentence.bunsetsu))]
    tags = list(map(tag_bunsetsu, words))
    for index, bunsetsu in enumerate(sentence.bunsetsu):
        head = bunsetsu.head
        if head != ROOT and (tags[index], tags[head]) == (Tag.NOUN, Tag.VERB):
            yield pair_key("".join(function_words(words[index])), verb_of(sentence, head))
        elif head != ROOT and (tags[index], tags[head]) == (Tag.VERB, Tag.NOUN):
            yield pair_key(verb_of(sentence, index), compound_noun(words[head]).representative)
