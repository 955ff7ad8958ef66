"""The rows that imports skipped, and the articles that the build could not analyse."""

from itertools import islice
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, fill_dialog, label, row
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.corpus.overview import export_skipped, skipped_rows
from workflows.pairs.statistics import list_unanalysed

MOST_LISTED = 1000


class SkippedDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.resize(860, 480)
        self._workspace = workspace
        skipped = list(islice(skipped_rows(workspace.project), MOST_LISTED))
        rows = [(Path(file).name, str(line or ""), reason) for file, line, reason in skipped]
        rows += [
            (own_id or headline[:30], "", why) for own_id, headline, why in list_unanalysed(workspace.project)
        ]
        self.table = Table(tr("Skipped rows"))
        self.table.show_rows((tr("File or article"), tr("Line"), tr("Reason")), rows)
        advice = tr(
            "Mend these rows and import the file again. Articles that are in already are not added twice."
        )
        cut = label(tr("The first {count:,} are shown.", count=MOST_LISTED), "muted")
        self.export_button = button(tr("Export…"), self._export, "export")
        self.export_button.setEnabled(bool(skipped))
        actions = row(cut, None, self.export_button, button(tr("Close"), self.accept))
        fill_dialog(self, tr("Skipped rows"), label(advice, "muted", wrap=True), self.table, actions)
        cut.setVisible(len(skipped) == MOST_LISTED)

    def _export(self) -> None:
        if target := dialogs.choose_target(self, tr("Export"), "skipped", dialogs.TABLE_KINDS):
            self._workspace.start_export(export_skipped, self._workspace.project, target=target)
