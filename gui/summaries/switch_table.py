"""A table whose first column has a tick box for each row."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor

from gui.theme import colours
from gui.widgets.table import Index, RowsModel, Table

_Role = Qt.ItemDataRole


class SwitchModel(RowsModel):
    # A row, and what the user wants it to be. The tick moves only once `set_row` confirms it.
    switched = Signal(int, bool)

    def __init__(self) -> None:
        super().__init__()
        self.states: list[bool] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.isValid() and index.column() == 0 else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if index.isValid() and role == _Role.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Checked if self.states[index.row()] else Qt.CheckState.Unchecked
        if index.isValid() and role == _Role.ForegroundRole and not self.states[index.row()]:
            return QColor(colours().muted)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if not index.isValid() or role != _Role.CheckStateRole:
            return False
        self.switched.emit(index.row(), Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def set_row(self, row: int, cells: Sequence[object], is_on: bool) -> None:
        self.rows[row], self.states[row] = cells, is_on
        self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.header) - 1))


class SwitchTable(Table):
    def __init__(self, name: str, stretch: int) -> None:
        switches = SwitchModel()
        super().__init__(name, stretch, switches)
        self.switches = switches

    def show_switches(
        self, header: Sequence[str], rows: Iterable[Sequence[object]], states: list[bool]
    ) -> None:
        self.show_rows(header, ())
        self.switches.states = states
        self.show_rows(header, rows)
