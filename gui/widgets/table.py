"""A read-only table for results that fit in memory."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from gui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_Role = Qt.ItemDataRole


class RowsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.header: Sequence[str] = ()
        self.rows: list[Sequence[object]] = []

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.header)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        value = self.rows[index.row()][index.column()]
        text = f"{value:,}" if isinstance(value, int) else str(value)
        return text if role == _Role.DisplayRole else tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if (
            orientation is Qt.Orientation.Horizontal
            and role == _Role.DisplayRole
            and section < len(self.header)
        ):
            return self.header[section]
        return None


class Table(QTableView):
    """Column `stretch` takes the spare width. Ctrl+C copies the selected rows."""

    row_selected = Signal(int)

    def __init__(self, name: str, stretch: int = -1, content: RowsModel | None = None) -> None:
        super().__init__()
        self._stretch = stretch
        self.content = content or RowsModel()
        self.setModel(self.content)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.selectionModel().currentRowChanged.connect(self._announce_row)

    def show_rows(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.content.beginResetModel()
        self.content.header, self.content.rows = header, list(rows)
        self.content.endResetModel()
        self.resizeColumnsToContents()
        if header:
            stretched = self._stretch % len(header)
            self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
            self.horizontalHeader().setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)

    def fit_height(self) -> None:
        """For a table that is part of a page, and shows every row."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ensurePolished()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
        QApplication.clipboard().setText("\n".join("\t".join(map(str, self.content.rows[n])) for n in chosen))

    def _announce_row(self, current: QModelIndex) -> None:
        if current.isValid():
            self.row_selected.emit(current.row())
