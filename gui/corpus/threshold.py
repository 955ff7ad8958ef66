"""The threshold: a slider over the histogram of match ratios, and the table of what each value leaves."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QSlider, QStyledItemDelegate, QStyleOptionViewItem

from core.i18n import tr
from core.pairs.filters import THRESHOLDS
from core.pairs.methods import Method
from gui.theme import colours
from gui.widgets.table import Index, Table
from storage.formats.results import ResultTable

MARGIN = 12
HANDLE_RADIUS = 8
# The method and what is counted.
LABEL_COLUMNS = 2

_CENTRE = Qt.AlignmentFlag.AlignCenter


class ThresholdSlider(QSlider):
    """Its value is the number of bins that are left out. `valueChanged` waits for the end of a drag."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.bins: Sequence[int] = [0] * (len(THRESHOLDS) + 1)
        self.setRange(1, len(THRESHOLDS))
        self.setPageStep(1)
        self.setTracking(False)
        self.setAccessibleName(tr("Threshold"))
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def threshold(self) -> float:
        return THRESHOLDS[self.sliderPosition() - 1]

    def show_threshold(self, threshold: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(threshold * len(THRESHOLDS)))

    def show_bins(self, bins: Sequence[int]) -> None:
        self.bins = bins
        self.update()

    def x_of(self, edge: float) -> float:
        return MARGIN + edge * (self.width() - 2 * MARGIN) / len(self.bins)

    def minimumSizeHint(self) -> QSize:
        return QSize(360, 110)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setSliderPosition(round((event.position().x() - MARGIN) / (self.x_of(1) - MARGIN)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past must not change what is exported and trained on."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        axis = self.height() - line - HANDLE_RADIUS - 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_bars(painter, line, axis - HANDLE_RADIUS)
            self._paint_axis(painter, line, axis)
            self._paint_handle(painter, axis)

    def _paint_bars(self, painter: QPainter, line: int, base: float) -> None:
        theme = colours()
        for index, count in enumerate(self.bins):
            is_kept = index >= self.sliderPosition()
            height = count and max((base - line) * count / max(self.bins), 2)
            bar = QRectF(
                QPointF(self.x_of(index) + 4, base - height), QPointF(self.x_of(index + 1) - 4, base)
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent if is_kept else theme.border))
            painter.drawRoundedRect(bar, 2, 2)
            painter.setPen(QColor(theme.text if is_kept and count else theme.muted))
            painter.drawText(
                QRectF(bar.left() - 20, bar.top() - line, bar.width() + 40, line), _CENTRE, f"{count:,}"
            )

    def _paint_axis(self, painter: QPainter, line: int, axis: float) -> None:
        theme, position, last = colours(), self.sliderPosition(), len(self.bins)
        for start, end, colour in ((0, position, theme.border), (position, last, theme.accent)):
            painter.setPen(QPen(QColor(colour), 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(self.x_of(start), axis), QPointF(self.x_of(end), axis))
        for edge, value in enumerate((0, *THRESHOLDS)):
            painter.setPen(QColor(theme.text if edge == position else theme.muted))
            painter.drawText(
                QRectF(self.x_of(edge) - 20, self.height() - line, 40, line), _CENTRE, str(value)
            )

    def _paint_handle(self, painter: QPainter, axis: float) -> None:
        theme, x = colours(), self.x_of(self.sliderPosition())
        painter.setPen(QPen(QColor(theme.accent), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(x, 0), QPointF(x, axis))
        painter.setPen(QPen(QColor(theme.text if self.hasFocus() else theme.accent), 2.5))
        painter.setBrush(QColor(theme.surface))
        painter.drawEllipse(QPointF(x, axis), HANDLE_RADIUS, HANDLE_RADIUS)


class ThresholdTable(Table):
    """Marks the cells of the method and threshold in force."""

    def __init__(self) -> None:
        super().__init__(tr("Pairs and vocabulary per threshold"))
        self._marker = _Marker(self)
        self.setItemDelegate(self._marker)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2)
        self.horizontalHeader().setDefaultAlignment(_CENTRE)
        self.setProperty("role", "plain")

    def show_table(self, table: ResultTable) -> None:
        self.show_rows(table.header, table.rows)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for index in range(LABEL_COLUMNS):
            self.horizontalHeader().setSectionResizeMode(index, QHeaderView.ResizeMode.ResizeToContents)
        self.fit_height()

    def mark(self, method: Method, threshold: float) -> None:
        self._marker.method, self._marker.column = method, LABEL_COLUMNS + THRESHOLDS.index(threshold)
        self.viewport().update()


class _Marker(QStyledItemDelegate):
    method = ""
    column = -1

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = _CENTRE
        is_method = index.sibling(index.row(), 0).data() == self.method
        if is_method and index.column() == self.column:
            option.backgroundBrush = QBrush(QColor(colours().accent_soft))
        option.font.setBold(is_method and index.column() in (0, self.column))
        if index.column() == 0 and index.row() % 2:
            option.text = ""
