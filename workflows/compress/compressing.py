"""Compressing text with a system chosen by name, and saying what is wrong with the result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from core.compress.base import Compression, Limit, Request
from core.errors import SenteiError
from core.i18n import tr
from core.language.grammar import FaultKind, find_faults
from core.language.sentence import Sentence
from core.spans import Span, Spans, merged
from storage.project import Project
from workflows.language.analyser import parse_texts
from workflows.systems import SystemChoice, find_system

if TYPE_CHECKING:
    from core.compress.sentei.compressor import Sentei

# With no length given: half the sentence, but enough for a subject and a predicate.
DEFAULT_RATIO = 0.5
SHORTEST_DEFAULT = 20


@dataclass(frozen=True)
class Length:
    """How long a compression may be: so many characters, a share of its source, or the default."""

    characters: float | None = None
    ratio: float | None = None
    half_width: bool = False

    def __post_init__(self) -> None:
        if self.characters is not None and self.ratio is not None:
            raise SenteiError(tr("Give a length or a ratio, not both."))
        if self.characters is not None and not 1 <= self.characters < math.inf:
            raise SenteiError(tr("The length must be at least 1, not {value:g}.", value=self.characters))
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise SenteiError(tr("The ratio must be above 0 and at most 1, not {value:g}.", value=self.ratio))

    def or_own(self, written: str) -> "Length":
        """A length written beside a sentence comes first."""
        if not written:
            return self
        try:
            return Length(float(written), half_width=self.half_width)
        except ValueError:
            raise SenteiError(tr("The length {value} is not a number.", value=written[:20])) from None

    def limit_for(self, text: str) -> Limit:
        if self.characters is not None:
            return Limit(self.characters, self.half_width)
        whole = Fraction(Limit(0, self.half_width).measure(text))
        if self.ratio is None:
            return Limit(max(math.floor(whole * DEFAULT_RATIO), SHORTEST_DEFAULT), self.half_width)
        # In floating point, 0.29 × 100 falls short of 29.
        return Limit(math.floor(whole * Fraction(str(self.ratio))), self.half_width)


@dataclass(frozen=True)
class Pins:
    """The words that a user wants kept or dropped, by character."""

    keep: Spans = ()
    drop: Spans = ()

    @property
    def spans(self) -> Spans:
        return self.keep + self.drop

    def toggled(self, word: Span, kept: Spans) -> "Pins":
        """Frees a pinned word, and pins any other to the opposite of what it is now."""
        if word in self.spans:
            return Pins(*(tuple(span for span in spans if span != word) for spans in (self.keep, self.drop)))
        if any(start <= word[0] < end for start, end in kept):
            return Pins(self.keep, (*self.drop, word))
        return Pins((*self.keep, word), self.drop)


NO_PINS = Pins()


@dataclass(frozen=True)
class Task:
    """A `Request` whose sentence is not parsed yet."""

    source: str
    limit: Limit
    pins: Pins = NO_PINS

    def request(self, sentence: Sentence) -> Request:
        if not self.pins.spans:
            return Request(sentence, self.limit)
        keep = sentence.words_in(self.pins.keep)
        return Request(sentence, self.limit, keep, sentence.words_in(self.pins.drop) - keep)


@dataclass(frozen=True)
class Caution:
    """A fault kind's value, or `fragment`, `pins` or `over-limit`."""

    kind: str
    message: str
    spans: Spans = ()


@dataclass(frozen=True)
class Result:
    compression: Compression
    cautions: tuple[Caution, ...] = ()

    @property
    def warning(self) -> str:
        return " / ".join(dict.fromkeys(caution.message for caution in self.cautions))


def compress_texts(
    project: Project | None, system: str | None, texts: Sequence[str], limits: Sequence[Limit]
) -> list[Compression]:
    requests = parse_tasks(project, list(map(Task, texts, limits)))
    return compress_requests(find_system(project, system), requests)


def parse_tasks(project: Project | None, tasks: Sequence[Task]) -> list[Request]:
    texts = list(dict.fromkeys(task.source for task in tasks))
    sentences = dict(zip(texts, parse_texts(project, texts), strict=True))
    return [task.request(sentences[task.source]) for task in tasks]


def compress_requests(system: SystemChoice, requests: Sequence[Request]) -> list[Compression]:
    """A sentence that fits stays as it is, except that `sentei` still drops datelines and follows pins."""

    def needs_system(request: Request) -> bool:
        text = request.sentence.text
        return bool(text.strip()) and (system.takes_pins or not request.limit.admits(text))

    made = iter(system.load().compress(list(filter(needs_system, requests))))
    return [next(made) if needs_system(request) else _untouched(request) for request in requests]


def results_of(system: SystemChoice, requests: Sequence[Request]) -> list[Result]:
    results = []
    for request, compression in zip(requests, compress_requests(system, requests), strict=True):
        # Unpinned, a whole sentence from `sentei` has passed the rules already.
        passed = system.takes_pins and not (compression.fragment or request.keep or request.drop)
        results.append(Result(compression) if passed else checked(request, compression))
    return results


def best_results(system: SystemChoice, request: Request, count: int) -> list[Result]:
    return [checked(request, compression) for compression in load_sentei(system).best(request, count)]


def load_sentei(system: SystemChoice) -> "Sentei":
    check_takes_pins(system)
    return cast("Sentei", system.load())


def check_takes_pins(system: SystemChoice) -> None:
    if not system.takes_pins:
        raise SenteiError(tr("{name} takes no pins and gives no n best; sentei does.", name=system.name))


def checked(request: Request, compression: Compression) -> Result:
    """The compression with all that a user should know before publishing it."""
    sentence, cautions = request.sentence, []
    kept = sentence.words_in(compression.spans)
    is_fragment = compression.fragment or (not kept and bool(sentence.text.strip()))
    if not request.limit.admits(compression.text):
        cautions.append(Caution("over-limit", tr("Over the limit")))
    if is_fragment:
        message = tr("A fragment, not a sentence") if kept else tr("Nothing fits the limit")
        cautions.append(Caution("fragment", message))
    if not request.keep <= kept:
        cautions.append(Caution("pins", tr("The pinned words do not fit the limit")))
    if 0 < len(kept) < len(sentence.words):
        cautions += [
            Caution(fault.kind.value, fault.message, sentence.spans_of(fault.words))
            for fault in find_faults(sentence, kept)
            if not (is_fragment and fault.kind in (FaultKind.BROKEN_ENDING, FaultKind.DANGLING))
        ]
    return Result(Compression(sentence.text, compression.spans, is_fragment), tuple(cautions))


def word_spans(sentence: Sentence) -> Spans:
    return tuple((word.start, word.end) for word in sentence.words)


def disagreement(first: Spans, second: Spans) -> Spans:
    """The characters that only one of them keeps."""
    ours, theirs = ({at for start, end in spans for at in range(start, end)} for spans in (first, second))
    return merged((at, at + 1) for at in ours ^ theirs)


def _untouched(request: Request) -> Compression:
    text = request.sentence.text
    return Compression(text, ((0, len(text)),) if text and request.limit.admits(text) else ())
