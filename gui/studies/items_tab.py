"""The worst and the most disputed outputs, one click from their text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSplitter, QWidget

from core.evaluate.studies.items import system_label
from core.evaluate.studies.method import listed
from core.evaluate.studies.results import Results, ScoredText
from core.i18n import tr
from gui.widgets.basics import card, column, label, panel, row, selectable, tab_column
from gui.widgets.choice import Choice
from gui.widgets.table import Table
from workflows.studies.tables import notable_texts, texts_table


class ItemsTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._results: Results | None = None
        self._texts: list[ScoredText] = []
        self.choice = Choice[int](tr("Outputs"), {})
        self.choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.choice.activated.connect(self._list_texts)
        self.table = Table(tr("Outputs"))
        self.table.row_selected.connect(self._show_item)
        self.detail = QScrollArea(widgetResizable=True)
        splitter = QSplitter(Qt.Orientation.Horizontal)
        splitter.addWidget(self.table)
        splitter.addWidget(self.detail)
        splitter.setSizes([1000, 800])
        layout = tab_column(row(self.choice, None), splitter)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_results(self, results: Results) -> None:
        self._results = results
        self.choice.offer(dict(enumerate(caption for caption, _, _ in notable_texts(results))))
        self._list_texts()

    def _list_texts(self) -> None:
        if self._results:
            caption, criterion, self._texts = notable_texts(self._results)[self.choice.value]
            content = texts_table(self._texts, criterion, caption)
            self.table.show_rows(content.header, content.rows)
            self.detail.setWidget(QWidget())
            self.table.selectRow(0)

    def _show_item(self, number: int) -> None:
        if self._results:
            chosen = self._texts[number].shown
            item = self._results.study.items[chosen.item]
            parts = [label(tr("Source"), "muted"), selectable(label(item.source, wrap=True))]
            for text, outputs in sorted(
                item.outputs_by_text.items(), key=lambda each: each[0] != chosen.text
            ):
                parts.append(label(listed(system_label(output.system) for output in outputs), "muted"))
                parts.append(selectable(label(text, "warning" if text == chosen.text else "", wrap=True)))
            self.detail.setWidget(panel(column(card("", *parts, None))))
