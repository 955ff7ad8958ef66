"""One task: the source, its outputs with their scales, and what the scores mean."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QElapsedTimer, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QProgressBar, QPushButton, QScrollArea, QWidget

from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.study import Answer, TaskKind
from core.i18n import tr
from gui.studies.keys import score_typed, typed_text
from gui.widgets.basics import button, card, column, label, panel, row
from workflows.studies.rating import Sitting

# A source that is longer stands beside its outputs, with a scroll bar of its own.
LONGEST_SOURCE_ABOVE = 200
_Key = Qt.Key


class Scale(QFrame):
    """The buttons for one output and one criterion."""

    def __init__(self, criterion: Criterion, give: Callable[[int], None]) -> None:
        super().__init__()
        self.setProperty("role", "scale")
        self.buttons: dict[int, QPushButton] = {}
        for score, meaning in criterion.choices:
            self.buttons[score] = made = _unfocused(button(criterion.label(score), partial(give, score)))
            made.setProperty("role", "score")
            made.setCheckable(True)
            made.setAccessibleName(f"{criterion.name} {made.text()}: {meaning}")
        choices = row(*self.buttons.values())
        choices.setSpacing(3)
        layout = column(label(str(criterion.name), "muted"), choices)
        layout.setSpacing(1)
        layout.setContentsMargins(6, 2, 6, 5)
        self.setLayout(layout)

    def show_state(self, given: int | None, current: bool) -> None:
        for score, each in self.buttons.items():
            each.setChecked(score == given)
        if self.property("current") != current:
            self.setProperty("current", current)
            self.style().polish(self)


class TaskView(QWidget):
    """Takes no text input, so an input method passes digits through. Any that it commits count too."""

    finished = Signal()
    paused = Signal()

    def __init__(self, sitting: Sitting, save: Callable[[Answer], Answer | None]) -> None:
        super().__init__()
        self.sitting, self.answers, self._save = sitting, list(sitting.answers), save
        self.criteria = sitting.plan.criteria
        self.number = self.cell = 0
        self.scales: list[Scale] = []
        self._clock = QElapsedTimer()
        self._heading, self._bar = label(role="heading"), QProgressBar(textVisible=False)
        self._bar.setRange(0, len(sitting.tasks))
        self._source, self._outputs = _scrolling(tr("Source")), _scrolling(tr("Outputs"))
        self._source.setFixedWidth(440)
        self._question = label(role="heading", wrap=True)
        self._meanings = [label(wrap=True) for _ in range(max(len(each.points) for each in self.criteria))]
        self._next = _unfocused(button(tr("Next"), self.go_on, "keyboard-return", primary=True))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Rating"))
        self.setLayout(self._arranged())
        self.show_task(next((n for n, each in enumerate(self.answers) if not each.is_complete), 0))

    @property
    def answer(self) -> Answer:
        return self.answers[self.number]

    def show_task(self, number: int) -> None:
        self.number, task = number, self.sitting.tasks[number]
        place = tr("Item {number} of {total}", number=number + 1, total=len(self.sitting.tasks))
        practice = tr("Practice: these answers are not counted")
        self._heading.setText(f"{place}  ·  {practice}" if task.kind is TaskKind.PRACTICE else place)
        self._bar.setValue(number)
        self.scales = []
        outputs = [self._output_card(text) for text in task.texts]
        source = card("", label(tr("Source"), "muted"), label(task.source, "sentence", wrap=True))
        beside = len(task.source) > LONGEST_SOURCE_ABOVE
        self._source.setVisible(beside)
        if beside:
            self._source.setWidget(panel(column(source, None)))
        self._outputs.setWidget(panel(column(*([] if beside else [source]), *outputs, None)))
        self._clock.start()
        self._move_to(self._first_blank())

    def give(self, cell: int, score: int) -> None:
        """The score shows only once it is on disk."""
        scores = (*self.answer.scores[:cell], score, *self.answer.scores[cell + 1 :])
        seconds = (self.answer.seconds or 0) + self._clock.restart() / 1000
        if saved := self._save(replace(self.answer, scores=scores, seconds=seconds)):
            self.answers[self.number] = saved
            cell += 1
        self._move_to(cell)

    def go_on(self) -> None:
        if not self.answer.is_complete:
            self._move_to(self._first_blank())
        elif self.number + 1 < len(self.answers):
            self.show_task(self.number + 1)
        else:
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = event.key(), typed_text(event)
        steps: dict[int, int] = {
            _Key.Key_Left: -1,
            _Key.Key_Right: 1,
            _Key.Key_Up: -len(self.criteria),
            _Key.Key_Down: len(self.criteria),
        }
        if text.isalnum():
            self._type("" if event.isAutoRepeat() else text)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.go_on()
        elif key == _Key.Key_Escape:
            self.paused.emit()
        elif key == _Key.Key_Backspace:
            self._go_back()
        elif key in steps:
            self._move_to(max(0, min(self.cell + steps[key], len(self.scales) - 1)))
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            (self._source if self._source.isVisible() else self._outputs).keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._type(event.commitString())

    def _type(self, text: str) -> None:
        for character in text:
            score = score_typed(character, self.criteria[self.cell % len(self.criteria)])
            if score is not None and self.cell < len(self.scales):
                self.give(self.cell, score)

    def _go_back(self) -> None:
        if self.cell:
            self._move_to(self.cell - 1)
        elif self.number:
            self.show_task(self.number - 1)

    def _first_blank(self) -> int:
        return (*self.answer.scores, None).index(None)

    def _move_to(self, cell: int) -> None:
        """Past the last cell, a stray digit overwrites nothing."""
        self.cell = cell
        for number, (scale, given) in enumerate(zip(self.scales, self.answer.scores, strict=True)):
            scale.show_state(given, number == cell)
        shown = min(cell, len(self.scales) - 1)
        if shown:
            self._outputs.ensureWidgetVisible(self.scales[shown], 0, 40)
        self._explain(self.criteria[shown % len(self.criteria)])
        self._next.setEnabled(self.answer.is_complete)

    def _explain(self, criterion: Criterion) -> None:
        self._question.setText(criterion.prompt)
        texts = [
            f"{score}  {criterion.label(score) if criterion.is_yes_no else ''}\n{meaning}"
            for score, meaning in criterion.choices
        ]
        for number, each in enumerate(self._meanings):
            each.setVisible(number < len(texts))
            each.setText(texts[number] if number < len(texts) else "")

    def _output_card(self, text: str) -> QFrame:
        first = len(self.scales)
        scales = [Scale(each, partial(self.give, cell)) for cell, each in enumerate(self.criteria, first)]
        self.scales += scales
        sentence = label(text, "sentence", wrap=True) if text else label(tr("(empty)"), "muted")
        line = row(sentence, *scales[:2])
        line.setStretch(0, 1)
        more = (row(None, *scales[start : start + 2]) for start in range(2, len(scales), 2))
        made = card("", line, *more)
        if layout := made.layout():
            layout.setContentsMargins(14, 6, 8, 6)
        return made

    def _arranged(self) -> QLayout:
        meanings = row(*self._meanings)
        meanings.setSpacing(20)
        for number, each in enumerate(self._meanings):
            _top_aligned(each)
            meanings.setStretch(number, 1)
        keys = label(tr("Digits give the scores. Enter goes on, Backspace goes back, Esc pauses."), "muted")
        pause = _unfocused(button(tr("Pause"), self.paused.emit, "pause"))
        layout = column(
            row(self._heading, None, pause),
            self._bar,
            row(self._source, self._outputs),
            card("", self._question, meanings),
            row(keys, None, self._next),
        )
        layout.setStretch(2, 1)
        return layout


def _scrolling(name: str) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _unfocused(made: QPushButton) -> QPushButton:
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def _top_aligned(text: QLabel) -> None:
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    text.setMinimumHeight(3 * text.fontMetrics().lineSpacing())
