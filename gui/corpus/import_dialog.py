"""Shows what an import would read, and lets the user choose the columns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QGridLayout, QWidget

from core.article import Article
from core.i18n import tr, translatable
from gui.widgets.basics import button, column, fill_dialog, label, panel, row, show_or_hide
from gui.widgets.choice import Choice
from gui.widgets.forms import captioned
from gui.widgets.table import Table
from gui.workspace import Workspace
from storage.formats.articles.dates import DateOrder
from storage.formats.articles.reader import ImportOptions
from storage.formats.records import SkippedRow
from storage.formats.text import printable
from workflows.corpus.importing import Preview, preview_import

FIELD_LABELS = {
    "headline": translatable("Headline"),
    "body": translatable("Body"),
    "id": translatable("Article id"),
    "date": translatable("Date"),
    "publisher": translatable("Publisher"),
    "section": translatable("Section"),
}
ENCODINGS: dict[str | None, str] = {
    "utf-8-sig": "UTF-8",
    "cp932": "Shift_JIS",
    "euc_jis_2004": "EUC-JP",
    "utf-16": "UTF-16",
}
DATE_ORDERS = {
    DateOrder.YMD: translatable("Year, month, day"),
    DateOrder.MDY: translatable("Month, day, year"),
    DateOrder.DMY: translatable("Day, month, year"),
}
LONGEST_CELL = 120
WIDEST_COLUMN = 300


class ImportDialog(QDialog):
    def __init__(self, workspace: Workspace, paths: Sequence[Path], parent: QWidget) -> None:
        super().__init__(parent)
        self.resize(1040, 600)
        self._workspace, self.paths = workspace, list(dict.fromkeys(paths))
        self._header: Sequence[str] = ()
        # Only what the user changed, so that other files' columns are still found by their names.
        self._chosen: dict[str, int] = {}
        self.file = Choice(tr("File"), {path: printable(str(path)) for path in self.paths})
        self.encoding = Choice(tr("Encoding"), {None: tr("Automatic"), **ENCODINGS})
        orders: dict[DateOrder | None, str] = {order: tr(name) for order, name in DATE_ORDERS.items()}
        self.date_order = Choice(tr("Date order"), {None: tr("Automatic"), **orders})
        for choice in (self.file, self.encoding, self.date_order):
            choice.currentIndexChanged.connect(self._read)
        self.no_header = QCheckBox(tr("The first row is an article, not column names"))
        self.no_header.toggled.connect(self._read)
        self.fields = {name: QComboBox() for name in FIELD_LABELS}
        self._columns = panel(column(self._field_grid(), self.no_header))
        self.table = Table(tr("Preview"), stretch=1)
        self.problem = label("", "warning", wrap=True)
        self.status = label("", "muted")
        self.import_button = button(tr("Import"), self.accept, "import", primary=True)
        self.import_button.setDefault(True)
        self._lay_out()
        self._read()

    def options(self) -> ImportOptions:
        columns = {name: self._name_of(index) for name, index in self._chosen.items()}
        return ImportOptions(columns, self.encoding.value, self.date_order.value)

    def _lay_out(self) -> None:
        self.file.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.file.setMinimumContentsLength(48)
        settings = row(*captioned(self.file), None, *captioned(self.encoding, self.date_order))
        actions = row(self.status, None, button(tr("Cancel"), self.reject), self.import_button)
        fill_dialog(self, tr("Import articles"), settings, self._columns, self.problem, self.table, actions)
        self._columns.hide()
        self.problem.hide()

    def _field_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, (name, box) in enumerate(self.fields.items()):
            box.setAccessibleName(tr(FIELD_LABELS[name]))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(partial(self._choose, name))
            grid.addWidget(label(tr(FIELD_LABELS[name]), "muted"), 0, place)
            grid.addWidget(box, 1, place)
        return grid

    def _choose(self, field: str, position: int) -> None:
        self._chosen[field] = position - 1
        self._read()

    def _name_of(self, index: int) -> str:
        if not 0 <= index < len(self._header):
            return ""
        name = self._header[index]
        is_usable = name.strip() and self._header.count(name) == 1 and not self.no_header.isChecked()
        return name if is_usable else str(index + 1)

    def _read(self) -> None:
        self.import_button.setEnabled(False)
        self.status.setText(tr("Reading…"))
        self._workspace.ask(preview_import, self.file.value, self.options(), then=self._show)

    def _show(self, preview: Preview) -> None:
        if not self._chosen or len(preview.header) != len(self._header):
            self._header = preview.header
        self._columns.setVisible(bool(self._header))
        for name, box in self.fields.items():
            box.clear()
            box.addItems([tr("(none)"), *(text[:40] or str(n) for n, text in enumerate(self._header, 1))])
            box.setCurrentIndex(self._chosen.get(name, preview.columns.get(name, -1)) + 1)
        self.table.show_rows([tr(text) for text in FIELD_LABELS.values()], map(_cells, preview.rows))
        for index in range(len(FIELD_LABELS)):
            self.table.setColumnWidth(index, min(self.table.columnWidth(index), WIDEST_COLUMN))
        skipped = [each for each in preview.rows if isinstance(each, SkippedRow)]
        show_or_hide(self.problem, preview.problem)
        counts = tr(
            "Rows shown: {shown}. To be skipped: {skipped}.", shown=len(preview.rows), skipped=len(skipped)
        )
        self.status.setText(counts)
        self.import_button.setEnabled(len(skipped) < len(preview.rows))


def _cells(entry: Article | SkippedRow) -> list[str]:
    if isinstance(entry, SkippedRow):
        place = tr("Line {line}", line=entry.line) if entry.line > 1 else Path(entry.file).name
        return ["⚠ " + tr("Skipped: {place}", place=place), entry.reason, "", "", "", ""]
    return [text[:LONGEST_CELL].replace("\n", " ") for text in vars(entry).values()]
