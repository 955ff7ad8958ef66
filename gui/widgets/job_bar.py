from PySide6.QtWidgets import QProgressBar, QWidget

from core.i18n import tr
from core.progress import Report, Status
from gui.background import Job
from gui.widgets.basics import button, label, row

STEPS = 1000


class JobBar(QWidget):
    """A running job's stage, progress and time left, with the button that cancels it."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._stage = label(job.title)
        self._left = label("", "muted")
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setFixedWidth(140)
        self._bar.setAccessibleName(job.title)
        self.cancel_button = button(tr("Cancel"), self._cancel)
        self.setLayout(row(self._stage, self._bar, self._left, self.cancel_button))
        job.reported.connect(self._show)
        job.ended.connect(self.deleteLater)

    def _show(self, report: Report) -> None:
        if isinstance(report, Status):
            self._stage.setText(report.stage)
            self._left.setText(report.time_left or (f"{report.done:,}" if report.done else ""))
            show_status(self._bar, report)

    def _cancel(self) -> None:
        self.cancel_button.setEnabled(False)
        self._job.cancel()


def show_status(bar: QProgressBar, status: Status) -> None:
    """In thousandths, since a total may not fit Qt's integers. Without a total the bar just moves."""
    bar.setMaximum(STEPS if status.total else 0)
    bar.setValue(min(STEPS, STEPS * status.done // (status.total or 1)))
