"""How many articles each filter removes."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.i18n import tr
from core.pairs.statistics import FunnelStep
from gui.theme import colours, faded

GAP = 10
BAR_HEIGHT = 12
TALLEST_ROW = 44

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Funnel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.steps: Sequence[FunnelStep] = ()
        self.setAccessibleName(tr("Articles removed by each filter"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_steps(self, analysed: int, steps: Sequence[FunnelStep]) -> None:
        left = steps[-1].left
        self.steps = [
            FunnelStep(tr("Articles analysed"), 0, analysed),
            *steps,
            FunnelStep(tr("Pairs"), 0, left),
        ]
        self.setAccessibleDescription("; ".join(f"{step.label}: {step.removed}" for step in steps))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(320, len(self.steps) * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.steps:
            return
        metrics, bold = self.fontMetrics(), QFont(self.font())
        bold.setBold(True)
        label_width = min(
            max(metrics.horizontalAdvance(step.label) for step in self.steps), self.width() * 0.55
        )
        number_width = metrics.horizontalAdvance(f"−{self.steps[0].left:,}") + GAP
        height = min(self.height() / len(self.steps), TALLEST_ROW)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, step in enumerate(self.steps):
                is_total = index in (0, len(self.steps) - 1)
                line = QRectF(0, index * height, self.width(), height)
                painter.setFont(bold if is_total else self.font())
                painter.setPen(QColor(colours().text if is_total or step.removed else colours().muted))
                painter.drawText(
                    line,
                    _LEFT,
                    metrics.elidedText(step.label, Qt.TextElideMode.ElideRight, int(label_width) + 2),
                )
                number = f"{step.left:,}" if is_total else f"−{step.removed:,}" if step.removed else "0"
                painter.drawText(line, _RIGHT, number)
                self._paint_bar(
                    painter, line.adjusted(label_width + GAP, 0, -number_width - GAP, 0), step, is_total
                )

    def _paint_bar(self, painter: QPainter, room: QRectF, step: FunnelStep, is_total: bool) -> None:
        theme, scale = colours(), room.width() / max(self.steps[0].left, 1)
        left = QRectF(room.left(), room.center().y() - BAR_HEIGHT / 2, step.left * scale, BAR_HEIGHT)
        # One article in a million still shows.
        removed = QRectF(
            left.right(), left.top(), step.removed and max(step.removed * scale, 1.5), BAR_HEIGHT
        )
        painter.fillRect(left, faded(theme.accent, 1 if is_total else 0.3))
        painter.fillRect(removed, QColor(theme.series[1]))
