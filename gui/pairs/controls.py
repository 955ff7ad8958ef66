"""Buttons that leave the keyboard with the picture."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QIcon, QPainter
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from gui.pairs.picture_layout import picture_font
from gui.pairs.picture_marks import draw_text, pen
from gui.theme import PaintedIcon, colours, faded
from gui.widgets.basics import button, label

KEY_HEIGHT = 18
KEY_GAP = 2


def quiet_button(
    text: str, action: Callable[[], object], icon_name: str = "", tip: str = "", role: str = "flat"
) -> QPushButton:
    made = button(text, action, icon_name, primary=role == "primary")
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolTip(tip)
    made.setIconSize(QSize(KEY_HEIGHT, KEY_HEIGHT))
    made.setAccessibleName(text or tip)
    return made


def with_key(made: QPushButton, key: str) -> QPushButton:
    """Shows the button's key as a key cap, in the place of an icon."""
    font = picture_font(11, bold=True)
    size = QSize(max(QFontMetrics(font).horizontalAdvance(key) + 10, KEY_HEIGHT) + KEY_GAP, KEY_HEIGHT)
    colour = {"primary": "on_accent", "fix": "warning"}.get(made.property("role"), "muted")

    def draw(painter: QPainter, rect: QRect, _mode: QIcon.Mode) -> None:
        ink = getattr(colours(), colour)
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / size.width(), rect.height() / size.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        painter.setPen(pen(faded(ink, 0.55)))
        face = QRectF(0.5, 1.5, size.width() - KEY_GAP - 2, KEY_HEIGHT - 2)
        painter.drawRoundedRect(face, 3.5, 3.5)
        draw_text(painter, face.translated(0, -0.5), key, ink)
        painter.restore()

    made.setIcon(QIcon(PaintedIcon(draw)))
    made.setIconSize(size)
    return made


def yielding_label(role: str = "") -> QLabel:
    """One that is cut short rather than widen the window."""
    made = label(role=role)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made
