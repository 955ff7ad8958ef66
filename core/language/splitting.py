"""Where sentences end: at 。！？ or a line break, outside brackets and quotes."""

import re
from collections.abc import Iterator

from core.language.brackets import bracket_pairs, outermost
from core.spans import Span

# A longer "quotation" is an unclosed bracket that met some later sentence's stray closing one.
MAX_QUOTATION_LENGTH = 600
# Enough to settle the end of any sentence that can be analysed, without reading a whole long body.
_OPENING_LENGTH = 2000

_END = re.compile(r"[。｡！？!?]+|[\n\r\u2028\u2029]")
_NOT_SPACE = re.compile(r"[^\s\ufeff\u200b]")
_BLANK_LINE = re.compile(r"\n\s*\n")
# No sentence opens with a particle or a comma, so the mark before one is part of a name: モーニング娘。が
_CONTINUATION = re.compile(
    r"[、，,・」』)）]|[をがのはにとへもやで](?![ぁ-ん])(?<!では)|(?:から|など|より|って|[にとでへ]の|[にとへ][はも])(?![ぁ-ん])"
    r"|を|(?:とい[うっ]|として|によ[るっりれ]|につい|にとっ)(?!のも|ことは|わけ|ことで|ことに)"
)
_LATIN_AROUND = re.compile(r"(?<=[A-Za-z0-9/])[!?]+(?=[A-Za-z0-9ァ-ヶ(（])")


def first_sentence(body: str) -> Span:
    """An empty span where the body holds only space."""
    opening = body[:_OPENING_LENGTH]
    span = next(_sentences(opening), None)
    if len(opening) < len(body) and (span is None or span[1] > _OPENING_LENGTH - MAX_QUOTATION_LENGTH):
        span = next(_sentences(body), None)
    return span or (0, 0)


def sentence_spans(text: str) -> list[Span]:
    """Each sentence without the space around it."""
    return list(_sentences(text))


def _sentences(text: str) -> Iterator[Span]:
    previous_end = 0
    for end in _sentence_ends(text):
        if first := _NOT_SPACE.search(text, previous_end, end):
            yield first.start(), first.start() + len(text[first.start() : end].rstrip())
        previous_end = end


def _sentence_ends(text: str) -> Iterator[int]:
    quotations = iter(outermost([pair for pair in bracket_pairs(text) if _is_quotation(text, *pair)]))
    nowhere = (len(text), len(text) + 1)
    opens, closes = next(quotations, nowhere)
    for mark in _END.finditer(text):
        while closes <= mark.start():
            opens, closes = next(quotations, nowhere)
        if mark.start() < opens and not _is_inside_a_name(text, mark):
            yield mark.end()
    yield len(text)


def _is_quotation(text: str, start: int, end: int) -> bool:
    return end - start <= MAX_QUOTATION_LENGTH and not _BLANK_LINE.search(text, start, end)


def _is_inside_a_name(text: str, mark: re.Match[str]) -> bool:
    if mark.group().isspace():
        return False
    if _LATIN_AROUND.match(text, mark.start()):
        return True
    # After a predicate, 。 ends the sentence whatever follows.
    after_predicate = mark.group() == "。" and mark.start() > 0 and "ぁ" <= text[mark.start() - 1] <= "ん"
    return not after_predicate and bool(_CONTINUATION.match(text, mark.end()))
