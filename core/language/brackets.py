"""Matched brackets and quotes, and the asides that they enclose."""

import re

from core.spans import Span

# Half- and full-width forms of a bracket close each other, since real text mixes them.
_KINDS = (
    ("(（", ")）"),
    ("[［", "]］"),
    ("{｛", "}｝"),
    ("「｢", "」｣"),
    ("『", "』"),
    ("【", "】"),
    ("〔", "〕"),
    ("〈", "〉"),
    ("《", "》"),
    ("〖", "〗"),
    ("“", "”"),
    ("〝", "〟〞"),
)
_KIND = {bracket: kind for kind, forms in enumerate(_KINDS) for bracket in "".join(forms)}
OPENING = frozenset("".join(opening for opening, _ in _KINDS))
CLOSING = frozenset("".join(closing for _, closing in _KINDS))
PARENTHESES = "(（"
# Parentheses, footnote marks such as [1], and labels such as 【東京=共同】.
ASIDE_OPENING = frozenset(PARENTHESES + "[［【〔")
_BRACKET = re.compile(f"[{re.escape(''.join(_KIND))}]")


def bracket_pairs(text: str) -> list[Span]:
    """Every matched pair, brackets included, by start. Pairs nest; a lone bracket is left out."""
    pairs: list[Span] = []
    opened: list[tuple[int, int]] = []
    waiting = [0] * len(_KINDS)
    for match in _BRACKET.finditer(text):
        kind = _KIND[match.group()]
        if match.group() in OPENING:
            opened.append((kind, match.start()))
            waiting[kind] += 1
        elif waiting[kind]:
            while True:
                opened_kind, start = opened.pop()
                waiting[opened_kind] -= 1
                if opened_kind == kind:
                    break
            pairs.append((start, match.end()))
    return sorted(pairs)


def outermost(pairs: list[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in pairs:
        if not found or start >= found[-1][1]:
            found.append((start, end))
    return found


def parenthesis_spans(text: str) -> list[Span]:
    """The outermost round parentheses, brackets included."""
    return outermost([pair for pair in bracket_pairs(text) if text[pair[0]] in PARENTHESES])


def aside_spans(text: str) -> list[Span]:
    """The outermost parentheses, footnote marks and datelines: what the parser sets aside."""
    return outermost([pair for pair in bracket_pairs(text) if text[pair[0]] in ASIDE_OPENING])
