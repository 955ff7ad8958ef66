"""Beyond the paper, `refined` distrusts weak matches, drops asides and obeys the grammar rules."""

from collections.abc import Iterable

from core.language.brackets import PARENTHESES
from core.language.grammar import FaultKind, mend, repair
from core.language.grammar.phrases import is_time_word
from core.language.sentence import Kept, Sentence
from core.pairs.blocks import is_content, is_verbal_noun
from core.pairs.headline import Headline
from core.pairs.nodes import MERGING_PARTICLES
from core.pairs.shared_words import MatchKind, Occurrences, SharedWord

# In Sudachi's normalised spelling.
LIGHT_VERBS = frozenset(
    {"為る", "成る", "有る", "居る", "行う", "言う", "因る", "出来る", "来る", "行く", "無い"}
)
FORMAL_NOUNS = frozenset({"こと", "事", "物", "為", "所", "時", "内", "他", "訳", "筈", "侭", "方", "際"})
_WEAK = LIGHT_VERBS | FORMAL_NOUNS
_BINDING_PARTICLES = MERGING_PARTICLES | {"と"}
_FULL_STOPS = ("。", "｡", "．")


def without_weak_matches(
    headline: Headline, source: Sentence, asides: Kept, candidates: Iterable[Occurrences]
) -> list[Occurrences]:
    found = []
    for occurrences in candidates:
        sound = [word for word in occurrences if _is_sound(headline, source, word)]
        # A match inside a parenthesis, such as (NHK), still marks the name before it.
        usable = [word for word in sound if word.source.start not in asides] or [
            word for word in sound if _glosses_a_name(source, asides, word.source.start)
        ]
        if usable:
            found.append(usable)
    return found


def without_dates(source: Sentence, asides: Kept, arguments: dict[int, int]) -> dict[int, int]:
    """3月14日に is seldom a required argument. Where it is, the grammar rules bring it back."""
    found = {}
    for index, particle in arguments.items():
        noun = particle - 1
        while noun in asides or (noun > 0 and source.words[noun].surface == "まで"):
            noun -= 1
        if source.words[particle].surface != "に" or noun < 0 or not is_time_word(source.words, noun):
            found[index] = particle
    return found


def refine(source: Sentence, asides: Kept, kept: Kept) -> tuple[Kept, frozenset[FaultKind]]:
    """The words to keep, and the kinds of fault that had to be mended."""
    last = len(source.words) - 1
    full_stop = {last} if source.words[last].surface in _FULL_STOPS else set()
    mended, faults = mend(source, kept - asides | full_stop)
    if missing := _rest_of_added_bunsetsu(source, kept, mended) - asides:
        mended = repair(source, mended | missing)
    return mended - _needless_commas(source, mended), faults


def _rest_of_added_bunsetsu(source: Sentence, before: Kept, after: Kept) -> set[int]:
    """The rules settle for 裁判所で, but no headline has said that 東京地方 can go."""
    missing: set[int] = set()
    for word in after - before:
        first, stop, _, _ = source.bunsetsu[source.bunsetsu_of_word[word]]
        if is_content(source.words[word]) and before.isdisjoint(range(first, stop)):
            missing.update(range(first, word))
    return missing - after


def _needless_commas(source: Sentence, kept: Kept) -> set[int]:
    """The comma of 調査が、始まった, once all that it held apart is gone."""
    words, bunsetsu_of_word = source.words, source.bunsetsu_of_word
    order = sorted(kept)
    return {
        comma
        for particle, comma, following in zip(order, order[1:], order[2:], strict=False)
        if following > comma + 1
        and words[comma].pos[1] == "読点"
        and words[particle].surface in _BINDING_PARTICLES
        and words[particle].pos[1] != "接続助詞"
        and source.bunsetsu[bunsetsu_of_word[comma]].head == bunsetsu_of_word[following]
    }


def _is_sound(headline: Headline, source: Sentence, word: SharedWord) -> bool:
    if len(word.source) == 1 and source.words[word.source.start].normal in _WEAK:
        return False
    if word.kind is MatchKind.LEMMA:
        return True
    short = headline.words[word.headline.start : word.headline.stop]
    full = source.words[word.source.start : word.source.stop]
    if word.kind is MatchKind.NOMINALISATION:
        return is_verbal_noun(short[0]) or short[0].surface[0] == full[0].surface[0]
    # 3人 is not short for 13人.
    numbers = {each.normal for each in short if each.pos[1] == "数詞"}
    return numbers.issubset(each.normal for each in full) and any(map(is_content, full))


def _glosses_a_name(source: Sentence, asides: Kept, place: int) -> bool:
    while place - 1 in asides:
        place -= 1
    return place > 0 and source.words[place].surface in PARENTHESES
