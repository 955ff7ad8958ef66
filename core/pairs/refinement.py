"""What `refined` does beyond the paper: it distrusts weak matches, drops asides and obeys the grammar rules."""

from collections.abc import Iterable

from core.language.brackets import PARENTHESES
from core.language.grammar import repair
from core.language.sentence import Kept, Sentence
from core.pairs.blocks import is_content, is_verbal_noun
from core.pairs.headline import Headline
from core.pairs.shared_words import MatchKind, Occurrences, SharedWord

# In Sudachi's normalised spelling.
LIGHT_VERBS = frozenset(
    {"為る", "成る", "有る", "居る", "行う", "言う", "因る", "出来る", "来る", "行く", "無い"}
)
FORMAL_NOUNS = frozenset({"こと", "事", "物", "為", "所", "時", "内", "他", "訳", "筈", "侭", "方", "際"})
_WEAK = LIGHT_VERBS | FORMAL_NOUNS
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


def refine(source: Sentence, asides: Kept, kept: Kept) -> Kept:
    last = len(source.words) - 1
    full_stop = {last} if source.words[last].surface in _FULL_STOPS else set()
    return repair(source, kept - asides | full_stop)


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
