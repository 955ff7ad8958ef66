from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from core.i18n import tr
from gui.screen import Screen
from gui.train.form import TrainingForm
from gui.train.model_list import ModelList
from gui.train.run_view import RunView
from gui.train.runner import Runner
from gui.widgets.basics import button, column, empty_state, panel, row
from gui.workspace import Workspace
from storage.jobs import JobState
from workflows.pairs.statistics import pair_statistics
from workflows.training.overview import history_of, list_entries
from workflows.training.plan import TrainingPlan
from workflows.training.queue import queue_training

# Reports come in bursts when a training resumes.
REDRAW_MILLISECONDS = 150
# A training in another window or command sends no signals.
POLL_MILLISECONDS = 2000


class TrainScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Train"))
        self.runner = Runner(workspace)
        self.form = TrainingForm(workspace)
        self.run = RunView(self.runner)
        self.models = ModelList(workspace)
        self.sweep_button = button(tr("Sweep…"), self._open_sweep, "table-large")
        self.header.addWidget(button(tr("Import a model…"), self.models.import_model, "import"))
        self.header.addWidget(self.sweep_button)
        self._lay_out()

        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self._show_entries)
        self.runner.recorded.connect(self._redraw_soon)
        self.form.submitted.connect(self._queue)
        self.models.selected.connect(self._show_current)

    def refresh(self) -> None:
        self.form.refresh()
        self._show_entries()
        self.form.train_button.setText(
            tr("Start training") if self.runner.current is None else tr("Add to the queue")
        )

    def show_item(self, item: object) -> None:
        self.form.kind.choose(str(item))

    def _lay_out(self) -> None:
        to_corpus = button(
            tr("Go to Corpus"), lambda: self.workspace.screen_requested.emit("corpus", None), primary=True
        )
        advice = tr("Models learn from pairs. Import articles and build their pairs first.")
        self._no_pairs = empty_state("file-tree-outline", tr("Nothing to train on yet"), advice, to_corpus)
        advice = tr(
            "Compare already works with the shipped models. Train one to fit your own news and corrections: "
            "it becomes the default only if it scores better on your references or corrections."
        )
        start = button(tr("Start training"), self.form.train_button.click, "play")
        self._no_models = empty_state("chart-line", tr("No models trained yet"), advice, start)
        self._no_models.setContentsMargins(120, 0, 120, 0)
        work = column(self.run, self.models)
        work.setStretch(0, 3)
        work.setStretch(1, 2)
        self._work = panel(work)
        self._pages = QStackedWidget()
        for page in (self._no_pairs, self._no_models, self._work):
            self._pages.addWidget(page)
        both = row(self.form, self._pages)
        both.setSpacing(12)
        self.body.addLayout(both, 1)

    def _show_entries(self) -> None:
        project = self.workspace.project
        entries = self.workspace.attempt(list_entries, project) or []
        self.models.show_entries(entries)
        if entries:
            self._pages.setCurrentWidget(self._work)
            self._show_current()
        else:
            self._pages.setCurrentWidget(
                self._no_models if pair_statistics(project).built else self._no_pairs
            )
        if self.runner.current is not None or any(entry.state is JobState.RUNNING for entry in entries):
            self._redraw.start(POLL_MILLISECONDS)

    def _redraw_soon(self) -> None:
        if not 0 <= self._redraw.remainingTime() <= REDRAW_MILLISECONDS:
            self._redraw.start(REDRAW_MILLISECONDS)

    def _show_current(self) -> None:
        entry = self.models.current
        self.run.show_entry(entry, history_of(self.workspace.project, entry))

    def _queue(self, plan: TrainingPlan) -> None:
        if queued := self.workspace.attempt(queue_training, self.workspace.project, plan):
            self.form.name.clear()
            if self.runner.current is None:
                self.models.wanted = queued.plan.folder
            self.runner.start_next()

    def _open_sweep(self) -> None:
        from gui.train.sweep_dialog import SweepDialog

        SweepDialog(self.workspace, self).exec()
