"""One criterion at a glance: each system's mean with its interval, beside its share of each score."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.evaluate.studies.crossed import Estimate
from core.evaluate.studies.results import CriterionResults
from gui.theme import colours, faded

ROW = 28
GAP = 20
_CENTRED = Qt.AlignmentFlag.AlignCenter


class CriterionChart(QWidget):
    def __init__(self, results: CriterionResults, systems: list[str]) -> None:
        super().__init__()
        self._results, self._criterion, self._systems = results, results.criterion, systems
        self.setAccessibleName(str(results.criterion.name))
        self.setFixedHeight(ROW * (len(systems) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        names = min(max(map(metrics.horizontalAdvance, self._systems)) + 2, self.width() // 4)
        half = (self.width() - names - 2 * GAP) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_axis(painter, QRectF(names + GAP, 0, half, self.height() - ROW))
            self._draw_key(painter, QRectF(self.width() - half, self.height() - ROW, half, ROW))
            for number, system in enumerate(self._systems):
                top = number * ROW
                painter.setPen(QColor(colours().text))
                name = metrics.elidedText(system, Qt.TextElideMode.ElideMiddle, names)
                painter.drawText(QRectF(0, top, names, ROW), Qt.AlignmentFlag.AlignVCenter, name)
                if mean := self._results.means[number]:
                    self._draw_mean(painter, QRectF(names + GAP, top, half, ROW), mean)
                    bar = QRectF(self.width() - half, top + 4, half, ROW - 8)
                    self._draw_shares(painter, bar, self._results.distributions[number])

    def _x(self, area: QRectF, value: float) -> float:
        scores = self._criterion.scores
        return area.left() + area.width() * (value - scores[0]) / (len(scores) - 1)

    def _draw_axis(self, painter: QPainter, area: QRectF) -> None:
        for value in (0, 0.5, 1) if self._criterion.is_yes_no else self._criterion.scores:
            x = self._x(area, value)
            painter.setPen(QColor(colours().border))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
            painter.setPen(QColor(colours().muted))
            text = f"{value:.0%}" if self._criterion.is_yes_no else str(value)
            painter.drawText(QRectF(x - GAP, area.bottom(), 2 * GAP, ROW), _CENTRED, text)

    def _draw_mean(self, painter: QPainter, area: QRectF, mean: Estimate) -> None:
        y, accent = area.center().y(), QColor(colours().accent)
        painter.setPen(QPen(accent, 2, c=Qt.PenCapStyle.RoundCap))
        painter.setBrush(accent)
        if interval := mean.interval_within(self._criterion.scores):
            painter.drawLine(*(QPointF(self._x(area, end), y) for end in interval))
        painter.drawEllipse(QPointF(self._x(area, mean.mean), y), 4, 4)

    def _draw_shares(self, painter: QPainter, area: QRectF, counts: list[int]) -> None:
        left = area.left()
        for step, count in enumerate(counts):
            part = QRectF(left, area.top(), area.width() * count / sum(counts), area.height())
            self._draw_block(painter, part, step, f"{count / sum(counts):.0%}")
            left = part.right()

    def _draw_key(self, painter: QPainter, area: QRectF) -> None:
        scores = self._criterion.scores
        width = min(area.width() / len(scores), 56 if self._criterion.is_yes_no else 24)
        left = area.center().x() - width * len(scores) / 2
        for step, score in enumerate(scores):
            block = QRectF(left + step * width, area.top() + 6, width - 2, ROW - 12)
            self._draw_block(painter, block, step, self._criterion.label(score))

    def _draw_block(self, painter: QPainter, area: QRectF, step: int, text: str) -> None:
        """The higher the score, the deeper the shade."""
        depth = step / (len(self._criterion.scores) - 1)
        shade = faded(colours().accent, 0.1 + 0.9 * depth**1.3)
        painter.fillRect(area.adjusted(0, 0, -min(1, area.width()), 0), shade)
        if self.fontMetrics().horizontalAdvance(text) + 4 < area.width():
            painter.setPen(QColor(colours().on_accent if depth > 0.6 else colours().text))
            painter.drawText(area, _CENTRED, text)
