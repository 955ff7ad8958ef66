"""Where each part of the picture goes. Lengths are pixels at a zoom of 1."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QApplication

from core.language.sentence import ROOT, Tree
from core.pairs.correction_draft import Draft
from core.pairs.correction_trees import branch_of, bunsetsu_at
from gui.pairs.tools import Part, Target

TEXT_SIZE = 18
BOX_HEIGHT = 30
PADDING = 5
GAP = 6
MARGIN = 18
BADGE_RADIUS = 10
# From a box's edge to the middle of its badge, and from one level of arcs to the next.
BADGE_DROP = 6
LEVEL = 9
LINE_GAP = 11
LINK_GAP = 36
CAPTION_WIDTH = 62
FEWEST_HEADLINE_LEVELS = 2
FOLDED_WORDS = 3


class Cell(NamedTuple):
    """A word, or a folded branch."""

    target: Target
    text: str


class Box(NamedTuple):
    """A bunsetsu, or as much of it as fits in a line."""

    bunsetsu: int
    rect: QRectF


class Stretch(NamedTuple):
    """An arc's run along one line. No `start` if it comes from above, and no `end` if it goes on below."""

    dependent: int
    head: int
    start: QPointF | None
    end: QPointF | None
    y: float


@dataclass
class Strip:
    """A wrapped text with its tree."""

    width: float
    cells: dict[Cell, QRectF] = field(default_factory=dict)
    boxes: list[Box] = field(default_factory=list)
    # Where the arcs of each bunsetsu meet it.
    nodes: dict[int, QPointF] = field(default_factory=dict)
    stretches: list[Stretch] = field(default_factory=list)
    bottom: float = 0

    def ends_of(self, stretch: Stretch) -> tuple[float, float]:
        left = stretch.start.x() if stretch.start else MARGIN / 3
        return left, stretch.end.x() if stretch.end else self.width - MARGIN


@dataclass(frozen=True)
class Layout:
    headline: Strip
    source: Strip

    @property
    def rects(self) -> dict[Target, QRectF]:
        return {
            cell.target: rect for strip in (self.headline, self.source) for cell, rect in strip.cells.items()
        }

    def target_at(self, point: QPointF) -> Target | None:
        for number, centre in self.source.nodes.items():
            if (centre - point).manhattanLength() <= 1.5 * BADGE_RADIUS:
                return Target(Part.BUNSETSU, number)
        for target, rect in self.rects.items():
            if rect.contains(point):
                return target
        box = next((box for box in self.source.boxes if box.rect.contains(point)), None)
        return Target(Part.BUNSETSU, box.bunsetsu) if box else None

    def arc_at(self, point: QPointF) -> int | None:
        """Its dependent. Of arcs that run together, the last to join."""
        for stretch in reversed(self.source.stretches):
            left, right = self.source.ends_of(stretch)
            if abs(point.y() - stretch.y) <= LEVEL / 2 and left <= point.x() <= right:
                return stretch.dependent
        return None


