"""Draws a random sample, and shows what its review says about each threshold."""

from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, fill_dialog, label, named, row
from gui.widgets.choice import Choice
from gui.widgets.forms import captioned, number_box, seed_box
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.corrections.audit import LARGEST_SAMPLE, AuditReport, draw_audit, list_audits, report_audit


class AuditDialog(QDialog):
    """Accepted when the user wants to review the sample of `report`."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.report: AuditReport | None = None
        self.resize(760, 540)
        self.count, self.seed = named(number_box(100, 1, LARGEST_SAMPLE), tr("Pairs")), seed_box()
        self.threshold = QDoubleSpinBox(minimum=0, maximum=1, singleStep=0.1, decimals=1, value=0.1)
        self.threshold.setAccessibleName(tr("Lowest threshold"))
        self.table = Table(tr("Audit"))
        self.audits = Choice[int](tr("Audit"), {})
        self.audits.setMinimumWidth(260)
        self.audits.currentIndexChanged.connect(self._show_report)
        self.draw_button = button(tr("Draw a new sample"), self._draw, "dice-multiple-outline")
        self.review_button = button(tr("Review the sample"), self.accept, primary=True)
        self._save_button = button(tr("Save the table…"), self._save)
        advice = tr(
            "Review a random sample of pairs to learn what share of all pairs needs no correction, "
            "at each threshold. Until the sample is finished, the figures are provisional."
        )
        fill_dialog(
            self,
            tr("Audit"),
            label(advice, "muted", wrap=True),
            row(*captioned(self.count, self.threshold, self.seed), None, self.draw_button),
            self.table,
            row(self.audits, self._save_button, None, button(tr("Close"), self.reject), self.review_button),
        )
        self._list_audits()

    def _list_audits(self) -> None:
        audits = list_audits(self._workspace.project)
        self.audits.add({audit.id: audit.title for audit in audits})
        self.audits.setCurrentIndex(len(audits) - 1)
        self.seed.setValue(len(audits))
        for each in (self.audits, self._save_button, self.review_button):
            each.setEnabled(bool(audits))
        (self.review_button if audits else self.draw_button).setDefault(True)

    def _draw(self) -> None:
        request = self.count.value(), self.seed.value(), self.threshold.value()
        if self._workspace.attempt(draw_audit, self._workspace.project, *request):
            self._list_audits()

    def _show_report(self) -> None:
        self.report = report_audit(self._workspace.project, self.audits.value)
        table = self.report.table
        self.table.show_rows(table.header, table.rows)

    def _save(self) -> None:
        if self.report and (
            target := dialogs.choose_target(self, tr("Audit"), "audit", dialogs.RESULT_KINDS)
        ):
            self._workspace.export(self.report.table.write, target)
