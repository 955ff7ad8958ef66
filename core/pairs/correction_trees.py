"""Edits of a bunsetsu tree. Each gives a valid tree, or is refused with its reason."""

from bisect import bisect_right

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import ROOT, Sentence, Tree
from core.spans import Span


def with_head(source: Sentence, dependent: int, head: int) -> Tree:
    ends, heads = source.tree
    name = source.text_of_bunsetsu
    if heads[dependent] == ROOT:
        raise SenteiError(tr("The last bunsetsu has no head."))
    if head <= dependent:
        raise SenteiError(tr("The head of “{bunsetsu}” must come after it.", bunsetsu=name(dependent)))
    if (other := _crossed(heads, dependent, head)) is not None:
        raise SenteiError(
            tr(
                "That arc would cross the one from “{dependent}” to “{head}”. Move that one first.",
                dependent=name(other),
                head=name(heads[other]),
            )
        )
    return Tree(ends, (*heads[:dependent], head, *heads[dependent + 1 :]))


def possible_heads(source: Sentence, dependent: int) -> list[int]:
    heads = source.tree.heads
    return [head for head in range(dependent + 1, len(heads)) if _crossed(heads, dependent, head) is None]


def split_before(source: Sentence, word: int) -> Tree:
    """The first part depends on the second, which keeps the dependents and the head."""
    index = source.bunsetsu_of_word[word]
    if source.bunsetsu[index].first == word:
        raise SenteiError(tr("A bunsetsu already starts at “{word}”.", word=source.words[word].surface))
    ends, old = source.tree
    heads = [head + (head >= index) for head in old]
    heads.insert(index, index + 1)
    return Tree((*ends[:index], source.words[word].start, *ends[index:]), tuple(heads))


def merged_with_next(source: Sentence, index: int) -> Tree:
    """The whole takes the second one's head."""
    ends, old = source.tree
    if old[index] == ROOT:
        raise SenteiError(tr("There is no bunsetsu after the last one."))
    heads = [head - (head > index) for head in old]
    del heads[index]
    return Tree(ends[:index] + ends[index + 1 :], tuple(heads))


def part_of(tree: Tree, span: Span) -> Tree:
    """The tree over these characters alone. An arc that left them goes to the new root."""
    start, end = span
    first, last = bunsetsu_at(tree, start), bunsetsu_at(tree, end - 1)
    return Tree(
        (*(each - start for each in tree.ends[first:last]), end - start),
        (*(min(head, last) - first for head in tree.heads[first:last]), ROOT),
    )


def joined(left: Tree, right: Tree) -> Tree:
    """The first tree's root depends on the second's."""
    count = len(left.ends)
    return Tree(
        left.ends + tuple(left.ends[-1] + end for end in right.ends),
        (*left.heads[:-1], count + len(right.ends) - 1, *(count + head for head in right.heads[:-1]), ROOT),
    )


def bunsetsu_at(tree: Tree, character: int) -> int:
    return bisect_right(tree.ends, character)


def branch_of(source: Sentence, index: int) -> range:
    """The bunsetsu and all that depends on it, which in a non-crossing tree stand together."""
    first = index
    while source.dependents[first]:
        first = source.dependents[first][0]
    return range(first, index + 1)


def _crossed(heads: tuple[int, ...], dependent: int, head: int) -> int | None:
    over = (other for other in range(dependent) if dependent < heads[other] < head)
    under = (other for other in range(dependent + 1, head) if heads[other] > head)
    return next(over, next(under, None))
