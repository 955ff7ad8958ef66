"""Choosing what to send to raters, with how much text would leave."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDialog, QRadioButton, QSpinBox, QWidget

from core.evaluate.studies.design import missing_work
from core.evaluate.studies.study import Channel, Study
from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import button, card, fill_dialog, label, row
from gui.workspace import Workspace
from workflows.studies.handing_out import HandOut, exposure, hand_out, work_to_hand_out

CHANNELS = (Channel.PACK, Channel.SHEET, Channel.CROWD)


class HandOutDialog(QDialog):
    def __init__(self, workspace: Workspace, study: Study, parent: QWidget) -> None:
        super().__init__(parent, modal=True)
        self._workspace, self._study = workspace, study
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(600)
        self.channels = QButtonGroup(self)
        self.tab_separated = QCheckBox(tr("Tab-separated"))
        self.tab_separated.setEnabled(False)
        missing = sum(map(len, missing_work(study)))
        self.again = QCheckBox(
            tr("Also hand out missing or excluded work again (items: {count:,})", count=missing)
        )
        self.again.setEnabled(bool(missing))
        self.raters = QSpinBox()
        self.raters.setAccessibleName(tr("Raters"))
        self._exposure = label(role="warning", wrap=True)
        self.write_button = button(tr("Choose a folder and write…"), self._write, primary=True)
        self.write_button.setDefault(True)
        fill_dialog(
            self,
            tr("Hand out"),
            card("", *self._channel_choices(), self.tab_separated),
            row(label(tr("Raters to hand out to")), self.raters, None),
            self.again,
            self._exposure,
            row(None, button(tr("Cancel"), self.reject), self.write_button),
        )
        self.channels.button(CHANNELS.index(Channel.CROWD)).toggled.connect(self.tab_separated.setEnabled)
        self.again.toggled.connect(self._offer_all_work)
        self.raters.valueChanged.connect(self._show_exposure)
        self._offer_all_work()

    @property
    def _request(self) -> HandOut:
        channel = CHANNELS[self.channels.checkedId()]
        return HandOut(channel, self.raters.value(), self.again.isChecked(), self.tab_separated.isChecked())

    def _channel_choices(self) -> list[QWidget]:
        explanations = (
            tr(
                "One HTML file per rater. It works offline and on a phone, and ends with a file to send back."
            ),
            tr("One workbook per rater, to fill in and send back."),
            tr("A sheet with a row per task, and a Mechanical Turk template. Each row needs one worker."),
        )
        parts: list[QWidget] = []
        for number, (channel, explanation) in enumerate(zip(CHANNELS, explanations, strict=True)):
            choice, note = QRadioButton(channel.label), label(explanation, "muted", wrap=True)
            choice.setChecked(not number)
            note.setIndent(22)
            self.channels.addButton(choice, number)
            parts += [choice, note]
        return parts

    def _offer_all_work(self) -> None:
        available = len(work_to_hand_out(self._study, HandOut(again=self.again.isChecked())))
        self.raters.setRange(min(1, available), available)
        self.raters.setValue(available)
        self.write_button.setEnabled(bool(available))
        self._show_exposure()

    def _show_exposure(self) -> None:
        work = work_to_hand_out(self._study, self._request)
        all_out = tr("All the work has been handed out. Missing or excluded work can be handed out again.")
        self._exposure.setText(exposure(self._study, work) if work else all_out)

    def _write(self) -> None:
        if folder := dialogs.choose_folder(self, tr("Folder for the raters' files")):
            workspace, title = self._workspace, tr("Writing the raters' files")
            job = workspace.start_job(
                title, hand_out, workspace.project, self._study.id, folder, self._request
            )
            job.succeeded.connect(
                lambda done: workspace.noticed.emit(
                    tr("Files written to {path}: {count}", path=folder, count=len(done.files))
                )
            )
            self.accept()
