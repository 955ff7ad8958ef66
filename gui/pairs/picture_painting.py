"""The paper's three figures in one: both trees with their shared words, merged nodes, the kept subtree."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from core.i18n import tr
from core.language.sentence import Tree
from core.pairs.correction_draft import Draft
from core.pairs.shared_words import SharedWord
from gui.pairs import picture_marks as marks
from gui.pairs.picture_layout import (
    BADGE_RADIUS,
    LEVEL,
    MARGIN,
    Layout,
    Stretch,
    Strip,
    lay_out,
    picture_font,
    shown,
)
from gui.pairs.picture_marks import draw_text, pen
from gui.pairs.tools import Part, Target, letter_of
from gui.theme import Colours, faded

CORNER = 6
# Arcs leave a node this far right of its middle, and arrive as far left.
ARC_OFFSET = 3.5


@dataclass(frozen=True)
class Scene:
    draft: Draft
    headline_tree: Tree | None = None
    folded: bool = False
    # Without the headline and all that follows from it, which would steer someone who writes a reference.
    bare: bool = False
    # What the tool in hand can pick, with the letters, and what it has picked.
    offered: Mapping[Target, str] = field(default_factory=dict)
    picked: Target | None = None
    # Under the mouse or the cursor.
    pointed: Target | None = None

    def layout(self, width: float) -> Layout:
        return lay_out(self.draft, self.headline_tree, width, folded=self.folded, bare=self.bare)


class Painting:
    def __init__(self, painter: QPainter, scene: Scene, layout: Layout, theme: Colours) -> None:
        self.painter, self.scene, self.layout, self.theme = painter, scene, layout, theme
        self.draft, self.rects = scene.draft, layout.rects
        source = scene.draft.source
        self.kept = {source.bunsetsu_of_word[n] for n in self.draft.kept if source.words[n].pos[1] != "句点"}
        self.links = [] if scene.bare else self._joined_links()

    def draw(self) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for link in self.links:
            self._link_line(link)
        self._arcs()
        self._boxes()
        self._highlights()
        self._words()
        for link in self.links:
            self._link_ends(link)
        self._badges()
        self._captions()

    def _joined_links(self) -> list[SharedWord]:
        """Neighbours on both sides are drawn as one, or a compound would have a line for each part."""
        joined: list[SharedWord] = []
        bunsetsu_of = self.draft.source.bunsetsu_of_word
        for link in sorted(self.draft.pair.shared, key=lambda each: each.headline.start):
            last = joined[-1] if joined else None
            if (
                last
                and (last.kind, last.headline.stop, last.source.stop)
                == (link.kind, link.headline.start, link.source.start)
                and bunsetsu_of[last.source.start] == bunsetsu_of[link.source.start]
            ):
                headline = range(last.headline.start, link.headline.stop)
                joined[-1] = SharedWord(link.kind, headline, range(last.source.start, link.source.stop))
            else:
                joined.append(link)
        return [link for link in joined if Target(Part.WORD, link.source.start) in self.rects]

    def _extents(self, link: SharedWord) -> tuple[QRectF, QRectF]:
        """Of the words on the line where each side starts."""
        extents = []
        for part, words in ((Part.HEADLINE_WORD, link.headline), (Part.WORD, link.source)):
            extent = self.rects[Target(part, words.start)]
            for word in words:
                if (rect := self.rects.get(Target(part, word))) and rect.top() == extent.top():
                    extent = extent.united(rect)
            extents.append(extent)
        return extents[0], extents[1]

    def _link_line(self, link: SharedWord) -> None:
        above, below = self._extents(link)
        start, end = QPointF(above.center().x(), above.bottom()), QPointF(below.center().x(), below.top())
        bend = QPointF(0, min((end.y() - start.y()) * 0.6, 40))
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        part, number = self.scene.picked or self.scene.pointed or (None, -1)
        is_pointed = number in {Part.HEADLINE_WORD: link.headline, Part.WORD: link.source, None: ()}.get(
            part, ()
        )
        # A line to a later row passes other words, and must not shout them down.
        is_near = below.top() == self.layout.source.boxes[0].rect.top()
        self.painter.strokePath(
            path, marks.link_pen(link.kind, self.theme, 1 if is_pointed else 0.6 if is_near else 0.3)
        )

    def _link_ends(self, link: SharedWord) -> None:
        above, below = self._extents(link)
        for extent, y in ((above, above.bottom()), (below, below.top())):
            self.painter.setPen(pen(marks.kind_colour(link.kind, self.theme), 2.2))
            self.painter.drawLine(QPointF(extent.left() + 2, y), QPointF(extent.right() - 2, y))
            marks.draw_sign(self.painter, QPointF(extent.center().x(), y), link.kind, self.theme)

    def _arcs(self) -> None:
        theme, source = self.theme, self.layout.source
        quiet = (
            QColor(theme.border).darker(115)
            if QColor(theme.surface).lightness() > 128
            else QColor(theme.border).lighter(140)
        )
        for stretch in self.layout.headline.stretches:
            self._arc(self.layout.headline, stretch, pen(quiet, 1.2), reach=-1)
        top = self.draft.pair.nodes.top
        for stretch in sorted(source.stretches, key=self._is_kept):
            is_merged = not self.scene.bare and top[stretch.dependent] != stretch.dependent
            colour = theme.accent if self._is_kept(stretch) else quiet
            self._arc(source, stretch, pen(colour, marks.MERGED_WIDTH if is_merged else 1.2), BADGE_RADIUS)
        self.painter.setFont(picture_font(12, bold=True))
        for head, y in {(each.head, each.y) for each in source.stretches if not each.end}:
            # Staggered, since the levels are closer together than letters are tall.
            x = source.width - MARGIN + 1 + LEVEL * (y // LEVEL % 2)
            draw_text(self.painter, QRectF(x, y - 7, LEVEL, 12), letter_of(head), theme.muted)

    def _is_kept(self, stretch: Stretch) -> bool:
        return stretch.dependent in self.kept and stretch.head in self.kept

    def _arc(self, strip: Strip, stretch: Stretch, stroke: QPen, reach: float) -> None:
        """`reach` is the way from a node's middle to its edge: downward if positive."""
        (left, right), y = strip.ends_of(stretch), stretch.y
        sign = 1 if reach > 0 else -1
        path = QPainterPath(QPointF(left, y))
        if stretch.start:
            left += ARC_OFFSET
            path.moveTo(left, stretch.start.y() + reach - sign)
            path.lineTo(left, y - sign * CORNER)
            path.quadTo(left, y, left + CORNER, y)
        if stretch.end:
            tip = QPointF(right - ARC_OFFSET, stretch.end.y() + reach - sign)
            path.lineTo(tip.x() - CORNER, y)
            path.quadTo(tip.x(), y, tip.x(), y - sign * (CORNER - 1))
            path.lineTo(tip + QPointF(0, sign * 4))
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(stroke.color())
            self.painter.drawPolygon(
                QPolygonF([tip, tip + QPointF(-3.6, sign * 6), tip + QPointF(3.6, sign * 6)])
            )
        else:
            path.lineTo(right, y)
        self.painter.strokePath(path, stroke)

    def _boxes(self) -> None:
        theme = self.theme
        for box in self.layout.headline.boxes:
            self._rounded(box.rect, theme.window, pen(theme.border))
        for box in self.layout.source.boxes:
            if box.bunsetsu in self.kept:
                self._rounded(box.rect, theme.accent_soft, pen(faded(theme.accent, 0.55)))
            else:
                self._rounded(box.rect, theme.surface, pen(faded(theme.muted, 0.5), 1, Qt.PenStyle.DashLine))

    def _highlights(self) -> None:
        for target, colour in (
            (self.scene.pointed, self.theme.text),
            (self.scene.picked, self.theme.warning),
        ):
            if target in self.rects:
                rects = [self.rects[target].adjusted(-1, 2, 1, -2)]
            else:
                rects = [
                    b.rect for b in self.layout.source.boxes if Target(Part.BUNSETSU, b.bunsetsu) == target
                ]
            for rect in rects:
                self._rounded(rect, faded(colour, 0.08), pen(faded(colour, 0.7), 1.3))

    def _words(self) -> None:
        painter, theme, draft = self.painter, self.theme, self.draft
        painter.setFont(picture_font())
        for cell, rect in self.layout.headline.cells.items():
            draw_text(painter, rect.translated(0, -1), shown(cell.text), theme.text)
        at_fault = {word for fault in draft.faults for word in fault.words}
        for ((part, number), text), rect in self.layout.source.cells.items():
            is_kept = part is Part.WORD and number in draft.kept
            if is_kept and number in at_fault:
                painter.fillRect(rect.adjusted(0, 3, 0, -3), QColor(theme.warning_soft))
                painter.setPen(pen(theme.warning, 1.6, Qt.PenStyle.DotLine))
                painter.drawLine(rect.bottomLeft() - QPointF(0, 3), rect.bottomRight() - QPointF(0, 3))
            draw_text(painter, rect.translated(0, -1), shown(text), theme.text if is_kept else theme.muted)
            if part is Part.WORD and not is_kept and draft.source.bunsetsu_of_word[number] in self.kept:
                painter.setPen(pen(theme.muted, 1.2))
                painter.drawLine(
                    QPointF(rect.left(), rect.center().y()), QPointF(rect.right(), rect.center().y())
                )

    def _badges(self) -> None:
        theme, scene = self.theme, self.scene
        candidates = () if scene.bare else self.draft.root_candidates
        for number, centre in self.layout.source.nodes.items():
            ink: str | QColor = theme.accent if number in self.kept else theme.muted
            fill = theme.surface
            if Target(Part.BUNSETSU, number) in scene.offered:
                ink, fill = theme.surface, theme.warning
            elif scene.offered:
                ink = faded(theme.muted, 0.3)
            elif candidates and number == self.draft.pair.root:
                ink, fill = theme.on_accent, theme.accent
            marks.draw_badge(
                self.painter, centre, letter_of(number), ink, fill, is_round=number in candidates
            )
        for target, letter in scene.offered.items():
            if rect := self.rects.get(target):
                above = QPointF(rect.center().x(), rect.top() - 4)
                marks.draw_badge(self.painter, above, letter, theme.surface, theme.warning)

    def _captions(self) -> None:
        self.painter.setFont(picture_font(12))
        self.painter.setPen(QColor(self.theme.muted))
        for box in self.layout.headline.boxes[:1]:
            self.painter.drawText(QPointF(MARGIN, box.rect.center().y() + 4), tr("Headline"))

    def _rounded(self, rect: QRectF, fill: str | QColor, outline: QPen) -> None:
        self.painter.setPen(outline)
        self.painter.setBrush(QColor(fill))
        self.painter.drawRoundedRect(rect, CORNER, CORNER)
