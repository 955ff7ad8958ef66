"""Section 2, step by step: from a headline and its first sentence to a compression."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.language.grammar import FaultKind
from core.language.sentence import Kept, Sentence
from core.pairs.abbreviations import NO_ABBREVIATIONS, Abbreviations
from core.pairs.endings import literal_ending, predicate_ending
from core.pairs.filters import Filter, article_filters, compression_filter
from core.pairs.headline import Headline
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.nodes import Nodes, merge_nodes, required_arguments, words_in_asides
from core.pairs.refinement import refine, without_dates, without_weak_matches
from core.pairs.shared_words import SharedWord, find_shared_words, match_ratio
from core.pairs.shortening import deleted_inside_bunsetsu
from core.pairs.subtree import Subtree, SubtreeFinder
from core.pairs.support import Support

_ENDINGS = {Method.ROOTED: None, Method.MULTI_ROOT: literal_ending, Method.REFINED: predicate_ending}


@dataclass(frozen=True)
class Pair:
    headline: Headline
    source: Sentence
    method: Method
    shared: tuple[SharedWord, ...]
    nodes: Nodes
    # None where nothing is shared.
    subtree: Subtree | None
    # What the subtree gives, and what is kept once the grammar rules have had their say.
    extracted: Kept
    kept: Kept
    mended: frozenset[FaultKind]
    compression: str
    # The article's, by the paper's matching, so that a threshold picks the same articles for every method.
    match_ratio: float
    failed_filters: Filter

    @property
    def root(self) -> int:
        return self.subtree.root if self.subtree else len(self.source.bunsetsu) - 1

    @property
    def root_candidates(self) -> tuple[int, ...]:
        asides = words_in_asides(self.source)
        return SubtreeFinder(self.source, self.nodes, asides, _ENDINGS[self.method]).root_candidates()


def make_pair(
    headline: Headline,
    source: Sentence,
    method: Method = DEFAULT_METHOD,
    abbreviations: Abbreviations = NO_ABBREVIATIONS,
    *,
    shared: Sequence[SharedWord] | None = None,
    root: int | None = None,
) -> Pair:
    """`shared` and `root` put a person's choice in the place of that step."""
    return _Article(headline, source, abbreviations, shared).pair(method, root)


def make_pairs(
    headline: Headline, source: Sentence, abbreviations: Abbreviations = NO_ABBREVIATIONS
) -> dict[Method, Pair]:
    article = _Article(headline, source, abbreviations)
    return {method: article.pair(method) for method in _ENDINGS}


class _Article:
    """The steps that all methods have in common."""

    def __init__(
        self,
        headline: Headline,
        source: Sentence,
        abbreviations: Abbreviations,
        shared: Sequence[SharedWord] | None = None,
    ) -> None:
        self.headline, self.source = headline, source
        self.linked_by_hand = shared is not None
        if shared is None:
            self.candidates = find_shared_words(headline, source, abbreviations)
        else:
            self.candidates = [[word] for word in shared]
        self.asides = words_in_asides(source)
        self.arguments = required_arguments(source, self.asides)
        self.nodes = merge_nodes(source, self.arguments)
        self.ratio = match_ratio(headline, [occurrences[0] for occurrences in self.candidates])
        self.failed = article_filters(headline, source)

    def pair(self, method: Method, root: int | None = None) -> Pair:
        headline, source, asides, candidates = self.headline, self.source, self.asides, self.candidates
        nodes, arguments = self.nodes, self.arguments
        if method is Method.REFINED:
            if not self.linked_by_hand:
                candidates = without_weak_matches(headline, source, asides, candidates)
            if (arguments := without_dates(source, asides, self.arguments)) != self.arguments:
                nodes = merge_nodes(source, arguments)
        finder = SubtreeFinder(source, nodes, asides, _ENDINGS[method])
        shared = finder.choose_occurrences(candidates)
        subtree = finder.smallest_subtree(shared) if root is None else finder.subtree_under(root, shared)
        extracted = frozenset(subtree.words(source) if subtree else ())
        if method is not Method.ROOTED:
            extracted -= deleted_inside_bunsetsu(headline, source, shared)
        kept, mended = extracted, frozenset[FaultKind]()
        if method is Method.REFINED and subtree:
            support = Support(source, nodes, arguments, asides).added_to(subtree, shared)
            kept, mended = refine(source, asides, extracted.union(support))
        text = source.text_of(kept)
        failed = self.failed | compression_filter(source.text, text)
        return Pair(
            headline,
            source,
            method,
            shared,
            nodes,
            subtree,
            extracted,
            kept,
            mended,
            text,
            self.ratio,
            failed,
        )
