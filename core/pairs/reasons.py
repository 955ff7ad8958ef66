"""Why each word of a compression is there."""

from enum import Enum

from core.i18n import tr, translatable
from core.pairs.pair import Pair


class Reason(Enum):
    SHARED = translatable("Shared with the headline")
    BESIDE_SHARED = translatable("In the same bunsetsu as a shared word")
    ROOT = translatable("The root, where the compression ends")
    MERGED = translatable("Ends in を, に, が or は, so it is merged with its head")
    PATH = translatable("On the path from a shared word to the root")
    GRAMMAR = translatable("Needed by the grammar rules")

    @property
    def label(self) -> str:
        return tr(self.value)


def reasons_kept(pair: Pair) -> dict[int, Reason]:
    source = pair.source
    shared = {index for word in pair.shared for index in word.source}
    with_shared = {source.bunsetsu_of_word[index] for index in shared}
    on_path: set[int] = set()
    for index, bunsetsu in enumerate(source.bunsetsu):
        if index in with_shared or index in on_path:
            on_path.add(bunsetsu.head)

    def reason(word: int) -> Reason:
        bunsetsu = source.bunsetsu_of_word[word]
        if word not in pair.extracted:
            return Reason.GRAMMAR
        if word in shared:
            return Reason.SHARED
        if bunsetsu in with_shared:
            return Reason.BESIDE_SHARED
        if bunsetsu == pair.root:
            return Reason.ROOT
        return Reason.PATH if bunsetsu in on_path else Reason.MERGED

    return {word: reason(word) for word in sorted(pair.kept)}
