"""The results, as they stand."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from core.evaluate.studies.items import system_label
from core.evaluate.studies.results import Results
from core.i18n import tr
from gui.studies.chart import CriterionChart
from gui.widgets.basics import button, card, column, empty_state, panel
from gui.widgets.table import Table
from storage.formats.results import ResultTable
from workflows.studies.tables import result_tables


class ResultsTab(QScrollArea):
    def __init__(self, rate: Callable[[], None]) -> None:
        super().__init__(widgetResizable=True)
        self._rate = rate
        self.setAccessibleName(tr("Results"))
        # The first is the table of means.
        self.tables: list[Table] = []

    def show_results(self, results: Results) -> None:
        scrolled = self.verticalScrollBar().value()
        self.tables = []
        self.setWidget(self._content(results))
        self.verticalScrollBar().setValue(scrolled)

    def _content(self, results: Results) -> QWidget:
        if not results.scores_given:
            advice = tr(
                "Rate here, or hand the study out and collect the files. Results appear as they come."
            )
            return empty_state(
                "chart-box-outline",
                tr("No ratings yet"),
                advice,
                button(tr("Rate here"), self._rate, "star-outline"),
            )
        systems = [system_label(system) for system in results.study.systems]
        charts = QGridLayout()
        for number, each in enumerate(results.criteria):
            charts.addWidget(
                card(str(each.criterion.name), CriterionChart(each, systems)), *divmod(number, 2)
            )
        layout = column(charts, *map(self._table_card, result_tables(results)), None)
        layout.setContentsMargins(0, 10, 6, 0)
        return panel(layout)

    def _table_card(self, content: ResultTable) -> QFrame:
        table = Table(content.caption)
        table.show_rows(content.header, content.rows)
        table.setProperty("role", "plain")
        table.fit_height()
        self.tables.append(table)
        return card(content.caption, table)
