"""What a merge brought, how far each annotator has got, and how far they agree."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, fill_dialog, label, row
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.teams.agreement import TeamReport
from workflows.teams.merging import Merged


class AgreementDialog(QDialog):
    """Accepted when the user wants to settle the conflicts."""

    def __init__(
        self, workspace: Workspace, report: TeamReport, merged: Sequence[Merged], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._report = report
        self.resize(860, 580)
        self.members, self.table = Table(tr("Annotators")), Table(tr("Agreement"))
        for view, table in ((self.members, report.members_table), (self.table, report.table)):
            view.show_rows(table.header, table.rows)
        self.members.setMaximumHeight(130)
        self.news = [label(each.report, "error" if each.error else "", wrap=True) for each in merged]
        advice = tr(
            "Cohen's κ on keeping or dropping each word. Two people who accept the same automatic pair agree "
            "on all its words, so pairs that either changed are the stricter test."
        )
        save = button(tr("Save the table…"), self._save)
        save.setEnabled(bool(report.agreement))
        self.settle_button = button(tr("Settle conflicts…"), self.accept, primary=True)
        self.settle_button.setEnabled(bool(report.conflicts))
        self.settle_button.setDefault(True)
        close = button(tr("Close"), self.reject)
        buttons = row(save, label(report.summary), None, close, self.settle_button)
        fill_dialog(
            self,
            tr("Agreement"),
            *self.news,
            self.members,
            label(advice, "muted", wrap=True),
            self.table,
            buttons,
        )
        self.members.setVisible(bool(report.members))

    def _save(self) -> None:
        if target := dialogs.choose_target(self, tr("Agreement"), "agreement", dialogs.RESULT_KINDS):
            self._workspace.export(self._report.table.write, target)
