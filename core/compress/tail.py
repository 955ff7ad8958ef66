"""The baseline to beat: it scores well, since Japanese puts the point last, and it is unreadable."""

from collections.abc import Sequence

from core.compress.base import Compression, Compressor, Limit, Request
from core.language.brackets import parenthesis_spans
from core.language.words import grapheme_ends
from core.spans import Span, merged


class Tail(Compressor):
    def compress(self, requests: Sequence[Request]) -> list[Compression]:
        return [tail_of(request.sentence.text, request.limit) for request in requests]


def tail_of(source: str, limit: Limit) -> Compression:
    if limit.admits(source):
        return Compression(source, merged([(0, len(source))]))
    in_parentheses = {offset for span in parenthesis_spans(source) for offset in range(*span)}
    ends = sorted(grapheme_ends(source))
    kept: list[Span] = []
    room = limit.length
    for start, end in reversed(list(zip([0, *ends], ends, strict=False))):
        if start not in in_parentheses:
            room -= limit.measure(source[start:end])
            if room < 0:
                break
            kept.append((start, end))
    return Compression(source, merged(kept), fragment=not kept)
