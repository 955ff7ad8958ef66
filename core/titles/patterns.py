"""Title patterns, by the five steps of the paper's 3.1.3."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.language.sentence import ROOT, Sentence
from core.titles.clusters import NounClusters
from core.titles.nouns import Tag, compound_noun, function_words, tag_bunsetsu, words_of
from core.titles.statistics import CorpusStatistics

_OPINION = re.compile(
    r"[?？!！]|なぜ|どう(?!ぶつ)|どこ[へにまで]|いかに|[こそあど]んな|べき|べし|ほしい|欲しい|だろう|ではないか"
    r"|(?:[いきぎしちびみりめけせえれ]たい|[おこそとろよも]う|[せめけえれ]よ|急げ|[るうくぐすつぶむ]な|[るたいの]か|ねば"
    r"|[ぁ-ん][ねよぞ]|を|こそ)(?:$|\s)"
)
_QUOTATION = re.compile(r"「[^」]*」|『[^』]*』")


class Slot(NamedTuple):
    """One row of the paper's Table 1."""

    tag: Tag
    head: int
    function_words: tuple[str, ...]
    thesaurus_ids: tuple[str, ...] = ()
    corpus_ids: tuple[str, ...] = ()
    is_key: bool = False

    @property
    def notation(self) -> str:
        """As in the paper's Table 2."""
        ids = ("::".join(self.thesaurus_ids), "::".join(self.corpus_ids), str(int(self.is_key)))
        fields = (self.tag, *(ids if self.tag is Tag.NOUN else ()), str(self.head))
        return "/".join((*fields, "".join(self.function_words)))


@dataclass(frozen=True)
class TitlePattern:
    slots: tuple[Slot, ...]

    @property
    def notation(self) -> str:
        return " ".join(slot.notation for slot in self.slots)

    @property
    def outline(self) -> str:
        """[重要語]を[動詞][名詞]"""
        names = ("重要語" if s.is_key else "名詞" if s.tag is Tag.NOUN else "動詞" for s in self.slots)
        return "".join(f"[{n}]{''.join(s.function_words)}" for n, s in zip(names, self.slots, strict=True))

    @property
    def key_slot(self) -> Slot:
        return next(slot for slot in self.slots if slot.is_key)


def is_factual(title: str) -> bool:
    """Step 1, as a proposal: no question, exclamation, demand or wish outside quotation marks."""
    return bool(title.strip()) and not _OPINION.search(_QUOTATION.sub("「」", title))


def tag_title(title: Sentence) -> list[Tag]:
    """Step 2."""
    return [tag_bunsetsu(words_of(title, index)) for index in range(len(title.bunsetsu))]


def delete_others(title: Sentence, tags: Sequence[Tag]) -> list[int]:
    """Step 3. The bunsetsu that are left when each "other" goes, with all that depends on it."""
    kept = {ROOT}
    for index in reversed(range(len(tags))):
        if tags[index] is not Tag.OTHER and title.bunsetsu[index].head in kept:
            kept.add(index)
    return sorted(kept - {ROOT})


def choose_key_bunsetsu(title: Sentence, nouns: Sequence[int], statistics: CorpusStatistics) -> int:
    """Step 4. The first of the noun bunsetsu whose noun has the highest IDF."""
    return max(nouns, key=lambda index: statistics.idf(compound_noun(words_of(title, index)).text))


def generalise(title: Sentence, kept: Sequence[int], key: int, clusters: NounClusters) -> TitlePattern | None:
    """Step 5. None if a noun is in no cluster."""
    slots = []
    for index in kept:
        words, head = words_of(title, index), title.bunsetsu[index].head
        slot = Slot(tag_bunsetsu(words), ROOT if head == ROOT else kept.index(head), function_words(words))
        if slot.tag is Tag.NOUN:
            noun = compound_noun(words)
            ids = clusters.ids_of(noun.text, noun.representative)
            if not any(ids):
                return None
            slot = slot._replace(thesaurus_ids=ids.thesaurus, corpus_ids=ids.corpus, is_key=index == key)
        slots.append(slot)
    return TitlePattern(tuple(slots))


def make_pattern(
    title: Sentence, statistics: CorpusStatistics, clusters: NounClusters
) -> TitlePattern | None:
    """Steps 2 to 5."""
    tags = tag_title(title)
    kept = delete_others(title, tags)
    nouns = [index for index in kept if tags[index] is Tag.NOUN]
    if not nouns:
        return None
    return generalise(title, kept, choose_key_bunsetsu(title, nouns, statistics), clusters)
