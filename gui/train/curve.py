from collections.abc import Mapping

import pyqtgraph
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.i18n import tr
from gui.theme import colours
from gui.widgets.basics import column, label, row

MOST_POINTS_MARKED = 60
# A shorter axis would be marked in half steps.
FEWEST_STEPS_SHOWN = 6


class Curve(QWidget):
    """One measurement by training step, with a dashed line for a score to beat."""

    def __init__(self, series: int) -> None:
        super().__init__()
        self._series = series
        self._name, self._latest = label(), label("", "muted")
        self._plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        self._plot.setMouseEnabled(x=False, y=False)
        self._plot.hideButtons()
        self._plot.setMinimumHeight(110)
        self._plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._plot.setStyleSheet("background: transparent")
        self._plot.showGrid(y=True, alpha=0.15)
        self._plot.getAxis("left").setWidth(40)
        self.line = self._plot.plot(antialias=True, symbolSize=5, symbolPen=None)
        self.to_beat = pyqtgraph.InfiniteLine(angle=0)
        self._plot.addItem(self.to_beat)
        layout = column(row(self._name, None, self._latest), self._plot)
        layout.setSpacing(2)
        layout.setStretchFactor(self._plot, 1)
        self.setLayout(layout)
        self._colour()

    def show_points(
        self, name: str, points: Mapping[int, float], remark: str, to_beat: float | None = None
    ) -> None:
        steps = sorted(points)
        self._name.setText(name)
        self._latest.setText(remark)
        self._plot.setAccessibleName(tr("{name} by training step", name=name))
        self.line.setData(steps, [points[step] for step in steps])
        self.line.setSymbol("o" if len(steps) <= MOST_POINTS_MARKED else None)
        self.to_beat.setVisible(to_beat is not None)
        self.to_beat.setValue(to_beat or 0)
        values = [*points.values(), *([] if to_beat is None else [to_beat])] or [0, 1]
        margin = 0.1 * (max(values) - min(values)) or 0.5
        last = max([FEWEST_STEPS_SHOWN, *steps])
        self._plot.setRange(
            xRange=(0, last), yRange=(min(values) - margin, max(values) + margin), padding=0.03
        )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.layout():
            self._colour()

    def _colour(self) -> None:
        theme = colours()
        self.line.setPen(theme.series[self._series], width=2)
        self.line.setSymbolBrush(theme.series[self._series])
        self.to_beat.setPen(theme.muted, style=Qt.PenStyle.DashLine)
        for side in ("left", "bottom"):
            axis = self._plot.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.muted)
            axis.setStyle(maxTickLevel=0 if side == "left" else 1, maxTextLevel=0, tickLength=0)
