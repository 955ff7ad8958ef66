"""Reading raters' files back: a column mapping where one is needed, then what was found."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QPlainTextEdit, QScrollArea, QWidget

from core.evaluate.studies.study import Study
from core.i18n import tr
from gui.widgets.basics import button, fill_dialog, label, panel, row
from gui.workspace import Workspace
from workflows.calls import Outcome, Succeeded
from workflows.studies.collecting import Collected, collect, mapping_to_ask

LINES_SHOWN = 1000


class CollectDialog(QDialog):
    def __init__(self, workspace: Workspace, study: Study, files: Sequence[Path], parent: QWidget) -> None:
        super().__init__(parent, modal=True)
        self._workspace, self._study, self._files = workspace, study, files
        self.resize(720, 460)
        self.columns: dict[str, QComboBox] = {}
        self.summary = label(role="heading", wrap=True)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName(tr("Problems and conflicts"))
        self._form = QScrollArea(widgetResizable=True)
        self.read_button = button(tr("Collect"), self._collect, primary=True)
        self.replace_button = button(tr("Count these files' scores instead"), lambda: self._collect(True))
        fill_dialog(
            self,
            tr("Collect ratings"),
            self.summary,
            self._form,
            self.details,
            row(self.replace_button, None, button(tr("Close"), self.accept), self.read_button),
        )
        self.replace_button.hide()
        if unknown := mapping_to_ask(study, files[0]):
            self._ask_for_columns(unknown.header, unknown.columns)
        else:
            self._collect()

    def _ask_for_columns(self, header: Sequence[str], guessed: Mapping[str, str]) -> None:
        self.summary.setText(tr("Which column of {file} holds what?", file=self._files[0].name))
        self.details.hide()
        form = QFormLayout()
        for field, guess in guessed.items():
            self.columns[field] = choice = QComboBox()
            choice.addItems(["", *header])
            choice.setCurrentText(guess)
            form.addRow(field, choice)
        self._form.setWidget(panel(form))

    def _collect(self, replacing: bool = False) -> None:
        chosen = {field: _column_of(each) for field, each in self.columns.items() if each.currentIndex()}
        for part in (self._form, self.read_button, self.replace_button):
            part.hide()
        self.details.show()
        self._replaced = replacing
        self.summary.setText(title := tr("Reading the raters' files"))
        workspace = self._workspace
        job = workspace.start_job(
            title, collect, workspace.project, self._study.id, self._files, chosen, replacing
        )
        job.succeeded.connect(self._show_outcome)
        job.ended.connect(self._close_unless_done)

    def _show_outcome(self, collected: Collected) -> None:
        self.summary.setText(collected.summary)
        lines = [*collected.problems, *collected.conflicts][:LINES_SHOWN]
        self.details.setPlainText("\n".join(lines) or tr("Every file was read whole."))
        self.replace_button.setVisible(bool(collected.conflicts) and not self._replaced)

    def _close_unless_done(self, outcome: Outcome) -> None:
        if not isinstance(outcome, Succeeded):
            self.reject()


def _column_of(choice: QComboBox) -> str:
    """Its name, or its number where a platform gives several columns the same name."""
    names = [choice.itemText(index) for index in range(choice.count())]
    return choice.currentText() if names.count(choice.currentText()) == 1 else str(choice.currentIndex())
