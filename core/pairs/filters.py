"""Section 2.4: which articles have a headline that summarises their first sentence."""

from collections.abc import Sequence
from enum import IntFlag
from itertools import islice

from core.errors import SenteiError
from core.i18n import tr, translatable
from core.language.brackets import bracket_pairs
from core.language.sentence import Sentence, Word
from core.pairs.blocks import SYMBOLS
from core.pairs.headline import Headline

FEWEST_WORDS = 4
LENGTH_FACTOR = 1.5
# Table 1.
THRESHOLDS = tuple(tenths / 10 for tenths in range(1, 11))
DEFAULT_THRESHOLD = 0.5


class Filter(IntFlag):
    """Footnote 6. The values are stored."""

    QUESTION = 1
    TOO_FEW_WORDS = 2
    LONG_HEADLINE = 4
    LONG_COMPRESSION = 8

    @property
    def label(self) -> str:
        return "; ".join(tr(_LABELS[each]) for each in self)

    @property
    def names(self) -> list[str]:
        """As exports spell them."""
        return [str(each.name).lower().replace("_", "-") for each in self]


PASSED = Filter(0)
_LABELS = {
    Filter.QUESTION: translatable("Headline is a question"),
    Filter.TOO_FEW_WORDS: translatable("Fewer than four words"),
    Filter.LONG_HEADLINE: translatable("Source not 1.5× the headline"),
    Filter.LONG_COMPRESSION: translatable("Source not 1.5× the compression"),
}


def article_filters(headline: Headline, source: Sentence) -> Filter:
    """The filters that the article fails whatever the method."""
    failed = 0
    if is_question(headline):
        failed += Filter.QUESTION
    if not (has_enough_words(headline.words) and has_enough_words(source.words)):
        failed += Filter.TOO_FEW_WORDS
    if not is_much_longer(source.text, headline.text.strip()):
        failed += Filter.LONG_HEADLINE
    return Filter(failed)


def compression_filter(source: str, compression: str) -> Filter:
    """An empty compression is none, and fails too."""
    return PASSED if compression and is_much_longer(source, compression) else Filter.LONG_COMPRESSION


def is_question(headline: Headline) -> bool:
    """It ends in か, or has a question mark that is not inside a quoted title."""
    last = next((word for word in reversed(headline.words) if word.pos[0] not in SYMBOLS), None)
    if last and last.surface == "か" and last.pos[0] == "助詞":
        return True
    text = headline.text
    if "?" not in text and "？" not in text:
        return False
    quoted = {offset for start, end in bracket_pairs(text) for offset in range(start, end)}
    return any(character in "?？" and offset not in quoted for offset, character in enumerate(text))


def has_enough_words(words: Sequence[Word]) -> bool:
    proper = (word for word in words if word.pos[0] not in SYMBOLS)
    return next(islice(proper, FEWEST_WORDS - 1, None), None) is not None


def is_much_longer(source: str, other: str) -> bool:
    return len(source) > LENGTH_FACTOR * len(other)


def passes_threshold(ratio: float, threshold: float) -> bool:
    """The ratio must exceed the threshold, except that nothing can exceed 1."""
    return ratio > threshold or ratio == 1


def thresholds_passed(ratio: float) -> int:
    return sum(passes_threshold(ratio, threshold) for threshold in THRESHOLDS)


def check_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise SenteiError(tr("The threshold must be between 0 and 1, not {value}.", value=threshold))
