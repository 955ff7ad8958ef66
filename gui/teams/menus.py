"""The Team and Export buttons of the Pairs screen. Their dialogs are imported only when opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.i18n import tr
from gui.pairs.controls import quiet_button
from gui.widgets import dialogs
from gui.workspace import Workspace
from storage.pairs.listing import PairQuery
from storage.project import SUFFIX

if TYPE_CHECKING:
    from workflows.pairs.trees import Taken
    from workflows.teams.agreement import TeamReport
    from workflows.teams.merging import Merged


class TeamMenus(QObject):
    pair_requested = Signal(int)

    def __init__(
        self,
        workspace: Workspace,
        screen: QWidget,
        annotator: Callable[[], str],
        query: Callable[[], PairQuery],
    ) -> None:
        super().__init__(screen)
        self._workspace, self._screen, self._annotator, self._query = workspace, screen, annotator, query
        team = QMenu(screen)
        team.addAction(tr("Hand out slices…"), self.hand_out)
        team.addAction(tr("Merge returned slices…"), self.merge)
        team.addSeparator()
        team.addAction(tr("Agreement…"), self.measure_agreement)
        team.addAction(tr("Settle conflicts…"), self.settle_conflicts)
        self.team_button = quiet_button(tr("Team"), lambda: None, "account-multiple-outline")
        self.team_button.setMenu(team)
        self.export_button = quiet_button(tr("Export"), self.export, "export")

    def hand_out(self) -> None:
        from gui.teams.hand_out_dialog import HandOutDialog

        HandOutDialog(self._workspace, self._query(), self._screen).open()

    def merge(self) -> None:
        from workflows.teams.merging import merge_slices

        title, kinds = tr("Merge returned slices…"), {tr("Slices"): SUFFIX.lstrip(".")}
        if paths := dialogs.choose_files(self._screen, title, kinds, several=True):
            job = self._workspace.start_job(
                tr("Merging slices"), merge_slices, self._workspace.project, paths
            )
            job.succeeded.connect(self._show_merged)

    def measure_agreement(self, merged: "list[Merged] | None" = None) -> None:
        from workflows.teams.agreement import report_team

        job = self._workspace.start_job(tr("Measuring agreement"), report_team, self._workspace.project)
        job.succeeded.connect(lambda report: self._show_report(report, merged or []))

    def settle_conflicts(self) -> None:
        from gui.teams.conflicts_dialog import ConflictsDialog

        dialog = ConflictsDialog(self._workspace, self._annotator(), self._screen)
        dialog.pair_requested.connect(self.pair_requested)
        dialog.open()

    def export(self) -> None:
        from gui.teams.export_dialog import ExportDialog

        ExportDialog(self._workspace, self._screen).open()

    def import_trees(self) -> None:
        from workflows.pairs.trees import import_trees

        self._import(tr("Import CaboCha trees…"), {"CaboCha": "cabocha txt gz"}, import_trees)

    def import_offsets(self) -> None:
        from workflows.pairs.offsets import import_offsets

        self._import(tr("Import offsets…"), {tr("Offsets"): "jsonl json csv tsv xlsx gz"}, import_offsets)

    def _import(self, title: str, kinds: dialogs.FileKinds, take: "Callable[..., Taken]") -> None:
        for path in dialogs.choose_files(self._screen, title, kinds):
            job = self._workspace.start_job(title.rstrip("…"), take, self._workspace.project, path)
            job.succeeded.connect(self._show_taken)

    def _show_taken(self, taken: "Taken") -> None:
        if taken.skipped:
            dialogs.show_error(self._screen, taken.report)
        else:
            self._workspace.noticed.emit(taken.report)

    def _show_merged(self, merged: "list[Merged]") -> None:
        if all(each.error for each in merged):
            dialogs.show_error(self._screen, "\n".join(each.error for each in merged))
        else:
            self.measure_agreement(merged)

    def _show_report(self, report: "TeamReport", merged: "list[Merged]") -> None:
        from gui.teams.agreement_dialog import AgreementDialog

        dialog = AgreementDialog(self._workspace, report, merged, self._screen)
        dialog.accepted.connect(self.settle_conflicts)
        dialog.open()
