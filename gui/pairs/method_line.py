from itertools import groupby

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from core.language.sentence import Kept, Sentence
from core.pairs.methods import Method
from gui.pairs.picture_layout import picture_font, shown
from gui.theme import colours
from gui.widgets.basics import tooltip

TEXT_SIZE = 13
NAME_LEFT, TEXT_LEFT, COUNT_WIDTH = 14, 92, 34


class MethodLine(QAbstractButton):
    """One method's compression. What it keeps and the correction does not is underlined."""

    def __init__(self, method: Method, key: str) -> None:
        super().__init__()
        self.method, self._key = method, key
        # Each word, and whether only this method keeps it.
        self._words: list[tuple[str, bool]] = []
        self._is_same = False
        self.setFixedHeight(19)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_kept(self, source: Sentence, kept: Kept, corrected: Kept) -> None:
        self._words = [(shown(source.words[n].surface), n not in corrected) for n in sorted(kept)]
        self._is_same = kept == corrected
        self.setAccessibleName(f"{self.method}: {source.text_of(kept)}")
        self.setToolTip(tooltip(source.text_of(kept)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, font = colours(), picture_font(TEXT_SIZE)
        metrics, baseline = QFontMetricsF(font), self.height() - 5
        ink = QColor(theme.text if self.underMouse() else theme.muted)
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(QColor(theme.accent) if self._is_same else ink)
            painter.drawText(QPointF(0, baseline), "✓" if self._is_same else self._key)
            painter.drawText(QPointF(NAME_LEFT, baseline), self.method)
            length = str(sum(len(text) for text, _ in self._words))
            painter.drawText(QPointF(self.width() - metrics.horizontalAdvance(length), baseline), length)
            x = float(TEXT_LEFT)
            for is_extra, run in groupby(self._fitting(metrics), lambda word: word[1]):
                text = "".join(surface for surface, _ in run)
                font.setUnderline(is_extra)
                painter.setFont(font)
                painter.setPen(QColor(theme.warning) if is_extra else ink)
                painter.drawText(QPointF(x, baseline), text)
                x += metrics.horizontalAdvance(text)

    def _fitting(self, metrics: QFontMetricsF) -> list[tuple[str, bool]]:
        """Cut in the middle, since the methods differ most in how they end."""
        room = self.width() - TEXT_LEFT - COUNT_WIDTH
        words = list(self._words)
        excess = metrics.horizontalAdvance("".join(text for text, _ in words)) - room
        if excess > 0:
            while words and excess > -TEXT_SIZE:
                excess -= metrics.horizontalAdvance(words.pop(len(words) // 2)[0])
            words.insert((len(words) + 1) // 2, ("⋯", False))
        return words
