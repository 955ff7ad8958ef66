"""Learns both methods from corpus statistics and a section's titled articles."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from core.compress.base import Compressor
from core.i18n import tr
from core.language.words import split_words
from core.progress import SILENT, Progress
from core.titles.clusters import NounClusters, cluster_corpus
from core.titles.document import Document, read_documents
from core.titles.grounded.evidence import gather_evidence
from core.titles.grounded.frames import HeadlinePatterns, headline_parts
from core.titles.grounded.ranker import UNTRAINED, Features, features_of, learn_ranker, word_overlap
from core.titles.grounded.salience import OPENING_SENTENCES, Salience
from core.titles.grounded.summariser import propose
from core.titles.key_words import svm_features
from core.titles.linear import LabelledRows
from core.titles.model import TitleModel, load_thesaurus
from core.titles.patterns import make_pattern
from core.titles.statistics import CorpusStatistics, Tally
from core.titles.summary import DEFAULT_LENGTH

if TYPE_CHECKING:
    from core.language.parser import Parser

ARTICLES_PER_BATCH = 50
# One article in this many teaches the ranker instead of the word models, whose mistakes it must see.
RANKER_SHARE = 4


@dataclass(frozen=True)
class TitledArticle:
    title: str
    body: str
    is_factual: bool


def learn_title_model(
    tally: Tally,
    articles: Sequence[TitledArticle],
    parser: "Parser",
    compressor: Compressor,
    progress: Progress = SILENT,
) -> TitleModel:
    statistics = tally.statistics()
    for_words = [article for number, article in enumerate(articles, 1) if number % RANKER_SHARE]
    progress.start(tr("Learning key words"), len(for_words))
    svm, salience = _learn_word_models(_read(for_words, parser, progress), statistics)

    progress.start(tr("Making title patterns"))
    clusters = NounClusters(load_thesaurus(), cluster_corpus(tally.sample))
    titles = [article.title.strip() for article in articles if article.is_factual]
    made = (make_pattern(title, statistics, clusters) for title in parser.parse(titles))
    patterns = dict(Counter(pattern for pattern in made if pattern).most_common())
    frames = HeadlinePatterns.of(parser.parse([part for title in titles for part in headline_parts(title)]))
    model = TitleModel(statistics, clusters, svm, patterns, frames, salience, UNTRAINED)

    for_ranker = articles[RANKER_SHARE - 1 :: RANKER_SHARE]
    progress.start(tr("Learning the ranking"), len(for_ranker))
    return replace(
        model, ranker=learn_ranker(_rivals(_read(for_ranker, parser, progress), model, compressor))
    )


def _read(
    articles: Sequence[TitledArticle], parser: "Parser", progress: Progress
) -> Iterator[tuple[str, Document]]:
    for start in range(0, len(articles), ARTICLES_PER_BATCH):
        batch = articles[start : start + ARTICLES_PER_BATCH]
        documents = read_documents([article.body for article in batch], parser, OPENING_SENTENCES)
        yield from (
            (a.title, document) for a, document in zip(batch, documents, strict=True) if document.words
        )
        progress.advance(len(batch))


def _learn_word_models(
    articles: Iterator[tuple[str, Document]], statistics: CorpusStatistics
) -> tuple[dict[str, float], dict[str, float]]:
    """The paper's SVM (3.1.2) and `grounded`'s salience. A title's words are the positive examples."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    nouns, words = LabelledRows(), LabelledRows()
    for title, document in articles:
        in_title = {word.normal for word in split_words(title)}
        for noun, features in svm_features(document):
            nouns.add(features, noun in in_title)
        salience = Salience(document, statistics)
        for number, outline in enumerate(salience.outlines):
            for index, features in salience.features(number):
                words.add(features, outline.words[index].normal in in_title)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return nouns.fit(LinearSVC(C=0.02, tol=0.01)), words.fit(LogisticRegression(C=0.15, max_iter=100))


def _rivals(
    articles: Iterator[tuple[str, Document]], model: TitleModel, compressor: Compressor
) -> Iterator[list[tuple[Features, float]]]:
    for title, document in articles:
        headline = [word.surface for word in split_words(title) if not word.surface.isspace()]
        evidence = gather_evidence(document, model)
        (proposals,) = propose([evidence], DEFAULT_LENGTH, compressor)
        yield [(features_of(each, evidence), word_overlap(each.surfaces, headline)) for each in proposals]
