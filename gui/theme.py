"""Light and dark colours, and the one style sheet. Widgets choose a look by their `role` property."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from string import Template

import qtawesome
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from resources import FONT_FAMILIES, RESOURCES


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    sidebar: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_soft: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str
    # For telling kinds or curves apart; distinguishable with the common colour blindnesses.
    series: tuple[str, ...]


LIGHT = Colours(
    window="#f6f7f5",
    surface="#ffffff",
    sidebar="#eaeee9",
    border="#d3d9d2",
    text="#1d2420",
    muted="#626d66",
    accent="#23704b",
    on_accent="#ffffff",
    accent_soft="#dcefe3",
    warning="#8f5a00",
    warning_soft="#fcf0d6",
    danger="#b3261e",
    danger_soft="#fbe4e1",
    series=("#0b66a8", "#c25400", "#8a4aa8", "#23704b", "#a3315f", "#626d66"),
)
DARK = Colours(
    window="#1b1f1d",
    surface="#252a27",
    sidebar="#141715",
    border="#3e4641",
    text="#e6ebe7",
    muted="#9ba69f",
    accent="#6cc796",
    on_accent="#0e1f16",
    accent_soft="#264433",
    warning="#efbb5c",
    warning_soft="#43371a",
    danger="#f5928a",
    danger_soft="#4a2623",
    series=("#6db8f0", "#f5a05c", "#cda0e8", "#6cc796", "#f08fb6", "#9ba69f"),
)


def colours() -> Colours:
    """Call this when painting rather than keeping the result: the system may switch at any time."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


class PaintedIcon(QIconEngine):
    """Drawn anew each time, so that it follows the theme and is sharp on any screen."""

    def __init__(self, draw: Callable[[QPainter, QRect, QIcon.Mode], None]) -> None:
        super().__init__()
        self._draw = draw

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        self._draw(painter, rect, mode)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        made = QPixmap(size)
        made.fill(Qt.GlobalColor.transparent)
        with QPainter(made) as painter:
            self._draw(painter, made.rect(), mode)
        return made


def faded(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def icon(name: str, colour: str = "text") -> QIcon:
    """A Material Design icon, such as `content-cut`. `colour` names a field of `Colours`."""

    def draw(painter: QPainter, rect: QRect, mode: QIcon.Mode) -> None:
        ink = getattr(colours(), "muted" if mode is QIcon.Mode.Disabled else colour)
        qtawesome.icon(f"mdi6.{name}", color=ink).paint(painter, rect)

    return QIcon(PaintedIcon(draw))


def follow_system_theme(app: QApplication) -> None:
    def apply(scheme: Qt.ColorScheme) -> None:
        apply_theme(app, DARK if scheme is Qt.ColorScheme.Dark else LIGHT)

    app.styleHints().colorSchemeChanged.connect(apply)
    apply(app.styleHints().colorScheme())


def apply_theme(app: QApplication, theme: Colours) -> None:
    font = app.font()
    font.setFamilies([*FONT_FAMILIES, font.family()])
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    tick = RESOURCES / "icons" / ("tick-dark.svg" if theme is DARK else "tick-light.svg")
    app.setStyleSheet(sheet.substitute(asdict(theme), tick=tick.as_posix()))


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText)
    for roles, colour in (
        ((*texts, role.ToolTipText), theme.text),
        ((role.Base, role.ToolTipBase), theme.surface),
        ((role.AlternateBase,), theme.window),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
