"""The project's titles, and which of them patterns are made from."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.i18n import tr
from gui.summaries.switch_table import SwitchTable
from gui.widgets.basics import button, label, row, tab_column
from gui.widgets.selection import SelectionBox
from gui.workspace import Workspace
from workflows.corpus.articles import article_facets
from workflows.summaries.titles import TITLES_PER_PAGE, Title, list_titles, rule_on_title


class TitlesTab(QWidget):
    article_chosen = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._titles: list[Title] = []
        # For this page and those before it, the id after which it starts.
        self._starts = [0]
        self.search = QLineEdit(placeholderText=tr("Search the titles"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the titles"))
        self.selection = SelectionBox()
        self.table = SwitchTable(tr("Factual titles"), stretch=0)
        self.earlier = button(tr("Previous page"), self._turn_back, "chevron-left")
        self.later = button(tr("Next page"), self._turn_on, "chevron-right")
        advice = tr("Patterns are learnt from ticked titles. Double-click a title to summarise its article.")
        footer = row(label(advice, "muted"), None, self.earlier, self.later)
        self.setLayout(tab_column(row(self.search, self.selection), self.table, footer))
        self.search.textChanged.connect(self._restart)
        self.selection.changed.connect(self._restart)
        self.table.switches.switched.connect(self._overrule)
        self.table.activated.connect(self._choose)

    def refresh(self) -> None:
        if facets := self._workspace.attempt(article_facets, self._workspace.project):
            self.selection.show_facets(facets)
        self._load()

    def _restart(self) -> None:
        self._starts = [0]
        self._load()

    def _turn_back(self) -> None:
        self._starts.pop()
        self._load()

    def _turn_on(self) -> None:
        self._starts.append(self._titles[-1].article_id)
        self._load()

    def _load(self) -> None:
        self.earlier.setEnabled(False)
        self.later.setEnabled(False)
        # In the worker, since a search that finds little reads every title.
        query = (self.selection.selection(), self.search.text(), self._starts[-1])
        self._workspace.ask(list_titles, self._workspace.project, *query, then=self._receive)

    def _receive(self, titles: list[Title]) -> None:
        self._titles = titles
        header = (tr("Title"), tr("Kind of title"), tr("Decided by"))
        self.table.show_switches(header, map(_cells, titles), [title.is_factual for title in titles])
        self.earlier.setEnabled(len(self._starts) > 1)
        self.later.setEnabled(len(titles) == TITLES_PER_PAGE)

    def _overrule(self, number: int, is_factual: bool) -> None:
        title, workspace = self._titles[number], self._workspace
        differs = workspace.attempt(rule_on_title, workspace.project, title.article_id, is_factual)
        if differs is not None:
            title = self._titles[number] = replace(title, is_factual=is_factual, is_overruled=differs)
            self.table.switches.set_row(number, _cells(title), is_factual)

    def _choose(self, index: QModelIndex) -> None:
        self.article_chosen.emit(self._titles[index.row()].article_id)


def _cells(title: Title) -> tuple[str, str, str]:
    kind = tr("Factual") if title.is_factual else tr("Opinion")
    return title.text, kind, tr("You") if title.is_overruled else tr("The rule")
