"""Who rated, what is doubtful about them, and the choice to exclude them."""

from PySide6.QtWidgets import QLineEdit, QWidget

from core.evaluate.studies.flags import RaterReview
from core.evaluate.studies.results import Results
from core.i18n import tr
from gui.widgets.basics import button, label, row, show_or_hide, tab_column
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.studies.management import set_excluded
from workflows.studies.tables import conflict_lines, raters_table

CONFLICTS_SHOWN = 5


class RatersTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._results: Results | None = None
        self.table = Table(tr("Raters"))
        self.table.row_selected.connect(self._show_rater)
        self._doubts = label(role="warning", wrap=True)
        self.reason = QLineEdit(placeholderText=tr("Reason, for the report (default: the flags)"))
        self.reason.setAccessibleName(self.reason.placeholderText())
        self.toggle = button(tr("Exclude"), self._toggle_exclusion, "account-cancel-outline")
        self.setLayout(tab_column(self.table, self._doubts, row(self.reason, self.toggle)))

    def show_results(self, results: Results) -> None:
        self._results, chosen = results, self.table.currentIndex().row()
        content = raters_table(results, named=True)
        self.table.show_rows(content.header, content.rows)
        self.table.selectRow(chosen if 0 <= chosen < len(results.raters) else 0)
        self._show_rater()

    @property
    def _chosen(self) -> RaterReview | None:
        number = self.table.currentIndex().row()
        return self._results.raters[number] if self._results and number >= 0 else None

    def _show_rater(self) -> None:
        chosen, doubts = self._chosen, []
        excluded = bool(chosen and chosen.rater.excluded)
        if chosen and self._results:
            study = self._results.study
            conflicts = [each for each in study.conflicts if each.rater == chosen.rater.number]
            doubts = [*map(str, chosen.flags), *conflict_lines(study, conflicts[:CONFLICTS_SHOWN])]
        show_or_hide(self._doubts, "\n".join(doubts))
        self.reason.setText(chosen.rater.exclusion_reason if chosen else "")
        self.reason.setEnabled(bool(chosen) and not excluded)
        self.toggle.setText(tr("Count again") if excluded else tr("Exclude"))
        self.toggle.setEnabled(bool(chosen))

    def _toggle_exclusion(self) -> None:
        if self._results and self._chosen:
            rater, study = self._chosen.rater, self._results.study
            reason = "" if rater.excluded else self.reason.text().strip()
            workspace = self._workspace
            workspace.write(
                set_excluded, workspace.project, study.id, rater.number, not rater.excluded, reason
            )
