from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from core.i18n import tr
from core.language.words import MAX_SENTENCE_LENGTH
from core.spans import Span, Spans
from gui.compare.result_view import ResultView
from gui.compare.sheet_rows import SheetRows
from gui.compare.source_editor import SourceEditor
from gui.widgets import dialogs
from gui.widgets.basics import (
    button,
    card,
    column,
    empty_state,
    label,
    named,
    panel,
    row,
    tab_column,
)
from gui.widgets.choice import Choice
from gui.widgets.table import Table
from gui.workspace import Workspace
from storage.formats.sentence_files import SentenceSheet, read_sentence_sheet, sheet_of_lines
from workflows.compress.compressing import NO_PINS, Length
from workflows.compress.sheet import drafts_of, export_sheet
from workflows.systems import SystemChoice

FIRST_LIMIT = 40


class SheetTab(QWidget):
    """For editors: many sentences fitted to one limit, each adjustable by clicking."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.rows = SheetRows(workspace)
        self._sheet = sheet_of_lines([])
        self._systems: list[SystemChoice] = []

        self.editor = SourceEditor(tr("Sentences"), tr("Paste sentences here, one a line"), self._read_editor)
        self.length = named(QSpinBox(minimum=1, maximum=MAX_SENTENCE_LENGTH, value=FIRST_LIMIT), tr("Limit"))
        self.half_width = QCheckBox(tr("Half-width characters count as half"))
        self.system = Choice[int](tr("System"), {})
        self.source_column = Choice[int](tr("Source column"), {})
        self.own_limits = QCheckBox()
        self.refits = QCheckBox(tr("Refit the other words after each click"))
        self.refits.setChecked(True)
        self.table = Table(tr("Compressions"), stretch=1)
        self.view = ResultView(source_size=12)
        self.reset_button = button(tr("Undo my changes"), self._reset, "restore")
        self.open_button = button(tr("Open a sheet…"), self._open, "table-large")
        self.copy_button = button(tr("Copy all"), self._copy_all, "content-copy")
        self.export_button = button(tr("Export…"), self._export, "export", primary=True)
        self.summary, self._file = label("", "muted"), label()
        self._lay_out()
        self._connect()

    def offer(self, systems: Sequence[SystemChoice]) -> None:
        usable = sorted(
            (s for s in systems if s.takes_pins and not s.missing), key=lambda s: not s.is_default
        )
        if usable != self._systems:
            self._systems = usable
            self.system.offer(dict(enumerate(system.name for system in usable)))
            self.system.choose(0)
            self.system.setVisible(len(usable) > 1)
            self._refit()

    def _lay_out(self) -> None:
        close = button(tr("Close the sheet"), self._read_editor, "close")
        self._opened = panel(
            row(self._file, None, self.own_limits, label(tr("Source column")), self.source_column, close)
        )
        self._opened.hide()
        hint = label(tr("Click a word to keep or drop it."), "muted")
        detail = card("", self.view, row(hint, None, self.refits, self.reset_button))
        results = column(self.table, detail)
        results.setStretch(0, 1)
        self._pages = QStackedWidget()
        advice = tr(
            "Paste sentences above or open a sheet, and set the limit. Nothing is added to the project."
        )
        opener = button(tr("Open a sheet…"), self._open, "table-large", primary=True)
        self._pages.addWidget(
            empty_state("content-cut", tr("Fit sentences into N characters"), advice, opener)
        )
        self._pages.addWidget(panel(results))
        controls = row(
            *(label(tr("Limit")), self.length, self.half_width, self.system, None, self.summary),
            *(self.open_button, self.copy_button, self.export_button),
        )
        layout = tab_column(self.editor, self._opened, controls, self._pages)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        for changed in (self.length.valueChanged, self.half_width.toggled, self.system.activated):
            changed.connect(self._refit)
        self.source_column.activated.connect(self._choose_column)
        self.own_limits.clicked.connect(lambda: self._show_sheet(self._sheet))
        self.table.row_selected.connect(self._show_current)
        self.view.word_picked.connect(self._adjust)
        self.rows.changed.connect(self._show_rows)

    def _read_editor(self) -> None:
        self._opened.hide()
        self.editor.show()
        self._show_sheet(self.workspace.attempt(sheet_of_lines, self.editor.toPlainText().split("\n")))

    def _open(self) -> None:
        kinds = {tr("Sheets and text"): "xlsx csv tsv txt jsonl json"}
        for path in dialogs.choose_files(self, tr("Open a sheet"), kinds):
            if sheet := self.workspace.attempt(read_sentence_sheet, path):
                self._file.setText(path.name)
                self._offer_own_limits(sheet)
                self.source_column.offer(dict(enumerate(name[:30] for name in sheet.header)))
                self.source_column.choose(sheet.source_column)
                self.editor.hide()
                self._opened.show()
                self._show_sheet(sheet)

    def _offer_own_limits(self, sheet: SentenceSheet) -> None:
        """Off at first: a column named length may well hold the sources' lengths."""
        self.own_limits.setChecked(False)
        self.own_limits.setVisible(sheet.length_column is not None)
        if sheet.length_column is not None:
            self.own_limits.setText(
                tr("Use the limits in the column {name}", name=sheet.header[sheet.length_column])
            )

    def _choose_column(self, number: int) -> None:
        self._show_sheet(replace(self._sheet, source_column=number))

    def _show_sheet(self, sheet: SentenceSheet | None) -> None:
        if sheet is None:
            return
        self._sheet = sheet
        header = ("#", tr("Compression"), tr("Characters"), tr("Warnings"))
        self.table.show_rows(header, [(number, "", "", "") for number in range(1, len(sheet.rows) + 1)])
        self.table.setColumnWidth(2, 90)
        self.table.setColumnWidth(3, 280)
        self._pages.setCurrentIndex(1 if sheet.rows else 0)
        self.rows.replace(
            drafts_of(sheet if self.own_limits.isChecked() else replace(sheet, length_column=None))
        )
        self.table.selectRow(0)

    def _refit(self) -> None:
        length = Length(self.length.value(), half_width=self.half_width.isChecked())
        self.rows.refit(self._systems[self.system.value], length)

    def _show_rows(self, numbers: Sequence[int]) -> None:
        model = self.table.content
        for number in numbers:
            model.rows[number] = self._cells(number)
        if numbers:
            model.dataChanged.emit(model.index(min(numbers), 0), model.index(max(numbers), 3))
        total, waiting = len(self.rows.drafts), self.rows.waiting
        if waiting:
            text = tr("Compressing… {done:,} of {total:,}", done=total - waiting, total=total)
        else:
            warned = sum(bool(each.warning) for each in self.rows.all_fitted())
            text = tr("Sentences: {total:,}, with warnings: {warned:,}", total=total, warned=warned)
        self.summary.setText(self.rows.refusal or (text if total else ""))
        for action in (self.copy_button, self.export_button):
            action.setEnabled(bool(total) and not waiting)
        self._show_current()

    def _cells(self, number: int) -> tuple[object, ...]:
        name = f"{number + 1} ✎" if self.rows.drafts[number].is_adjusted else number + 1
        fitted = self.rows.fitted(number)
        if fitted is None:
            return name, "…", "", ""
        count = f"{fitted.characters:g} / {fitted.limit.length:g}" if fitted.limit else ""
        return name, fitted.result.compression.text, count, f"⚠ {fitted.warning}" if fitted.warning else ""

    def _show_current(self) -> None:
        number = self.table.currentIndex().row()
        if not 0 <= number < len(self.rows.drafts):
            return
        draft, fitted = self.rows.drafts[number], self.rows.fitted(number)
        self.reset_button.setEnabled(draft.is_adjusted)
        if fitted and fitted.limit:
            self.view.show_result(fitted.result, fitted.limit, fitted.words, draft.pins)
        elif fitted or self.view.source.markup.source != draft.source:
            self.view.show_message(fitted.error if fitted else tr("Loading the model…"))

    def _adjust(self, word: Span, kept: Spans) -> None:
        number = self.table.currentIndex().row()
        draft = self.rows.drafts[number]
        if self.refits.isChecked():
            self.rows.adjust(number, draft.pinned(word, kept))
        else:
            self.rows.adjust(number, draft.flipped(word, kept if draft.exact is None else draft.exact))

    def _reset(self) -> None:
        number = self.table.currentIndex().row()
        self.rows.adjust(number, replace(self.rows.drafts[number], pins=NO_PINS, exact=None))

    def _copy_all(self) -> None:
        fitted = self.rows.all_fitted()
        lines = (" ".join(each.result.compression.text.splitlines()) for each in fitted)
        QApplication.clipboard().setText("\n".join(lines))
        self.rows.mark_saved(self.rows.drafts)
        warned = sum(bool(each.warning) for each in fitted)
        self.workspace.noticed.emit(
            tr("Copied. Sentences: {total:,}, with warnings: {warned:,}", total=len(fitted), warned=warned)
        )

    def _export(self) -> None:
        if target := dialogs.choose_target(self, tr("Export"), "compressed", dialogs.TABLE_KINDS):
            drafts, fitted = list(self.rows.drafts), self.rows.all_fitted()
            job = self.workspace.start_export(export_sheet, self._sheet, fitted, target=target)
            job.succeeded.connect(lambda _: self.rows.mark_saved(drafts))
