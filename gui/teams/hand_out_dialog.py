"""Asks who gets how many of the list's pairs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, fill_dialog, label, row
from gui.widgets.forms import form, number_box, seed_box
from gui.workspace import Workspace
from storage.pairs.listing import PairQuery
from workflows.corrections.review import read_guideline
from workflows.teams.slices import HandOut, hand_out, split_names

MOST_PAIRS_EACH = 100_000


class HandOutDialog(QDialog):
    def __init__(self, workspace: Workspace, query: PairQuery, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._query = query
        self.setMinimumWidth(560)
        self.names = QLineEdit(placeholderText=tr("Names, separated by commas"))
        self.pairs = number_box(HandOut.pairs_each, 1, MOST_PAIRS_EACH)
        self.overlap, self.seed = number_box(HandOut.overlap_percent, 0, 100), seed_box()
        self.overlap.setSuffix("%")
        self.again = QCheckBox(tr("Also draw pairs that are reviewed or were handed out before"))
        fields = form(
            (tr("Annotators"), self.names),
            (tr("Pairs per annotator"), self.pairs),
            (tr("Shared with all"), self.overlap),
            (tr("Seed"), self.seed),
        )
        advice = tr(
            "Each annotator gets a project file with pairs drawn at random from the list, the guideline and "
            "the dictionary, and none of anyone's edits. It holds those articles' full text."
        )
        no_guideline = label(tr("The project has no guideline yet."), "warning")
        self.write_button = button(tr("Choose a folder and write…"), self._write, primary=True)
        self.write_button.setDefault(True)
        self.write_button.setEnabled(False)
        self.names.textChanged.connect(lambda text: self.write_button.setEnabled(bool(split_names(text))))
        buttons = row(None, button(tr("Cancel"), self.reject), self.write_button)
        fill_dialog(
            self,
            tr("Hand out slices"),
            label(advice, "muted", wrap=True),
            fields,
            self.again,
            no_guideline,
            buttons,
        )
        no_guideline.setVisible(not read_guideline(workspace.project))

    def _write(self) -> None:
        numbers = self.pairs.value(), self.overlap.value(), self.seed.value()
        names, workspace = split_names(self.names.text()), self._workspace
        request = workspace.attempt(HandOut, names, *numbers, self._query, self.again.isChecked())
        if request and (folder := dialogs.choose_folder(self, tr("Folder for the slices"))):
            job = workspace.start_job(tr("Writing slices"), hand_out, workspace.project, folder, request)
            job.succeeded.connect(
                lambda slices: workspace.noticed.emit(
                    tr("Files written to {path}: {count}", path=folder, count=len(slices))
                )
            )
            self.accept()
