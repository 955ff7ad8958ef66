from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTableView, QWidget

from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, column, label, row
from gui.widgets.table import Table
from gui.workspace import Workspace
from storage.formats.model_archive import SUFFIX
from storage.jobs import JobState
from storage.models import TITLES
from workflows import models
from workflows.training.overview import Entry
from workflows.training.queue import discard_training


class ModelList(QWidget):
    """The queue and the trained models, with what can be done to the selected one."""

    selected = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.entries: Sequence[Entry] = ()
        # The folder of the selected entry, which outlasts a change of order or name.
        self.wanted = ""
        self.table = Table(tr("Queue and models"), stretch=3)
        self.table.setMinimumHeight(160)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.default_button = button(tr("Make it the default"), self._toggle_default, "star-outline")
        self.rename_button = button(tr("Rename…"), self._rename)
        self.export_button = button(tr("Export…"), self._export)
        self.delete_button = button(tr("Delete…"), self._delete)
        actions = (self.default_button, self.rename_button, self.export_button, self.delete_button)
        self.setLayout(column(row(label(tr("Queue and models"), "heading"), None, *actions), self.table))
        self.table.row_selected.connect(self._select)

    @property
    def current(self) -> Entry:
        return next((entry for entry in self.entries if entry.folder == self.wanted), self.entries[0])

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            header = (tr("Name"), tr("System"), tr("Status"), tr("Data"), tr("Dev score, before → after"))
            self.table.show_rows(header, [(e.name, e.kind, e.status, e.data, _score_of(e)) for e in entries])
        if entries:
            self.table.selectRow(entries.index(self.current))

    def import_model(self) -> None:
        for path in dialogs.choose_files(self, tr("Import a model"), _kinds()):
            self.workspace.start_job(
                tr("Importing the model"), models.import_model, self.workspace.project, path
            )

    def _select(self, number: int) -> None:
        entry = self.entries[number]
        self.wanted, listed = entry.folder, entry.listed
        is_default, has_files = bool(listed and listed.is_default), bool(listed and listed.folder)
        self.default_button.setText(
            tr("Go back to the shipped one") if is_default else tr("Make it the default")
        )
        self.default_button.setEnabled(is_default or (has_files and entry.kind != TITLES))
        self.rename_button.setEnabled(listed is not None)
        self.export_button.setEnabled(has_files)
        self.delete_button.setEnabled(entry.state is not JobState.RUNNING)
        self.selected.emit()

    def _toggle_default(self) -> None:
        listed, project = self.current.listed, self.workspace.project
        if listed is None:
            return
        name = models.shipped_counterpart(listed.model) if listed.is_default else listed.model.name
        warning = self.workspace.attempt(models.warning_before_default, project, name)
        if not warning or dialogs.confirm(self, warning, tr("Make it the default")):
            self.workspace.write(models.make_default, project, name)

    def _rename(self) -> None:
        name = self.current.name
        if new_name := dialogs.ask_line(self, tr("Rename"), tr("Name"), name):
            self.workspace.write(models.rename_model, self.workspace.project, name, new_name)

    def _export(self) -> None:
        name = self.current.name
        if target := dialogs.choose_target(self, tr("Export"), name.replace("/", "-"), _kinds()):
            self.workspace.start_export(models.export_model, self.workspace.project, name, target=target)

    def _delete(self) -> None:
        entry, project = self.current, self.workspace.project
        if not dialogs.confirm(
            self, tr("Delete {name}? This cannot be undone.", name=entry.name), tr("Delete")
        ):
            return
        if entry.listed:
            self.workspace.write(models.delete_model, project, entry.name)
        elif entry.training:
            self.workspace.write(discard_training, project, entry.training.id)


def _score_of(entry: Entry) -> str:
    scores = entry.scores
    return f"{scores.measure}  {scores.before:.1f} → {scores.after:.1f}" if scores else ""


def _kinds() -> dict[str, str]:
    return {tr("Sentei models"): SUFFIX.removeprefix(".")}
