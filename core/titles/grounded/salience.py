"""How likely each word of an article's opening is to stand in its headline."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from core.language.sentence import Word
from core.titles.document import Document
from core.titles.grounded.outline import Outline
from core.titles.linear import Weights, score_of
from core.titles.nouns import FUNCTION
from core.titles.statistics import CorpusStatistics

# The sentences from which a summary is made. The rest of the body only shows which words matter.
OPENING_SENTENCES = 3


def is_scored(word: Word) -> bool:
    return word.pos[0] not in FUNCTION and word.pos[0] != "空白" and word.pos[1] not in ("読点", "句点")


class Salience:
    def __init__(self, document: Document, statistics: CorpusStatistics) -> None:
        self._document, self._statistics = document, statistics
        self.outlines = [Outline.of(sentence) for sentence in document.sentences[:OPENING_SENTENCES]]
        self._pairs = Counter(pair for words in document.words for pair in pairwise(w.normal for w in words))
        self._opening = [{word.normal for word in words} for words in document.words[:OPENING_SENTENCES]]

    def chances(self, number: int, weights: Weights) -> list[float]:
        """By word of that sentence; 0 for function words."""
        chances = [0.0] * len(self.outlines[number].words)
        for index, features in self.features(number):
            chances[index] = 1 / (1 + math.exp(min(-score_of(weights, features), 30)))
        return chances

    def features(self, number: int) -> Iterator[tuple[int, list[str]]]:
        outline = self.outlines[number]
        words = outline.words
        by_word = self._phrase_features(outline, number)
        for index, word in enumerate(words):
            if is_scored(word):
                before = words[index - 1].normal if index else ""
                after = words[index + 1].normal if index + 1 < len(words) else ""
                place = by_word.get(index, ["aside", f"aside/{word.pos[1]}"])
                yield index, [*self._word_features(word, before, after, number), *place]

    def _word_features(self, word: Word, before: str, after: str, number: int) -> list[str]:
        normal, tag = word.normal, word.pos[0] + word.pos[1]
        count = self._document.frequencies[normal]
        often = count if count < 5 else 2 + count.bit_length()
        rarity = int(self._statistics.idf(normal))
        pairs = min(self._pairs[before, normal], 3), min(self._pairs[normal, after], 3)
        spread = "".join("01"[normal in own] for own in self._opening)
        return [
            f"word={normal}",
            f"before={before}",
            f"after={after}",
            f"tag={tag}{word.pos[2]}{word.pos[3]}",
            f"tag={tag}/{number}",
            f"often={often}/{word.pos[0]}",
            f"often={often}/rarity={rarity}",
            f"often={often}/size={len(self._document.words).bit_length()}",
            f"pairs={pairs}",
            f"spread={spread}/{number}",
            f"length={min(len(word.surface), 5)}",
        ]

    def _phrase_features(self, outline: Outline, number: int) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        depths: dict[int, int] = {}
        sources: set[int] = set()
        later = min(number, 1)
        for phrase in reversed(outline.phrases):
            head = phrase.head
            depth = depths[phrase.index] = depths[head.index] + 1 if head else 0
            if outline.is_attribution(phrase) or (head and head.index in sources):
                sources.add(phrase.index)
            role = "source" if phrase.index in sources else "time" if phrase.is_time else phrase.marker
            governed = head is not None and head.is_predicate and outline.stated[head.index]
            shared = [
                f"role={role}/{later}",
                f"role={role}/{phrase.is_predicate}/{outline.stated[phrase.index]}/{governed}",
                f"role={role}/of={head.marker if head else '.'}",
                f"depth={min(depth, 6)}/{later}",
                f"main={phrase.word.normal}",
                f"head={head.word.normal if head else ''}",
                f"left={min(len(outline.phrases) - phrase.index, 12)}/{later}",
            ]
            for place, index in enumerate(reversed(phrase.content)):
                found[index] = [*shared, f"place={min(place, 4)}/{min(len(phrase.content), 5)}"]
            for index in phrase.tail:
                found.setdefault(index, ["tail"])
        return found
