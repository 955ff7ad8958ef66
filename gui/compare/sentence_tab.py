from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea, QSlider, QSpinBox, QWidget

from core.compress.base import Limit
from core.i18n import tr
from core.spans import Span, Spans
from gui.compare.source_editor import SourceEditor
from gui.compare.system_card import SystemCard
from gui.widgets.basics import button, column, label, named, panel, row, tab_column
from gui.workspace import Workspace
from workflows.compress.compressing import NO_PINS, Length, Pins, Task
from workflows.compress.live import EXAMPLE, random_source
from workflows.language.analyser import Analyser, project_analyser
from workflows.systems import SystemChoice


class SentenceTab(QWidget):
    """One sentence at one limit, by every chosen system."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.cards: list[SystemCard] = []
        # Cards are hidden rather than deleted, since an answer may be on its way to one.
        self._made: list[SystemCard] = []
        self._source = ""
        self._pins = NO_PINS
        self._wanted_length: int | None = None
        self._analyser: Analyser | None = None

        self.editor = SourceEditor(tr("Source"), tr("Type or paste a sentence"), self._read_source)
        self.draw_button = button(tr("From the project"), self._draw_source, "dice-5-outline")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Limit"))
        self.slider.setMinimum(1)
        self.length = named(QSpinBox(minimum=1), tr("Limit"))
        self.length.setMinimumWidth(64)
        self.half_width = QCheckBox(tr("Half-width characters count as half"))
        self.unpin_button = button(tr("Clear the pins"), lambda: self._pin(NO_PINS), "pin-off-outline")
        self._share, self._legend = label("", "muted"), label("", "muted")
        self._list = column(None)
        self._lay_out()

        self.slider.valueChanged.connect(self._choose_length)
        self.length.valueChanged.connect(self._choose_length)
        self.half_width.toggled.connect(self._fit_slider)

    def refresh(self) -> None:
        project = self.workspace.project
        drawn = self.workspace.attempt(random_source, project)
        self.draw_button.setEnabled(bool(drawn))
        analyser = self.workspace.attempt(project_analyser, project)
        if self._analyser and analyser != self._analyser:
            for card in self._made:
                card.forget()
            self._compress()
        elif not self._source:
            self.show_source(drawn or EXAMPLE)
        self._analyser = analyser

    def show_source(self, text: str) -> None:
        self.editor.setPlainText(text)
        self._read_source()

    def show_systems(self, systems: Sequence[SystemChoice]) -> None:
        for card in self.cards:
            self._list.removeWidget(card)
            card.hide()
        self.cards = list(map(self._card_for, systems))
        for place, card in enumerate(self.cards):
            self._list.insertWidget(place, card)
        self._compress()

    def _lay_out(self) -> None:
        self._share.setMinimumWidth(170)
        self._list.setSpacing(6)
        self._list.setContentsMargins(0, 0, 4, 0)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(panel(self._list))
        limit = row(label(tr("Limit")), self.slider, self.length, self._share, self.half_width)
        source = row(self.editor, column(self.draw_button, self.unpin_button))
        layout = tab_column(source, limit, scroller, self._legend)
        layout.setStretchFactor(scroller, 1)
        self.setLayout(layout)

    def _card_for(self, system: SystemChoice) -> SystemCard:
        card = next((card for card in self._made if card.system == system), None)
        if card is None:
            card = SystemCard(self.workspace, system)
            card.answered.connect(self._draw)
            card.view.word_picked.connect(self._toggle_pin)
            self._made.append(card)
        return card

    def _draw_source(self) -> None:
        self.show_source(self.workspace.attempt(random_source, self.workspace.project) or self._source)

    def _read_source(self) -> None:
        self.editor.pause.stop()
        source = "".join(self.editor.toPlainText().strip().splitlines())
        if source != self._source:
            self._source, self._pins = source, NO_PINS
            self._fit_slider()

    @property
    def _whole_length(self) -> int:
        return max(ceil(Limit(0, self.half_width.isChecked()).measure(self._source)), 1)

    def _fit_slider(self) -> None:
        default = Length(half_width=self.half_width.isChecked()).limit_for(self._source)
        self._show_length(self._wanted_length or int(default.length))

    def _choose_length(self, length: int) -> None:
        self._wanted_length = length
        self._show_length(length)

    def _show_length(self, length: int) -> None:
        for control in (self.slider, self.length):
            with QSignalBlocker(control):
                if control.maximum() != self._whole_length:
                    control.setMaximum(self._whole_length)
                if control.value() != length:
                    control.setValue(length)
        share = self.slider.value() / self._whole_length
        self._share.setText(tr("of {whole} characters ({share:.0%})", whole=self._whole_length, share=share))
        self._compress()

    def _toggle_pin(self, word: Span, kept: Spans) -> None:
        self._pin(self._pins.toggled(word, kept))

    def _pin(self, pins: Pins) -> None:
        self._pins = pins
        self._compress()

    def _compress(self) -> None:
        task = Task(self._source, Limit(self.slider.value(), self.half_width.isChecked()), self._pins)
        for card in self.cards:
            card.setVisible(bool(self._source))
            if self._source:
                card.show_task(task)
        self.unpin_button.setEnabled(bool(self._pins.spans))
        self._legend.setText(self._legend_text())
        self._draw()

    def _legend_text(self) -> str:
        if not self.cards:
            return tr("Choose systems from the menu at the top right.")
        parts = []
        if pinnable := next((card.system.name for card in self.cards if card.system.takes_pins), None):
            parts.append(tr("Click a word under {name} to pin it as kept or dropped.", name=pinnable))
        if len(self.cards) > 1:
            parts.append(tr("Shaded and dotted: differs from {name}.", name=self.cards[0].system.name))
        return " ".join([*parts, tr("Wavy line: breaks a grammar rule.")])

    def _draw(self) -> None:
        for card in self.cards:
            card.draw(self.cards[0].result)
