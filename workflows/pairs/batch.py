"""A worker's share of the build: one batch of articles, from text to rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.collector import collector_paused
from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Sentence
from core.language.splitting import first_sentence
from core.language.words import check_sentence, sentence_from_tree
from core.pairs.headline import Headline, analyse_headline
from core.pairs.record import record_pairs
from core.pairs.vocabulary import WordCounts, count_words
from core.spans import Span
from storage.pairs.building import BuiltBatch, WaitingArticle
from workflows.language.analyser import Analyser


class _Opening(NamedTuple):
    article_id: int
    headline: Headline
    span: Span
    text: str
    # Already analysed where the article has an imported tree.
    source: Sentence | None


@dataclass(frozen=True)
class BatchBuilder:
    analyser: Analyser
    build_id: int

    @collector_paused()
    def __call__(self, articles: Sequence[WaitingArticle]) -> tuple[BuiltBatch, WordCounts]:
        batch, openings = BuiltBatch(self.build_id), []
        for article in articles:
            try:
                openings.append(self._opening(article))
            except SenteiError as error:
                batch.add_failure(article.id, str(error))
        texts = [each.text for each in openings if each.source is None]
        parsed = iter(self.analyser.parser.parse(texts) if texts else ())
        counted = []
        for article_id, headline, span, _, imported in openings:
            source = imported or next(parsed)
            record = record_pairs(article_id, headline, source, span, self.analyser.lexicon.abbreviations)
            batch.add(record)
            counted.append((record, source.words))
        return batch, count_words(counted)

    def _opening(self, article: WaitingArticle) -> _Opening:
        user_dictionary = self.analyser.lexicon.user_dictionary
        start, end = article.imported.span if article.imported else first_sentence(article.body)
        text = article.body[start:end]
        if not text:
            raise SenteiError(tr("The body has no sentence."))
        check_sentence(text)
        source = (
            sentence_from_tree(text, article.imported.tree, user_dictionary) if article.imported else None
        )
        return _Opening(
            article.id, analyse_headline(article.headline, user_dictionary), (start, end), text, source
        )
