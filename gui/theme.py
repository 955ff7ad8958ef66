"""Light and dark colours, and the one style sheet. Widgets choose a look by their `role` property."""

from dataclasses import asdict, dataclass
from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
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


def icon(name: str, colour: str | None = None) -> QIcon:
    """A Material Design icon, such as `content-cut`."""
    drawn: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour or colours().text)
    return drawn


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
    app.setStyleSheet(sheet.substitute(asdict(theme)))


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
