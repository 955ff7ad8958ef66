"""What a build keeps of an article."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.language.grammar import FaultKind
from core.language.sentence import Sentence, Tree
from core.pairs.abbreviations import Abbreviations
from core.pairs.doubt import doubt
from core.pairs.filters import Filter
from core.pairs.headline import Headline
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.pair import make_pairs
from core.pairs.shared_words import MatchKind
from core.spans import Span, Spans, text_of


@dataclass(frozen=True)
class PairRecord:
    article_id: int
    headline: str
    source: str
    # Where the source lies in the article's body.
    span: Span
    tree: Tree
    ratio: float
    failed: Mapping[Method, Filter]
    spans: Mapping[Method, Spans]
    # These three describe the default method's pair. Its warnings are the faults that it had to mend.
    match_kinds: frozenset[MatchKind]
    warnings: frozenset[FaultKind]
    doubt: float

    def compression(self, method: Method) -> str:
        return text_of(self.source, self.spans[method])


def record_pairs(
    article_id: int, headline: Headline, source: Sentence, span: Span, abbreviations: Abbreviations
) -> PairRecord:
    pairs = make_pairs(headline, source, abbreviations)
    default = pairs[DEFAULT_METHOD]
    return PairRecord(
        article_id,
        headline.text,
        source.text,
        span,
        source.tree,
        default.match_ratio,
        {method: pair.failed_filters for method, pair in pairs.items()},
        {method: source.spans_of(pair.kept) for method, pair in pairs.items()},
        frozenset(word.kind for word in default.shared),
        default.mended,
        doubt(pairs),
    )
