"""Asks which reference set to write for, and at what lengths."""

from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QSpinBox, QWidget

from core.errors import SenteiError
from core.evaluate.references import Role
from core.i18n import tr
from gui.widgets.basics import fill_dialog, label, show_or_hide
from gui.widgets.choice import Choice
from gui.widgets.forms import form, ok_and_cancel
from gui.workspace import Workspace
from workflows.corrections import reference_writing as writing
from workflows.corrections.reference_writing import MOST_SENTENCES, ReferenceTask


class TaskDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._roles, last = writing.set_roles(workspace.project), writing.last_task(workspace.project)
        self.name, self.lengths = QComboBox(editable=True), QLineEdit(last.lengths)
        self.sentences = QSpinBox(minimum=1, maximum=MOST_SENTENCES, value=last.sentences)
        uses = {Role.DEV: tr("Dev: for choosing settings"), Role.TEST: tr("Test: for the final scores")}
        self.role = Choice(tr("Used as"), uses)
        self.role.choose(last.role)
        self.name.addItems(list(self._roles))
        self.name.currentTextChanged.connect(self._follow_name)
        self.name.setCurrentText(last.set_name)
        self._follow_name(last.set_name)
        self._problem = label(role="error", wrap=True)
        self._problem.hide()
        advice = tr(
            "You compress a random sample of the list's sources from blank, once for each length. "
            "Training never sees these sentences, and reports name you as the author."
        )
        fields = form(
            (tr("Reference set"), self.name),
            (tr("Used as"), self.role),
            (tr("Lengths, in characters or %"), self.lengths),
            (tr("Number of sentences"), self.sentences),
        )
        fill_dialog(
            self,
            tr("Write references"),
            label(advice, "muted", wrap=True),
            fields,
            self._problem,
            ok_and_cancel(self),
        )
        self.setMinimumWidth(460)

    @property
    def task(self) -> ReferenceTask:
        return ReferenceTask(
            self.name.currentText().strip(), self.role.value, self.lengths.text(), self.sentences.value()
        )

    def accept(self) -> None:
        try:
            self.task.limits("")
        except SenteiError as error:
            show_or_hide(self._problem, str(error))
        else:
            super().accept()

    def _follow_name(self, name: str) -> None:
        role = self._roles.get(name.strip())
        self.role.setEnabled(role is None)
        if role:
            self.role.choose(role)
