"""The picture's small signs, and the legend that explains them. Each differs in shape as well as colour."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from core.pairs.shared_words import MatchKind
from gui.pairs.picture_layout import BADGE_RADIUS, MARGIN, picture_font
from gui.theme import Colours, colours, faded

LEGEND_HEIGHT = 22
MERGED_WIDTH = 3.4
_Style = Qt.PenStyle
# The colour's place in the theme's series, the line, and the corners of the sign; a circle has none.
_KINDS: dict[MatchKind, tuple[int, Qt.PenStyle, tuple[tuple[float, float], ...]]] = {
    MatchKind.LEMMA: (0, _Style.SolidLine, ()),
    MatchKind.ABBREVIATION: (1, _Style.DashLine, ((0, -5), (5, 3.5), (-5, 3.5))),
    MatchKind.NOMINALISATION: (2, _Style.DashDotLine, ((0, -5), (5, 0), (0, 5), (-5, 0))),
    MatchKind.MANUAL: (4, _Style.DotLine, ((-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5))),
}


def pen(colour: str | QColor, width: float = 1, style: Qt.PenStyle = _Style.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def kind_colour(kind: MatchKind, theme: Colours) -> str:
    return theme.series[_KINDS[kind][0]]


def link_pen(kind: MatchKind, theme: Colours, opacity: float = 1) -> QPen:
    return pen(faded(kind_colour(kind, theme), opacity), 1.4, _KINDS[kind][1])


def draw_sign(painter: QPainter, centre: QPointF, kind: MatchKind, theme: Colours) -> None:
    painter.setPen(_Style.NoPen)
    painter.setBrush(QColor(kind_colour(kind, theme)))
    if corners := _KINDS[kind][2]:
        painter.drawPolygon(QPolygonF([centre + QPointF(*corner) for corner in corners]))
    else:
        painter.drawEllipse(centre, 3.2, 3.2)


def draw_text(painter: QPainter, rect: QRectF, text: str, colour: str | QColor) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def draw_badge(
    painter: QPainter, centre: QPointF, letter: str, ink: str | QColor, fill: str, *, is_round: bool = False
) -> None:
    """A bunsetsu's key. It is round where a sentence can end."""
    half = BADGE_RADIUS + (-0.3 if is_round else -1.2)
    rect = QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)
    outline = QColor(ink)
    outline.setAlphaF(outline.alphaF() * (1 if is_round else 0.4))
    painter.setBrush(QColor(fill))
    painter.setPen(pen(outline, 1.5 if is_round else 1))
    painter.drawRoundedRect(rect, half if is_round else 3, half if is_round else 3)
    painter.setFont(picture_font(14, bold=True))
    draw_text(painter, rect.translated(0, -1.5), letter, ink)


def draw_legend(painter: QPainter, top: float, theme: Colours) -> None:
    def link(kind: MatchKind, at: QPointF) -> None:
        painter.setPen(link_pen(kind, theme))
        painter.drawLine(at - QPointF(10, 0), at + QPointF(6, 0))
        draw_sign(painter, at + QPointF(6, 0), kind, theme)

    def merged(at: QPointF) -> None:
        painter.setPen(pen(theme.accent, MERGED_WIDTH))
        painter.drawLine(at - QPointF(8, 0), at + QPointF(8, 0))

    def badge(ink: str, fill: str, at: QPointF) -> None:
        painter.save()
        painter.translate(at + QPointF(4, 0))
        painter.scale(0.6, 0.6)
        draw_badge(painter, QPointF(), "", ink, fill, is_round=True)
        painter.restore()

    entries: list[tuple[str, Callable[[QPointF], None]]] = [(k.label, partial(link, k)) for k in MatchKind]
    entries += [
        (tr("Merged node"), merged),
        (tr("Root candidate"), partial(badge, theme.muted, theme.surface)),
        (tr("Root"), partial(badge, theme.on_accent, theme.accent)),
    ]
    font, x = picture_font(11), float(MARGIN)
    painter.setFont(font)
    for text, draw in entries:
        draw(QPointF(x + 10, top + LEGEND_HEIGHT / 2))
        width = QFontMetricsF(font).horizontalAdvance(text)
        draw_text(painter, QRectF(x + 25, top, width, LEGEND_HEIGHT), text, theme.muted)
        x += width + 39


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(LEGEND_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_legend(painter, 0, colours())
