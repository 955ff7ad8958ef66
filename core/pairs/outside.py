"""Trees and corrections that come from another file, fitted to the project's own text and checked."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, chain

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Tree
from core.language.trees import check_tree
from core.language.words import check_sentence, grapheme_ends
from core.pairs.correction import Correction
from core.spans import merged

_ANY_SPACE = re.compile(r"\s")


def check_correction(correction: Correction, body: str) -> None:
    start, end = correction.span
    if not 0 <= start < end <= len(body) or merged(correction.kept) != correction.kept:
        raise _bad_offsets()
    check_sentence(body[start:end])
    check_tree(correction.tree, end - start)
    offsets = {*correction.tree.ends, *chain(*correction.kept, *correction.keeps, *correction.drops)}
    if not grapheme_ends(body[start:end]).issuperset(offsets - {0}):
        raise _bad_offsets()


def fit_tree(source: str, bunsetsu: Sequence[str], heads: Sequence[int]) -> Tree:
    """Other parsers drop spaces, and their input is often changed in width."""
    ends = tuple(accumulate(map(len, bunsetsu)))
    if _ANY_SPACE.sub(" ", "".join(bunsetsu)) != _ANY_SPACE.sub(" ", source):
        # Of offsets that only spaces part, the last wins: a space joins the bunsetsu before it.
        offsets = {length: end for end, length in enumerate(accumulate(map(_plain_length, source)), 1)}
        ends = tuple(offsets.get(length, 0) for length in accumulate(map(_plain_length, bunsetsu)))
    tree = Tree(ends, tuple(heads))
    check_correction(Correction((0, len(source)), tree, ()), source)
    return tree


def _plain_length(text: str) -> int:
    return len("".join(unicodedata.normalize("NFKD", text).split()))


def _bad_offsets() -> SenteiError:
    return SenteiError(tr("The offsets do not fit the text."))
