"""The worst and the most disputed outputs, one click from their text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QScrollArea, QSplitter, QWidget

from core.evaluate.studies.items import system_label
from core.evaluate.studies.method import listed
from core.evaluate.studies.results import Results, ScoredText
from core.i18n import tr
from gui.widgets.basics import card, column, label, panel, row
from gui.widgets.table import Table
from workflows.studies.tables import notable_texts, texts_table


class ItemsTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._results: Results | None = None
        self._texts: list[ScoredText] = []
        self.choice = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.choice.setAccessibleName(tr("Outputs"))
        self.choice.activated.connect(self._list_texts)
        self.table = Table(tr("Outputs"))
        self.table.row_selected.connect(self._show_item)
        self.detail = QScrollArea(widgetResizable=True)
        splitter = QSplitter(Qt.Orientation.Horizontal)
        splitter.addWidget(self.table)
        splitter.addWidget(self.detail)
        splitter.setSizes([1000, 800])
        layout = column(row(self.choice, None), splitter)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)

    def show_results(self, results: Results) -> None:
        self._results, chosen = results, self.choice.currentIndex()
        self.choice.clear()
        self.choice.addItems([caption for caption, _, _ in notable_texts(results)])
        self.choice.setCurrentIndex(chosen if 0 <= chosen < self.choice.count() else 0)
        self._list_texts()

    def _list_texts(self) -> None:
        if self._results:
            caption, criterion, self._texts = notable_texts(self._results)[self.choice.currentIndex()]
            content = texts_table(self._texts, criterion, caption)
            self.table.show_rows(content.header, content.rows)
            self.detail.setWidget(QWidget())
            self.table.selectRow(0)

    def _show_item(self, number: int) -> None:
        if self._results:
            chosen = self._texts[number].shown
            item = self._results.study.items[chosen.item]
            parts = [label(tr("Source"), "muted"), _selectable(item.source, "")]
            for text, outputs in sorted(
                item.outputs_by_text.items(), key=lambda each: each[0] != chosen.text
            ):
                parts.append(label(listed(system_label(output.system) for output in outputs), "muted"))
                parts.append(_selectable(text, "warning" if text == chosen.text else ""))
            self.detail.setWidget(panel(column(card("", *parts, None))))


def _selectable(text: str, role: str) -> QWidget:
    made = label(text, role, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made
