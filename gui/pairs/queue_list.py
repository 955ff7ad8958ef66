"""The list of pairs. It holds ids a page at a time, and reads a row only when it is drawn."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.pairs.correction import ReviewStatus
from gui.pairs.picture_layout import picture_font, shown
from gui.theme import colours, icon
from gui.widgets.basics import tooltip
from gui.widgets.table import TOP, Index
from storage.project import Project
from workflows.corrections.review import QueueRow, queue_rows

PAGE = 200
ROWS_READ_TOGETHER = 16
MOST_ROWS_KEPT = 2000
ROW_HEIGHT = 46
_Role = Qt.ItemDataRole
# The icon, and the theme's colour for it.
_STATUS_ICONS = {
    ReviewStatus.UNREVIEWED: ("circle-outline", "border"),
    ReviewStatus.ACCEPTED: ("check-circle", "accent"),
    ReviewStatus.CORRECTED: ("pencil-circle", "accent"),
    ReviewStatus.REJECTED: ("close-circle", "danger"),
    ReviewStatus.CONFLICT: ("alert", "warning"),
}

# Gives so many ids after this one.
Pager = Callable[[int | None, int], list[int]]


class QueueModel(QAbstractListModel):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self.ids: list[int] = []
        self._rows: dict[int, QueueRow] = {}
        self._pager: Pager | None = None
        self._last: int | None = None

    def load(self, pager: Pager, count: int = PAGE) -> None:
        ids = pager(None, count)
        self.beginResetModel()
        self.ids, self._rows = ids, {}
        self._pager, self._last = (pager, ids[-1]) if len(ids) == count else (None, None)
        self.endResetModel()

    def insert(self, position: int, article_id: int) -> None:
        """A pair from outside the filter, or from a page that is not loaded yet."""
        self.beginInsertRows(TOP, position, position)
        self.ids.insert(position, article_id)
        self.endInsertRows()

    def forget(self, position: int) -> None:
        self._rows.pop(self.ids[position], None)
        self.dataChanged.emit(self.index(position), self.index(position))

    def row(self, position: int) -> QueueRow:
        article_id = self.ids[position]
        if article_id not in self._rows:
            if len(self._rows) > MOST_ROWS_KEPT:
                self._rows.clear()
            self._rows |= queue_rows(self._project, self.ids[position : position + ROWS_READ_TOGETHER])
        # A rebuild may have left a listed article without a pair.
        return self._rows.setdefault(article_id, QueueRow("", "", "", ReviewStatus.UNREVIEWED, False, False))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        row = self.row(index.row())
        return row.headline if role == _Role.DisplayRole else tooltip(f"{row.headline}\n{row.status.label}")

    def canFetchMore(self, parent: Index = TOP) -> bool:
        return not parent.isValid() and self._pager is not None

    def fetchMore(self, parent: Index = TOP) -> None:
        pager, self._pager = self._pager, None
        if not pager:
            return
        page, listed = pager(self._last, PAGE), set(self.ids)
        if new := [article_id for article_id in page if article_id not in listed]:
            self.beginInsertRows(TOP, len(self.ids), len(self.ids) + len(new) - 1)
            self.ids += new
            self.endInsertRows()
        if len(page) == PAGE:
            self._pager, self._last = pager, page[-1]


class QueueDelegate(QStyledItemDelegate):
    def __init__(self, model: QueueModel) -> None:
        super().__init__()
        self._model = model
        # A blind row shows only its source, and whether it is among the finished.
        self.is_blind = False
        self.finished: set[int] = set()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme, rect = self._model.row(index.row()), colours(), option.rect
        if self.is_blind:
            is_finished = self._model.ids[index.row()] in self.finished
            status = ReviewStatus.ACCEPTED if is_finished else ReviewStatus.UNREVIEWED
            row = QueueRow(row.source, "", "", status, flagged=False, has_note=False)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_soft))
            painter.drawRoundedRect(rect.adjusted(2, 2, -2, -1), 5, 5)
        name, colour = _STATUS_ICONS[row.status]
        icon(name, colour).paint(painter, QRect(rect.left() + 8, rect.top() + 7, 16, 16))
        if row.flagged or row.has_note:
            mark = icon("flag" if row.flagged else "note-text-outline", "warning")
            mark.paint(painter, QRect(rect.left() + 9, rect.top() + 26, 14, 14))
        lines = row.headline, row.compression
        for text, size, ink, top in zip(lines, (13, 12), (theme.text, theme.muted), (5, 23), strict=True):
            room = QRect(rect.left() + 30, rect.top() + top, rect.width() - 36, 19)
            painter.setFont(picture_font(size))
            painter.setPen(QColor(ink))
            fitted = painter.fontMetrics().elidedText(
                shown(text[:80]), Qt.TextElideMode.ElideRight, room.width()
            )
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, fitted)
        painter.restore()
