"""A wrapping sentence with its deleted words struck out. Its words can be picked by mouse or keyboard."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.spans import Spans, text_of
from gui.theme import colours, faded

_Underline = QTextCharFormat.UnderlineStyle


@dataclass(frozen=True)
class Markup:
    """All spans count code points of `source`."""

    source: str = ""
    kept: Spans = ()
    # What can be picked. With none, the sentence only shows.
    words: Spans = ()
    # Shaded and dotted, such as where systems disagree.
    marked: Spans = ()
    # Bold and underlined.
    pinned: Spans = ()
    # With a wavy line.
    faulty: Spans = ()


class SentenceView(QWidget):
    # An index into `Markup.words`.
    word_picked = Signal(int)

    def __init__(self, point_size: float = 12) -> None:
        super().__init__()
        self.markup = Markup()
        self._point_size = point_size
        # Qt counts UTF-16 units: this gives the unit at which each code point starts.
        self._units = [0]
        self._hovered: int | None = None
        self._cursor = 0
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)

    def show_markup(self, markup: Markup) -> None:
        if markup.words != self.markup.words:
            self._hovered, self._cursor = None, 0
        self.markup = markup
        self._units = [0, *accumulate(2 if ord(character) > 0xFFFF else 1 for character in markup.source)]
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if markup.words else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(text_of(markup.source, markup.kept))
        self.updateGeometry()
        self.update()

    def word_at(self, point: QPointF) -> int | None:
        layout = self._laid_out(self.width())
        for line in map(layout.lineAt, range(layout.lineCount())):
            if line.naturalTextRect().contains(point):
                unit = line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
                words = enumerate(self.markup.words)
                return next((n for n, (a, b) in words if self._units[a] <= unit < self._units[b]), None)
        return None

    def point_of(self, word: int) -> QPointF:
        """A point just inside the word's first character."""
        layout, unit = self._laid_out(self.width()), self._units[self.markup.words[word][0]]
        line = layout.lineForTextPosition(unit)
        return QPointF(line.cursorToX(unit)[0] + 2, line.rect().center().y())  # type: ignore[index]

    def heightForWidth(self, width: int) -> int:
        return ceil(self._laid_out(width).boundingRect().height()) + 2

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(1_000_000))

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self._laid_out(self.width())
        pointed = self._cursor if self.hasFocus() and self._hovered is None else self._hovered
        shade = QTextCharFormat()
        shade.setBackground(QColor(colours().border))
        selection = [] if pointed is None else self._ranges(self.markup.words[pointed : pointed + 1], shade)
        with QPainter(self) as painter:
            layout.draw(painter, QPointF(), selection)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.word_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        word = self.word_at(event.position())
        if word is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        self._cursor = word
        self.word_picked.emit(word)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if self.markup.words and step:
            self._cursor = (self._cursor + step) % len(self.markup.words)
            self._hovered = None
            self.update()
        elif self.markup.words and event.key() == Qt.Key.Key_Space:
            self.word_picked.emit(self._cursor)
        else:
            super().keyPressEvent(event)

    def _hover(self, word: int | None) -> None:
        if word != self._hovered:
            self._hovered = word
            self.setCursor(Qt.CursorShape.ArrowCursor if word is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _laid_out(self, width: int) -> QTextLayout:
        font = self.font()
        font.setPointSizeF(self._point_size)
        layout = QTextLayout(self.markup.source.replace("\n", " "), font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(self._formats())
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def _formats(self) -> list[QTextLayout.FormatRange]:
        """Later formats are laid over earlier ones."""
        theme, markup = colours(), self.markup
        deleted, kept, marked, pinned, faulty = (QTextCharFormat() for _ in range(5))
        deleted.setForeground(faded(theme.muted, 0.8))
        deleted.setFontStrikeOut(True)
        kept.setForeground(QColor(theme.text))
        kept.setFontStrikeOut(False)
        marked.setBackground(QColor(theme.warning_soft))
        marked.setUnderlineStyle(_Underline.DotLine)
        marked.setUnderlineColor(QColor(theme.warning))
        pinned.setBackground(QColor(theme.accent_soft))
        pinned.setFontWeight(QFont.Weight.Bold)
        pinned.setUnderlineStyle(_Underline.SingleUnderline)
        pinned.setUnderlineColor(QColor(theme.accent))
        faulty.setUnderlineStyle(_Underline.WaveUnderline)
        faulty.setUnderlineColor(QColor(theme.danger))
        layers = (
            (((0, len(markup.source)),), deleted),
            (markup.kept, kept),
            (markup.marked, marked),
            (markup.pinned, pinned),
            (markup.faulty, faulty),
        )
        return [each for spans, style in layers for each in self._ranges(spans, style)]

    def _ranges(self, spans: Spans, style: QTextCharFormat) -> list[QTextLayout.FormatRange]:
        ranges = []
        for start, end in spans:
            made = QTextLayout.FormatRange()
            made.start, made.length = self._units[start], self._units[end] - self._units[start]
            made.format = style
            ranges.append(made)
        return ranges
