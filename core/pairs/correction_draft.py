"""A pair in the editor. Correcting one step gives a new draft, with the steps after it worked out again."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.errors import SenteiError
from core.i18n import tr
from core.language.grammar import Fault, find_faults
from core.language.sentence import Kept, Sentence, Tree
from core.language.splitting import sentence_spans
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.language.words import check_sentence, sentence_from_tree
from core.pairs import correction_trees as trees
from core.pairs.abbreviations import NO_ABBREVIATIONS, Abbreviations
from core.pairs.blocks import is_content
from core.pairs.correction import Correction, Link
from core.pairs.headline import Headline
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.nodes import words_in_asides
from core.pairs.pair import Pair, make_pair
from core.pairs.reasons import reasons_kept
from core.pairs.shared_words import MatchKind, SharedWord
from core.spans import Span, Spans, merged, text_of


@dataclass(frozen=True)
class Draft:
    headline: Headline
    body: str
    correction: Correction
    user_dictionary: UserDictionary = NO_USER_WORDS
    abbreviations: Abbreviations = NO_ABBREVIATIONS

    @cached_property
    def source(self) -> Sentence:
        start, end = self.correction.span
        return sentence_from_tree(self.body[start:end], self.correction.tree, self.user_dictionary)

    @cached_property
    def pair(self) -> Pair:
        """What the default method makes of the person's tree, links and root."""
        if self.correction.root is not None:
            # A later edit of the tree may leave the chosen root unable to end a sentence.
            with suppress(SenteiError):
                return self._ending_at(trees.bunsetsu_at(self.correction.tree, self.correction.root))
        return self.by_method()

    @cached_property
    def kept(self) -> Kept:
        return self.source.words_in(self.correction.kept)

    @property
    def compression(self) -> str:
        return text_of(self.source.text, self.correction.kept)

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.source, self.kept) if self.kept else []

    @cached_property
    def by_hand(self) -> Kept:
        return self.source.words_in(self.correction.keeps + self.correction.drops)

    def by_method(self, method: Method = DEFAULT_METHOD, root: int | None = None) -> Pair:
        shared = None
        if (links := self.correction.links) is not None:
            shared = [SharedWord.between(self.headline, self.source, a, b, kind) for kind, a, b in links]
        return make_pair(self.headline, self.source, method, self.abbreviations, shared=shared, root=root)

    def reason(self, word: int) -> str:
        """Why the word is kept, or is not."""
        if word in self.by_hand:
            return tr("Kept by hand") if word in self.kept else tr("Dropped by hand")
        if (word in self.kept) != (word in self.pair.kept):
            return tr("As it was when the pair was made or reviewed")
        if word in self.kept:
            return reasons_kept(self.pair)[word].label
        if word in self.pair.extracted:
            return tr("Dropped by the grammar rules")
        return tr("Dropped: no shared word needs it")

    def with_kept(self, kept: Kept) -> "Draft":
        """Whatever this changes stays so through every later edit of another step."""
        gained, lost = self.source.spans_of(kept - self.kept), self.source.spans_of(self.kept - kept)
        old = self.correction
        return self._with(
            kept=_changed(old.kept, gained, lost),
            keeps=_changed(old.keeps, gained, lost),
            drops=_changed(old.drops, lost, gained),
        )

    def toggle_word(self, word: int) -> "Draft":
        return self.with_kept(self.kept ^ {word})

    def toggle_words_up_to(self, word: int) -> "Draft":
        """From the start of its bunsetsu, as a compound is shortened from the front."""
        words = frozenset(range(self.source.bunsetsu[self.source.bunsetsu_of_word[word]].first, word + 1))
        return self.with_kept(self.kept - words if word in self.kept else self.kept | words)

    def toggle_bunsetsu(self, index: int) -> "Draft":
        return self._toggle(range(index, index + 1))

    def toggle_branch(self, index: int) -> "Draft":
        return self._toggle(trees.branch_of(self.source, index))

    def set_head(self, dependent: int, head: int) -> "Draft":
        return self._with_tree(trees.with_head(self.source, dependent, head))

    def split_before(self, word: int) -> "Draft":
        return self._with_tree(trees.split_before(self.source, word))

    def merge_with_next(self, index: int) -> "Draft":
        return self._with_tree(trees.merged_with_next(self.source, index))

    def link(self, headline_words: range, source_words: range) -> "Draft":
        """In the place of any link that these words of the headline had."""
        others = [each for each in self.pair.shared if set(each.headline).isdisjoint(headline_words)]
        return self._with_shared([*others, SharedWord(MatchKind.MANUAL, headline_words, source_words)])

    def unlink(self, headline_word: int) -> "Draft":
        others = [each for each in self.pair.shared if headline_word not in each.headline]
        if len(others) == len(self.pair.shared):
            surface = self.headline.words[headline_word].surface
            raise SenteiError(tr("“{word}” is not linked to the source.", word=surface))
        return self._with_shared(others)

    def set_root(self, index: int) -> "Draft":
        if index not in self.root_candidates:
            name = self.source.text_of_bunsetsu(index)
            raise SenteiError(tr("No sentence can end at “{bunsetsu}”.", bunsetsu=name))
        return self._with(root=self.source.span_of_bunsetsu(index)[0])._recomputed()

    @cached_property
    def root_candidates(self) -> tuple[int, ...]:
        return self.pair.root_candidates

    def end_after(self, word: int) -> "Draft":
        return self._cut_to((0, self.source.words[word].end))

    def start_at(self, word: int) -> "Draft":
        return self._cut_to((self.source.words[word].start, len(self.source.text)))

    def span_with_neighbour(self, *, following: bool) -> Span:
        """The source together with the body's sentence after it, or before it."""
        start, end = self.correction.span
        if following:
            wider = next(((start, stop) for _, stop in sentence_spans(self.body) if stop > end), None)
        else:
            wider = next(((at, end) for at, _ in reversed(sentence_spans(self.body)) if at < start), None)
        if wider is None:
            raise SenteiError(tr("The article has no more text on that side."))
        check_sentence(self.body[wider[0] : wider[1]])
        return wider

    def widened(self, span: Span, parsed: Tree) -> "Draft":
        """`parsed` is the parser's tree of the wider source. A person's own tree is kept within it."""
        start, end = (offset - span[0] for offset in self.correction.span)
        if self.correction.own_tree:
            tree, length = self.correction.tree, span[1] - span[0]
            tree = trees.joined(trees.part_of(parsed, (0, start)), tree) if start else tree
            parsed = trees.joined(tree, trees.part_of(parsed, (end, length))) if end < length else tree
        return self._moved_to(span, parsed)

    def content_words(self, index: int) -> range:
        """The part of a bunsetsu that a headline's word can stand for."""
        first, stop, _, _ = self.source.bunsetsu[index]
        asides = words_in_asides(self.source)
        found = [n for n in range(first, stop) if n not in asides and is_content(self.source.words[n])]
        return range(found[0], found[-1] + 1) if found else range(first, stop)

    def _ending_at(self, root: int) -> Pair:
        """The subtree alone would lose the subject, which tends to hang on the sentence's last predicate."""
        pair, free = self.by_method(root=root), self.by_method()
        first, stop, _, _ = self.source.bunsetsu[root]
        before = frozenset(word for word in free.kept | pair.kept if word < first)
        ending = pair.kept & pair.extracted.intersection(range(first, stop))
        kept = before | ending | self._full_stop
        extracted = pair.extracted | (free.extracted & before)
        return replace(pair, extracted=extracted, kept=kept, compression=self.source.text_of(kept))

    @property
    def _full_stop(self) -> Kept:
        last = len(self.source.words) - 1
        return frozenset([last] if self.source.words[last].pos[1] == "句点" else [])

    def _toggle(self, bunsetsu: range) -> "Draft":
        """Parentheses are not brought back with it, and the full stop stays for whatever ends the rest."""
        source = self.source
        words = set(range(source.bunsetsu[bunsetsu[0]].first, source.bunsetsu[bunsetsu[-1]].stop))
        full_stop = self._full_stop & words
        words = words - full_stop or words
        if words & self.kept:
            rest = self.kept - words
            return self.with_kept(rest if rest - full_stop else frozenset())
        return self.with_kept(self.kept | (words - words_in_asides(source) or words) | full_stop)

    def _with_tree(self, tree: Tree) -> "Draft":
        return self._with(tree=tree, own_tree=True)._recomputed()

    def _with_shared(self, shared: Iterable[SharedWord]) -> "Draft":
        links = [Link(each.kind, *each.spans(self.headline, self.source)) for each in shared]
        return self._with(links=tuple(sorted(links, key=lambda link: link.headline)))._recomputed()

    def _cut_to(self, part: Span) -> "Draft":
        if part == (0, len(self.source.text)):
            raise SenteiError(tr("The source already starts and ends there."))
        start = self.correction.span[0]
        return self._moved_to((start + part[0], start + part[1]), trees.part_of(self.correction.tree, part))

    def _moved_to(self, span: Span, tree: Tree) -> "Draft":
        old = self.correction
        shift, length = old.span[0] - span[0], span[1] - span[0]

        def moved(*spans: Span) -> Spans:
            return merged((max(start + shift, 0), min(end + shift, length)) for start, end in spans)

        links = old.links and tuple(
            link._replace(source=inside) for link in old.links for inside in moved(link.source)
        )
        root = old.root + shift if old.root is not None and 0 <= old.root + shift < length else None
        keeps, drops = moved(*old.keeps), moved(*old.drops)
        return self._with(
            span=span, tree=tree, links=links, root=root, keeps=keeps, drops=drops
        )._recomputed()

    def _recomputed(self) -> "Draft":
        automatic = self.source.spans_of(self.pair.kept)
        return self._with(kept=_changed(automatic, self.correction.keeps, self.correction.drops))

    def _with(self, **changes: Any) -> "Draft":
        return replace(self, correction=replace(self.correction, **changes))


def _changed(spans: Spans, added: Spans, removed: Spans) -> Spans:
    characters = _characters(spans + added) - _characters(removed)
    return merged((offset, offset + 1) for offset in characters)


def _characters(spans: Spans) -> set[int]:
    return {offset for start, end in spans for offset in range(start, end)}
