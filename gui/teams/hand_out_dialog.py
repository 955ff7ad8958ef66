"""Asks who gets how many of the list's pairs."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.i18n import tr
from gui.teams.dialog import TeamDialog
from gui.widgets import dialogs
from gui.widgets.basics import button, label, row
from gui.widgets.forms import LARGEST_SEED
from gui.workspace import Workspace
from storage.pairs_listing import PairQuery
from workflows.review import read_guideline
from workflows.teams_slices import HandOut, hand_out, split_names

MOST_PAIRS_EACH = 100_000


class HandOutDialog(TeamDialog):
    def __init__(self, workspace: Workspace, query: PairQuery, parent: QWidget) -> None:
        super().__init__(workspace, tr("Hand out slices"), parent)
        self._query = query
        self.setMinimumWidth(560)
        self.names = QLineEdit(placeholderText=tr("Names, separated by commas"))
        self.pairs = QSpinBox(minimum=1, maximum=MOST_PAIRS_EACH, singleStep=50, value=HandOut.pairs_each)
        self.overlap = QSpinBox(maximum=100, singleStep=5, suffix="%", value=HandOut.overlap_percent)
        self.seed = QSpinBox(maximum=LARGEST_SEED)
        self.again = QCheckBox(tr("Also draw pairs that are reviewed or were handed out before"))
        form = QFormLayout()
        form.addRow(tr("Annotators"), self.names)
        form.addRow(tr("Pairs per annotator"), self.pairs)
        form.addRow(tr("Shared with all"), self.overlap)
        form.addRow(tr("Seed"), self.seed)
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
        self.fill(label(advice, "muted", wrap=True), form, self.again, no_guideline, buttons)
        no_guideline.setVisible(not read_guideline(workspace.project))

    def _write(self) -> None:
        numbers = self.pairs.value(), self.overlap.value(), self.seed.value()
        names, workspace = split_names(self.names.text()), self.workspace
        request = workspace.attempt(HandOut, names, *numbers, self._query, self.again.isChecked())
        if request and (folder := dialogs.choose_folder(self, tr("Folder for the slices"))):
            job = workspace.start_job(tr("Writing slices"), hand_out, workspace.project, folder, request)
            job.succeeded.connect(
                lambda slices: workspace.noticed.emit(
                    tr("Files written to {path}: {count}", path=folder, count=len(slices))
                )
            )
            self.accept()
