"""The pattern dictionary."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from core.i18n import tr
from core.titles.summary import SummaryMethod
from gui.summaries.switch_table import SwitchTable
from gui.widgets.basics import label, row, tab_column
from gui.widgets.choice import Choice
from gui.workspace import Workspace
from workflows.summaries.patterns import PatternEntry, list_patterns, switch_pattern


class PatternsTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._model: str | None = None
        self._entries: list[PatternEntry] = []
        self._shown: list[int] = []
        methods = (SummaryMethod.GROUNDED, SummaryMethod.PAPER)
        self.method = Choice(tr("Method"), {method: method.label for method in methods})
        self.search = QLineEdit(placeholderText=tr("Search the patterns"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the patterns"))
        self.count = label(role="muted")
        self.table = SwitchTable(tr("Patterns"), stretch=-1)
        advice = label(tr("A pattern that is not ticked is never used in this project."), "muted")
        self.setLayout(tab_column(row(self.method, self.search, self.count), self.table, advice))
        self.method.currentIndexChanged.connect(lambda: self.show_model(self._model))
        self.search.textChanged.connect(self._filter)
        self.table.switches.switched.connect(self._switch)

    def show_model(self, name: str | None) -> None:
        self._model = name
        self._workspace.ask(
            list_patterns, self._workspace.project, name, self.method.value, then=self._receive
        )

    def _receive(self, entries: list[PatternEntry]) -> None:
        self._entries = entries
        self._filter()

    def _filter(self) -> None:
        text = self.search.text().strip()
        self._shown = [
            n for n, entry in enumerate(self._entries) if text in entry.outline or text in entry.name
        ]
        shown = [self._entries[number] for number in self._shown]
        header = [tr("Pattern"), tr("Titles")]
        if self.method.value is SummaryMethod.PAPER:
            header.append(tr("Tag / thesaurus clusters / corpus cluster / key / head / function words"))
        self.table.show_switches(header, map(_cells, shown), [entry.is_on for entry in shown])
        self._show_count()

    def _switch(self, shown_row: int, is_on: bool) -> None:
        number, workspace = self._shown[shown_row], self._workspace
        if (
            workspace.attempt(switch_pattern, workspace.project, self._entries[number].name, is_on)
            is not None
        ):
            entry = self._entries[number] = replace(self._entries[number], is_on=is_on)
            self.table.switches.set_row(shown_row, _cells(entry), is_on)
            self._show_count()

    def _show_count(self) -> None:
        off = sum(not entry.is_on for entry in self._entries)
        self.count.setText(tr("{count:,} patterns, {off:,} switched off", count=len(self._entries), off=off))


def _cells(entry: PatternEntry) -> tuple[object, ...]:
    return entry.outline, entry.titles, entry.name
