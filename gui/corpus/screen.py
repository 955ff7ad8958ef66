"""The Corpus screen: import articles, build their pairs, and choose the threshold."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD, Method
from gui.corpus.build_panel import BuildPanel
from gui.corpus.funnel import Funnel
from gui.corpus.threshold import ThresholdSlider, ThresholdTable
from gui.screen import Screen
from gui.widgets import dialogs
from gui.widgets.basics import button, card, column, empty_state, label, panel, row
from gui.widgets.choice import Choice
from gui.workspace import Workspace
from storage.formats.articles.reader import SUFFIXES
from workflows.corpus.importing import ImportReport, import_articles
from workflows.corpus.overview import Overview, corpus_overview, threshold_table
from workflows.pairs.statistics import set_threshold


class CorpusScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Corpus"))
        self.setAcceptDrops(True)
        self._overview: Overview | None = None
        self.note = label("", "warning", wrap=True)
        self.report = label("", "success", wrap=True)
        self.articles, self.pairs, self.vocabulary = (label("0", "title") for _ in range(3))
        self.build_panel = BuildPanel(workspace)
        self.funnel, self.slider, self.table = Funnel(), ThresholdSlider(), ThresholdTable()
        self.method = Choice(tr("Method"), {method: method.value for method in Method})
        self.method.choose(DEFAULT_METHOD)
        self._rule = label("", "muted", wrap=True)
        self.skipped_button = button("", self._show_skipped, "alert-outline")
        self.export_button = button(tr("Export table…"), self._export_table, "export")
        self._actions = panel(row(self.skipped_button, *self._header_buttons()))
        self._pages = QStackedWidget()
        self._lay_out()
        self.build_panel.advanced.connect(self._refresh_when_visible)
        self.method.currentIndexChanged.connect(self._show_choice)
        self.slider.sliderMoved.connect(self._show_choice)
        self.slider.valueChanged.connect(self._save_threshold)

    def refresh(self) -> None:
        overview = self._overview = self.workspace.attempt(corpus_overview, self.workspace.project)
        if overview is None:
            return
        statistics = overview.statistics
        self._pages.setCurrentIndex(bool(statistics.articles))
        self._actions.setVisible(bool(statistics.articles))
        self.note.setVisible(overview.has_fiction)
        skipped = overview.skipped + statistics.unanalysed
        self.skipped_button.setText(tr("Skipped rows: {count:,}", count=skipped))
        self.skipped_button.setVisible(bool(skipped))
        self.articles.setText(f"{statistics.articles:,}")
        self.build_panel.show_overview(overview)
        self.table.show_table(threshold_table(statistics))
        self.slider.show_threshold(overview.threshold)
        self._show_choice()

    def preview(self, paths: Sequence[Path]) -> None:
        from gui.corpus.import_dialog import ImportDialog

        def start() -> None:
            project, options = self.workspace.project, dialog.options()
            job = self.workspace.start_job(tr("Importing"), import_articles, project, paths, options)
            job.succeeded.connect(self._show_report)

        if paths:
            dialog = self.import_dialog = ImportDialog(self.workspace, paths, self)
            dialog.accepted.connect(start)
            dialog.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.preview(_local_paths(event.mimeData()))
        _accept_as_copy(event)

    def _header_buttons(self) -> list[QWidget]:
        return [
            button(tr("Dictionary…"), self._edit_dictionary, "book-alphabet"),
            button(tr("Import a folder…"), self._choose_folder, "folder-outline"),
            button(tr("Import files…"), self._choose_files, "import"),
        ]

    def _lay_out(self) -> None:
        self.note.setText(
            tr(
                "The sample's articles and references are fictional and model-written. "
                "For your own news, choose Project → New."
            )
        )
        self.vocabulary.setToolTip(tr("Words that occur at least five times in the pairs' sources."))
        self.slider.setToolTip(tr("The share of a headline's content words that its first sentence has too."))
        totals = row(
            _figure(self.articles, tr("Articles")),
            _figure(self.pairs, tr("Pairs")),
            _figure(self.vocabulary, tr("Vocabulary")),
        )
        totals.setSpacing(20)
        ratio_heading = row(label(tr("Match ratio"), "heading"), self._rule, self.method)
        ratio_heading.setStretch(1, 1)
        table_heading = row(
            label(tr("Pairs and vocabulary per threshold"), "heading"), None, self.export_button
        )
        content = column(
            _two_columns(card("", totals), card("", self.build_panel)),
            _two_columns(
                card(tr("Articles removed by each filter"), self.funnel), card("", ratio_heading, self.slider)
            ),
            card("", table_heading, self.table),
        )
        content.setStretch(1, 1)
        self._pages.addWidget(self._empty_state())
        self._pages.addWidget(panel(content))
        self.header.addWidget(self._actions)
        for part in (self.note, self.report, self._pages):
            self.body.addWidget(part)
        self.note.hide()
        self.report.hide()

    def _empty_state(self) -> QWidget:
        return empty_state(
            "tray-arrow-down",
            tr("Drop news articles here"),
            tr(
                "Each needs a headline and a body. Sentei reads CSV, TSV, Excel, JSON,\n"
                "folders of text files, Mainichi data, the livedoor corpus and Wikinews dumps."
            ),
            button(tr("Import files…"), self._choose_files, "import", primary=True),
            button(tr("Import a folder…"), self._choose_folder, "folder-outline"),
        )

    def _show_choice(self) -> None:
        if self._overview is None:
            return
        statistics, method = self._overview.statistics, self.method.value
        threshold = self.slider.threshold
        self.pairs.setText(f"{statistics.pairs(method, threshold):,}")
        self.vocabulary.setText(f"{statistics.vocabulary(method, threshold):,}")
        self.funnel.show_steps(statistics.built, statistics.funnel(method, threshold))
        self.slider.show_bins(statistics.histogram(method))
        self.table.mark(method, threshold)
        above = tr("Pairs above {threshold} are exported and trained on.", threshold=threshold)
        self._rule.setText(above if threshold < 1 else tr("Only full matches are exported and trained on."))

    def _save_threshold(self) -> None:
        self.workspace.write(set_threshold, self.workspace.project, self.slider.threshold)

    def _show_report(self, report: ImportReport) -> None:
        self.report.setText(report.summary)
        self.report.show()
        if report.added:
            self.build_panel.build_imported()

    def _choose_files(self) -> None:
        kinds = {tr("Articles"): " ".join(suffix[1:] for suffix in SUFFIXES)}
        self.preview(dialogs.choose_files(self, tr("Import articles"), kinds, several=True))

    def _choose_folder(self) -> None:
        if folder := dialogs.choose_folder(self, tr("Import articles")):
            self.preview([folder])

    def _show_skipped(self) -> None:
        from gui.corpus.skipped_dialog import SkippedDialog

        self.skipped_dialog = SkippedDialog(self.workspace, self)
        self.skipped_dialog.open()

    def _edit_dictionary(self) -> None:
        from gui.corpus.dictionary_dialog import DictionaryDialog

        DictionaryDialog(self.workspace, self).exec()

    def _export_table(self) -> None:
        target = dialogs.choose_target(self, tr("Export"), "thresholds", dialogs.RESULT_KINDS)
        if self._overview and target:
            self.workspace.export(threshold_table(self._overview.statistics).write, target)


def _figure(number: QWidget, name: str) -> QLayout:
    layout = column(None, number, label(name, "muted"), None)
    layout.setSpacing(0)
    return layout


def _two_columns(left: QWidget, right: QWidget) -> QLayout:
    layout = row(left, right)
    layout.setStretch(0, 4)
    layout.setStretch(1, 5)
    return layout


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    # A file manager deletes what was accepted as a move.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
