"""One study: how far it is, what can be done with it, and its results."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QProgressBar, QPushButton, QTabWidget, QWidget

from core.evaluate.studies.items import system_label
from core.evaluate.studies.method import listed
from core.evaluate.studies.results import Results
from core.evaluate.studies.study import Study
from core.i18n import tr
from gui.studies.items_tab import ItemsTab
from gui.studies.raters_tab import RatersTab
from gui.studies.results_tab import ResultsTab
from gui.theme import icon
from gui.widgets import dialogs
from gui.widgets.basics import button, card, column, label, panel, row, tab_column
from gui.workspace import Workspace
from workflows.studies.export import export_ratings
from workflows.studies.report import export_report, method_paragraphs, study_results


class StudyPage(QWidget):
    rating_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.results: Results | None = None
        self._design, self._state = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self.rate_button = button(tr("Rate here"), self.rating_requested.emit, "star-outline", primary=True)
        about = column(self._design, self._state)
        about.setSpacing(0)
        top = row(
            about,
            self.rate_button,
            button(tr("Hand out…"), self.hand_out, "send-outline"),
            button(tr("Collect…"), self.collect, "import"),
            self._export_button(),
        )
        top.setStretch(0, 1)
        self.results_tab = ResultsTab(self.rating_requested.emit)
        self.items_tab, self.raters_tab = ItemsTab(), RatersTab(workspace)
        self.method = QPlainTextEdit(readOnly=True)
        self.method.setAccessibleName(tr("Method paragraph"))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.results_tab, tr("Results"))
        self.tabs.addTab(self.items_tab, tr("Worst and disputed"))
        self.tabs.addTab(self.raters_tab, tr("Raters"))
        self.tabs.addTab(panel(tab_column(self.method)), tr("Method paragraph"))
        self.setLayout(column(card("", top, self._bar), self.tabs))

    @property
    def _study(self) -> Study:
        assert self.results
        return self.results.study

    def show_study(self, study_id: int) -> None:
        self.results = results = self._workspace.attempt(study_results, self._workspace.project, study_id)
        self.setEnabled(results is not None)
        if results is None:
            return
        self._show_state(results)
        for tab in (self.results_tab, self.items_tab, self.raters_tab):
            tab.show_results(results)
        self.method.setPlainText("\n\n".join(paragraph for _, paragraph in method_paragraphs(results)))

    def hand_out(self) -> None:
        from gui.studies.hand_out_dialog import HandOutDialog

        self.dialog: QWidget = HandOutDialog(self._workspace, self._study, self)
        self.dialog.show()

    def collect(self) -> None:
        from gui.studies.collect_dialog import CollectDialog

        kinds = {tr("Raters' files"): "json xlsx csv tsv jsonl"}
        if files := dialogs.choose_files(self, tr("Collect ratings"), kinds, several=True):
            self.dialog = CollectDialog(self._workspace, self._study, files, self)
            self.dialog.show()

    def export_ratings(self, wide: bool = False) -> None:
        title, kinds = tr("Exporting ratings"), {"CSV": "csv", "Excel": "xlsx", "TSV": "tsv"}
        if target := self._target(tr("Export ratings"), kinds):
            options = {
                "wide": wide,
                "real_ids": self.real_ids.isChecked(),
                "everything": self.everything.isChecked(),
            }
            workspace, name = self._workspace, self._study.plan.name
            job = workspace.start_job(title, export_ratings, workspace.project, target, name, **options)
            job.succeeded.connect(
                lambda count: workspace.noticed.emit(
                    tr("Wrote {count:,} rows to {path}.", count=count, path=target)
                )
            )

    def export_report(self) -> None:
        if target := self._target(
            tr("Export the report"), {"HTML": "html", "Markdown": "md", "LaTeX": "tex"}
        ):
            workspace = self._workspace
            job = workspace.start_job(
                tr("Writing the report"), export_report, workspace.project, self._study.id, target
            )
            job.succeeded.connect(
                lambda _: workspace.noticed.emit(tr("Wrote {path}, with its figures beside it.", path=target))
            )

    def _target(self, title: str, kinds: dialogs.FileKinds) -> Path | None:
        return dialogs.choose_target(
            self, title, re.sub(r"\W+", "-", self._study.plan.name).strip("-"), kinds
        )

    def _export_button(self) -> QPushButton:
        made = QPushButton(icon("export"), tr("Export") + "  ")
        menu = QMenu(made)
        menu.addAction(tr("Ratings, a row per system (long)…"), partial(self.export_ratings, False))
        menu.addAction(tr("Ratings, a column per system (wide)…"), partial(self.export_ratings, True))
        menu.addAction(tr("Report with figures…"), self.export_report)
        menu.addSeparator()
        self.real_ids = menu.addAction(tr("Ratings with outside raters' real ids"))
        self.everything = menu.addAction(tr("Ratings with practice, checks and excluded raters"))
        for option in (self.real_ids, self.everything):
            option.setCheckable(True)
        made.setMenu(menu)
        return made

    def _show_state(self, results: Results) -> None:
        study = results.study
        planned, done = study.planned, study.rated
        self._design.setText(listed(map(system_label, study.systems)))
        state = tr(
            "Items: {items:,} · Raters per item: {each} · Rated: {done:,} of {planned:,} · "
            "Shares not handed out: {waiting}",
            items=len(study.items),
            each=study.plan.raters_per_item,
            done=done,
            planned=planned,
            waiting=sum(each.channel is None for each in study.assignments),
        )
        self._state.setText(state)
        self._bar.setRange(0, planned)
        self._bar.setValue(min(done, planned))
        doubtful = sum(bool(each.flags) and not each.rater.excluded for each in results.raters)
        title = tr("Raters ({count} doubtful)", count=doubtful) if doubtful else tr("Raters")
        self.tabs.setTabText(self.tabs.indexOf(self.raters_tab), title)
