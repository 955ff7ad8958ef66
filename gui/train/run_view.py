from dataclasses import asdict

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QProgressBar, QStackedWidget, QTabBar

from core.i18n import tr
from core.progress import Status
from gui.train.curve import Curve
from gui.train.runner import Runner
from gui.widgets.basics import button, column, label, named, panel, row, show_or_hide
from gui.widgets.job_bar import show_status
from storage.jobs import JobState
from storage.models import PARSER
from workflows.models import doubt_about
from workflows.training.history import History
from workflows.training.overview import Entry


class RunView(QFrame):
    """One training or model: its progress, curves, log and record."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._entry: Entry | None = None
        self.name, self.stage = label("", "heading"), label("", "muted")
        self.bar = named(QProgressBar(textVisible=False), tr("Training"))
        self.cancel_button = button(tr("Cancel"), self._cancel, "stop")
        self.resume_button = button(tr("Resume"), self._resume, "play")
        self.loss, self.score = Curve(series=0), Curve(series=3)
        self.log = named(QPlainTextEdit(readOnly=True), tr("Log"))
        self.record = named(QPlainTextEdit(readOnly=True), tr("Data and settings"))
        self.verdict = label("", wrap=True)
        self._lay_out()
        runner.advanced.connect(self._show_progress)

    def show_entry(self, entry: Entry, history: History) -> None:
        self._entry = entry
        self.name.setText(entry.name)
        self._show_progress()
        self._show_curves(entry, history)
        _replace_text(self.log, "\n".join(history.log), follow=True)
        _replace_text(self.record, _record_of(entry))
        failure = entry.training.message if entry.training else ""
        show_or_hide(self.verdict, failure or _outcome_of(entry, history))

    def _lay_out(self) -> None:
        self.setProperty("role", "card")
        curves = row(self.loss, self.score)
        curves.setSpacing(20)
        pages, self.tabs = QStackedWidget(), QTabBar(drawBase=False, expanding=False)
        for page, name in (
            (panel(curves), tr("Curves")),
            (self.log, tr("Log")),
            (self.record, tr("Data and settings")),
        ):
            pages.addWidget(page)
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        top = row(self.name, self.stage, None, self.tabs, self.cancel_button, self.resume_button)
        layout = column(top, self.bar, pages, self.verdict)
        layout.setStretchFactor(pages, 1)
        layout.setContentsMargins(14, 6, 14, 10)
        self.setLayout(layout)

    def _show_progress(self) -> None:
        if (entry := self._entry) is None:
            return
        is_ours = entry.training is not None and entry.training.id == self._runner.current
        self.bar.setVisible(is_ours)
        self.cancel_button.setVisible(is_ours)
        self.cancel_button.setEnabled(is_ours and not self._runner.is_cancelling)
        is_next = entry.state is JobState.QUEUED and self._runner.current is not None
        is_stopped = entry.state not in (JobState.DONE, JobState.RUNNING)
        self.resume_button.setVisible(is_stopped and not is_ours and not is_next)
        if not is_ours:
            elsewhere = entry.state is JobState.RUNNING
            self.stage.setText(tr("Running in another window or command") if elsewhere else entry.status)
            return
        status = self._runner.status or Status(tr("Starting…"), 0, None, None)
        share = f"{status.done / status.total:.0%}" if status.total else ""
        self.stage.setText("　".join(filter(None, (status.stage, share, status.time_left))))
        show_status(self.bar, status)

    def _show_curves(self, entry: Entry, history: History) -> None:
        losses = history.curves.get("loss", {})
        self.loss.show_points(tr("Loss"), losses, f"{losses[max(losses)]:.3f}" if losses else "")
        measure, key = ("F1", "f1") if entry.kind == PARSER else ("ROUGE-2", "rouge_2")
        points, scores = history.curves.get(key, {}), entry.scores
        remarks = [tr("best {score:.1f}", score=max(points.values()))] if points else []
        if scores:
            remarks.append(tr("dashed: {name}", name=scores.rival))
        name = tr("Dev {measure}", measure=measure)
        self.score.show_points(name, points, "　".join(remarks), scores.before if scores else None)

    def _cancel(self) -> None:
        self._runner.cancel()
        self._show_progress()

    def _resume(self) -> None:
        if self._entry and self._entry.training:
            self._runner.resume(self._entry.training.id)


def _outcome_of(entry: Entry, history: History) -> str:
    if entry.scores and entry.model:
        return f"{entry.scores.describe()} {doubt_about(entry.model)}"
    return history.log[-1] if history.log else ""


def _record_of(entry: Entry) -> str:
    described = entry.model or (entry.training and entry.training.plan)
    record = asdict(described) if described else {}
    return "\n".join(
        f"{name}: {_in_a_line(value)}" for name, value in record.items() if value not in (None, {})
    )


def _in_a_line(value: object) -> str:
    if isinstance(value, dict):
        parts = ((name, _in_a_line(each)) for name, each in value.items() if each is not None)
        return ", ".join(f"{name}={text}" for name, text in parts if text)
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _replace_text(editor: QPlainTextEdit, text: str, follow: bool = False) -> None:
    if text != editor.toPlainText():
        editor.setPlainText(text)
        if follow:
            editor.moveCursor(QTextCursor.MoveOperation.End)
