"""Key words, from their IDF rank and their SVM rank (paper, 3.1.2 and 3.2.1)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from core.titles.document import Document
from core.titles.linear import Weights, score_of
from core.titles.nouns import NOMINAL, Noun, extract_nouns
from core.titles.statistics import CorpusStatistics
from core.titles.summary import KeyWord

CONTEXT = (-2, -1, 1, 2)


class RankedNoun(NamedTuple):
    text: str
    representative: str
    idf_rank: int
    svm_rank: int


def svm_features(document: Document) -> Iterator[tuple[str, list[str]]]:
    """Of each noun's first occurrence: frequency, position, and its own and its neighbours' form and tag."""
    seen = set()
    position = 0
    for number, words in enumerate(document.words):
        for index, word in enumerate(words):
            if word.pos[0] not in NOMINAL or word.normal in seen:
                continue
            seen.add(word.normal)
            features = [
                f"frequency={min(document.frequencies[word.normal], 10)}",
                f"sentence={min(number, 8)}",
                f"position={(position + index).bit_length()}",
                f"form={word.surface}",
                f"tag={word.pos[0]}{word.pos[1]}{word.pos[2]}",
            ]
            for offset in CONTEXT:
                if 0 <= index + offset < len(words):
                    other = words[index + offset]
                    features += (f"form{offset}={other.surface}", f"tag{offset}={other.pos[0]}{other.pos[1]}")
            yield word.normal, features
        position += len(words)


def document_nouns(document: Document) -> list[Noun]:
    """Each noun of the parsed sentences once, with its span in the body."""
    nouns: dict[str, Noun] = {}
    for start, sentence in zip(document.starts, document.sentences, strict=False):
        for text, representative, (first, end) in extract_nouns(sentence):
            nouns.setdefault(text, Noun(text, representative, (start + first, start + end)))
    return list(nouns.values())


def rank_by_svm(document: Document, svm: Weights) -> dict[str, int]:
    distances = {noun: score_of(svm, features) for noun, features in svm_features(document)}
    return {noun: rank for rank, noun in enumerate(sorted(distances, key=lambda n: -distances[n]), 1)}


def rank_nouns(
    nouns: Iterable[Noun], statistics: CorpusStatistics, svm_ranks: Mapping[str, int]
) -> list[RankedNoun]:
    """In order of IDF; of equals, the earlier comes first."""
    by_idf = sorted(nouns, key=lambda noun: -statistics.idf(noun.text))
    return [
        RankedNoun(noun.text, noun.representative, rank, svm_ranks[noun.representative])
        for rank, noun in enumerate(by_idf, 1)
    ]


def better_half_by_idf(nouns: Sequence[RankedNoun]) -> Sequence[RankedNoun]:
    return nouns[: (len(nouns) + 1) // 2]


def score_by_formula_1(nouns: Iterable[RankedNoun]) -> list[KeyWord]:
    """1/IDF rank + 1/SVM rank. A representative noun lends its SVM rank only to its first compound."""
    used, scored = set(), []
    for text, representative, idf_rank, svm_rank in nouns:
        score = 1 / idf_rank + (0 if representative in used else 1 / svm_rank)
        used.add(representative)
        scored.append(KeyWord(text, idf_rank, svm_rank, score))
    return sorted(scored, key=lambda word: -word.score)


def score_evenly(nouns: Iterable[RankedNoun]) -> list[KeyWord]:
    """The reciprocal of the mean rank, so that one first place cannot carry a word alone."""
    scored = (KeyWord(n.text, n.idf_rank, n.svm_rank, 2 / (n.idf_rank + n.svm_rank)) for n in nouns)
    return sorted(scored, key=lambda word: -word.score)
