from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame

from core.compress.base import Limit
from core.i18n import tr
from core.spans import Spans
from gui.compare.result_view import ResultView
from gui.widgets.basics import column, label, panel, row, selectable, tooltip
from gui.workspace import Workspace
from workflows.compress.compressing import NO_PINS, Result, Task, disagreement
from workflows.compress.live import Answer, alternatives, answer_task
from workflows.systems import SystemChoice

ALTERNATIVES = 4
NAME_WIDTH = 108


class SystemCard(QFrame):
    """One system's result. It keeps every length it has been told, and asks for one more at a time."""

    answered = Signal()

    def __init__(self, workspace: Workspace, system: SystemChoice) -> None:
        super().__init__()
        self.workspace, self.system = workspace, system
        self.view = ResultView()
        self.wants_alternatives = QCheckBox(tr("Next best"))
        self.alternatives = selectable(label("", wrap=True))
        self._task: Task | None = None
        self._words: Spans = ()
        self._results: dict[float, Result] = {}
        self._is_waiting = False
        self._lay_out()
        self.wants_alternatives.toggled.connect(self._ask_for_alternatives)

    @property
    def result(self) -> Result | None:
        return self._results.get(self._task.limit.length) if self._task else None

    def show_task(self, task: Task) -> None:
        task = task if self.system.takes_pins else replace(task, pins=NO_PINS)
        if task == self._task:
            return
        if self._task is None or self._task.source != task.source:
            is_warm = self._task is not None and bool(self._words)
            self.view.show_message(tr("Compressing…") if is_warm else tr("Loading the model…"))
        if not self._is_same_but_for_length(task):
            self._results, self._is_waiting = {}, False
        self._task = task
        self._ask()
        self._ask_for_alternatives()

    def forget(self) -> None:
        """For when the parser or the dictionary has changed."""
        self._task = None

    def draw(self, leader: Result | None) -> None:
        """Shades where this result differs from `leader`. Until it arrives, the last one stays, greyed."""
        result = self.result
        if result is None or self._task is None:
            self.view.text.setEnabled(False)
            return
        marked = disagreement(result.compression.spans, leader.compression.spans) if leader else ()
        words = self._words if self.system.takes_pins else ()
        self.view.show_result(result, self._task.limit, words, self._task.pins, marked)

    def _lay_out(self) -> None:
        self.setProperty("role", "card")
        name = label(self.system.name, "heading", wrap=True)
        name.setToolTip(tooltip(self.system.description))
        side = column(name)
        side.setSpacing(0)
        if self.system.is_default:
            side.addWidget(label(tr("Default"), "muted"))
        if self.system.takes_pins:
            side.addWidget(self.wants_alternatives)
        side.addStretch()
        names = panel(side)
        names.setFixedWidth(NAME_WIDTH)
        results = column(self.view, self.alternatives, None)
        results.setSpacing(2)
        layout = row(names, results)
        layout.setContentsMargins(14, 5, 10, 6)
        self.setLayout(layout)
        self.alternatives.hide()

    def _is_same_but_for_length(self, task: Task) -> bool:
        return self._task == replace(task, limit=Limit(self._length, task.limit.half_width))

    @property
    def _length(self) -> float:
        return self._task.limit.length if self._task else 0

    def _ask(self) -> None:
        """First for the length on show, which is quick, then for all the others."""
        wants_all = self.system.takes_pins and len(self._results) == 1
        if self._task is None or self._is_waiting or (self.result and not wants_all):
            return
        self._is_waiting = True
        project = self.workspace.project
        self.workspace.ask(
            answer_task,
            project,
            self.system,
            self._task,
            wants_all,
            then=self._receive,
            otherwise=self._refuse,
        )

    def _receive(self, answer: Answer) -> None:
        if self._is_same_but_for_length(answer.task):
            is_news = bool(answer.results.keys() - self._results.keys())
            self._is_waiting, self._words = False, answer.words
            self._results |= answer.results
            self.answered.emit()
            if is_news:
                self._ask()

    def _refuse(self, message: str) -> None:
        self._is_waiting = False
        self.view.show_message(message)

    def _ask_for_alternatives(self) -> None:
        self.alternatives.setEnabled(False)
        if self._task is None or not self.wants_alternatives.isChecked():
            self.alternatives.hide()
            return
        self.workspace.ask(
            alternatives,
            self.workspace.project,
            self.system,
            self._task,
            ALTERNATIVES,
            then=self._show_alternatives,
            otherwise=self.alternatives.setText,
        )

    def _show_alternatives(self, results: list[Result]) -> None:
        lines = [
            f"{rank}.  {result.compression.text}" + ("  ⚠" if result.cautions else "")
            for rank, result in enumerate(results, 2)
        ]
        self.alternatives.setText("\n".join(lines) or tr("Nothing else fits."))
        warnings = (f"{rank}. {result.warning}" for rank, result in enumerate(results, 2) if result.cautions)
        self.alternatives.setToolTip(tooltip(text) if (text := "\n".join(warnings)) else "")
        self.alternatives.setEnabled(True)
        self.alternatives.setVisible(self.wants_alternatives.isChecked())
