"""The picture as a file for a paper or a slide: always on white, with its legend and the compression."""

from dataclasses import replace
from math import ceil
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from core.errors import SenteiError
from core.i18n import tr
from gui.pairs.picture_layout import LINE_GAP, MARGIN, picture_font, shown
from gui.pairs.picture_marks import LEGEND_HEIGHT, draw_legend
from gui.pairs.picture_painting import Painting, Scene
from gui.theme import LIGHT
from storage.formats.atomic import write_bytes

WIDTH = 1000
PNG_SCALE = 3
_WRAPPED = Qt.TextFlag.TextWrapAnywhere


def save_picture(scene: Scene, target: Path) -> None:
    """SVG or PNG, by the extension."""
    scene = replace(scene, offered={}, picked=None, pointed=None)
    layout, text = scene.layout(WIDTH - MARGIN / 2), f"→ {shown(scene.draft.compression)}"
    room = QRectF(MARGIN, layout.source.bottom + LINE_GAP, WIDTH - 2 * MARGIN, 0)
    room.setHeight(QFontMetricsF(picture_font()).boundingRect(room, _WRAPPED, text).height())
    size = QSize(WIDTH, ceil(room.bottom()) + LEGEND_HEIGHT + LINE_GAP)

    def draw(device: QPaintDevice, scale: int) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(0, 0, size.width(), size.height(), QColor(LIGHT.surface))
            Painting(painter, scene, layout, LIGHT).draw()
            painter.setFont(picture_font())
            painter.setPen(QColor(LIGHT.text))
            painter.drawText(room, _WRAPPED, text)
            draw_legend(painter, room.bottom() + LINE_GAP / 2, LIGHT)

    # Qt does not report a failed write of an SVG, so both are made in memory.
    made = QBuffer()
    if target.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(made)
        drawing.setSize(size)
        drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
        drawing.setResolution(96)
        drawing.setTitle(scene.draft.headline.text)
        drawing.setDescription(scene.draft.compression)
        draw(drawing, 1)
    elif target.suffix.lower() == ".png":
        image = QImage(size * PNG_SCALE, QImage.Format.Format_RGB32)
        draw(image, PNG_SCALE)
        QImageWriter(made, b"png").write(image)
    else:
        raise SenteiError(tr("{path} must end in .svg or .png.", path=target))
    write_bytes(target, bytes(made.data().data()))
