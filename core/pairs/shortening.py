"""Section 2.3: deletion inside a bunsetsu, by putting the headline's abbreviation for the source's block."""

from collections.abc import Iterable

from core.language.sentence import Sentence
from core.pairs.blocks import matching_forms
from core.pairs.headline import Headline
from core.pairs.shared_words import MatchKind, SharedWord


def deleted_inside_bunsetsu(headline: Headline, source: Sentence, shared: Iterable[SharedWord]) -> set[int]:
    """受賞記念講演会 loses 受賞記念 to 講演会. No deletion of words gives 東工大, so 東京工業大学 stays."""
    deleted: set[int] = set()
    needed: set[int] = set()
    for word in shared:
        spelling = _spelling(headline, source, word) if word.kind is MatchKind.ABBREVIATION else None
        if spelling and word.source[-1] in spelling:
            deleted.update(word.source)
        needed.update(spelling or word.source)
    return deleted - needed


def _spelling(headline: Headline, source: Sentence, word: SharedWord) -> list[int] | None:
    """The words of the source's block that spell the abbreviation, the latest that do."""
    rest = "".join(matching_forms(headline.words[word.headline.start : word.headline.stop]))
    forms = matching_forms(source.words[word.source.start : word.source.stop])
    found = []
    for place, form in zip(reversed(word.source), reversed(forms), strict=True):
        if rest and rest.endswith(form):
            rest = rest.removesuffix(form)
            found.append(place)
    return None if rest else found