def picture_font(size: int = TEXT_SIZE, *, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPixelSize(size)
    font.setBold(bold)
    # Hinted glyphs would change width with the zoom.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def lay_out(draft: Draft, headline_tree: Tree | None, width: float, *, folded: bool, bare: bool) -> Layout:
    """A `bare` picture has no headline."""
    headline = Strip(width)
    if not bare:
        tree = headline_tree or Tree((len(draft.headline.text),), (ROOT,))
        _fill(headline, _headline_cells(draft, tree), tree.heads, top=LEVEL, arcs_above=True)
    source = Strip(width)
    top = 2 * LINE_GAP if bare else headline.bottom + LINK_GAP
    _fill(source, _source_cells(draft, folded), draft.source.tree.heads, top, arcs_above=False)
    return Layout(headline, source)


def _headline_cells(draft: Draft, tree: Tree) -> dict[int, list[Cell]]:
    cells: dict[int, list[Cell]] = {}
    for number, word in enumerate(draft.headline.words):
        cell = Cell(Target(Part.HEADLINE_WORD, number), word.surface)
        cells.setdefault(bunsetsu_at(tree, word.start), []).append(cell)
    return cells


def _source_cells(draft: Draft, folded: bool) -> dict[int, list[Cell]]:
    source = draft.source
    kept = {source.bunsetsu_of_word[word] for word in draft.kept}
    cells = {}
    for number, (first, stop, _, _) in enumerate(source.bunsetsu):
        cells[number] = [Cell(Target(Part.WORD, n), source.words[n].surface) for n in range(first, stop)]
        if folded and len(branch := branch_of(source, number)) > 1 and kept.isdisjoint(branch):
            for hidden in branch[:-1]:
                cells.pop(hidden, None)
            ending = "".join(cell.text for cell in cells[number][-FOLDED_WORDS:])
            cells[number] = [Cell(Target(Part.FOLD, number), f"⋯{ending}")]
    return cells


def _fill(
    strip: Strip, cells: Mapping[int, list[Cell]], heads: Sequence[int], top: float, *, arcs_above: bool
) -> None:
    lines = list(_wrapped(cells, MARGIN + CAPTION_WIDTH * arcs_above, strip.width - MARGIN))
    # A bunsetsu that runs over two lines has its node on the second.
    line_of = {number: n for n, line in enumerate(lines) for number, _, _ in line}
    arcs = [(number, heads[number]) for number in cells if heads[number] in cells]
    for n, line in enumerate(lines):
        edges = _box_edges(line)
        middles = {
            number: (left + right) / 2 for number, (left, right) in edges.items() if line_of[number] == n
        }
        here = [(dependent, head) for dependent, head in arcs if dependent in middles or head in middles]
        levels = _levels(here)
        depth = LEVEL * max([FEWEST_HEADLINE_LEVELS * arcs_above, *levels.values()])
        if arcs_above:
            box_top = node_y = arc_y = top + depth
            strip.bottom = box_top + BOX_HEIGHT
        else:
            box_top, node_y = top, top + BOX_HEIGHT + BADGE_DROP
            arc_y = node_y + BADGE_RADIUS - 1
            strip.bottom = arc_y + depth
        strip.cells |= {cell: QRectF(x, box_top, _width(cell.text), BOX_HEIGHT) for _, cell, x in line}
        strip.boxes += [
            Box(b, QRectF(left, box_top, right - left, BOX_HEIGHT)) for b, (left, right) in edges.items()
        ]
        nodes = {number: QPointF(x, node_y) for number, x in middles.items()}
        strip.nodes |= nodes
        step = -LEVEL if arcs_above else LEVEL
        strip.stretches += [
            Stretch(d, h, nodes.get(d), nodes.get(h), arc_y + step * levels[h]) for d, h in here
        ]
        top = strip.bottom + LINE_GAP


# A cell's bunsetsu, the cell, and its left edge.
_Placed = tuple[int, Cell, float]


def _wrapped(cells: Mapping[int, list[Cell]], left: float, right: float) -> Iterator[list[_Placed]]:
    """Breaks between bunsetsu, and inside only one that is longer than half a line."""
    line: list[_Placed] = []
    x = left + PADDING
    for number, own in cells.items():
        whole = sum(_width(cell.text) for cell in own)
        for place, cell in enumerate(own):
            needed = whole if place == 0 and whole < (right - left) / 2 else _width(cell.text)
            if line and x + needed + PADDING > right:
                yield line
                line, x = [], left + PADDING
            line.append((number, cell, x))
            x += _width(cell.text)
        x += 2 * PADDING + GAP
    yield line


def _box_edges(line: list[_Placed]) -> dict[int, tuple[float, float]]:
    edges = {}
    for number, group in groupby(line, lambda placed: placed[0]):
        placed = list(group)
        edges[number] = (placed[0][2] - PADDING, placed[-1][2] + _width(placed[-1][1].text) + PADDING)
    return edges


def _levels(arcs: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Arcs to one head run together, one level beyond all that they enclose."""
    first_dependent = {head: dependent for dependent, head in reversed(arcs)}
    levels: dict[int, int] = {}
    for head, first in sorted(first_dependent.items()):
        levels[head] = 1 + max((level for inner, level in levels.items() if inner > first), default=0)
    return levels


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    return QFontMetricsF(picture_font()).horizontalAdvance(shown(text))


def shown(text: str) -> str:
    """On one line, even where a source was extended over a line break."""
    return text.translate(dict.fromkeys(map(ord, "\n\r\t\u2028\u2029"), " "))
