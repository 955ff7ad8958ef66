from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

from core.compress.base import Limit
from core.i18n import tr
from core.spans import Spans
from gui.theme import icon
from gui.widgets.basics import column, label, named, row, selectable, tooltip
from gui.widgets.sentence_view import Markup, SentenceView
from workflows.compress.compressing import NO_PINS, Pins, Result

MOST_CAUTIONS_SHOWN = 3


class ResultView(QWidget):
    """A compression, over its source with the deleted words struck out, over its warnings."""

    # The word's span, and the spans that are kept now.
    word_picked = Signal(object, object)

    def __init__(self, source_size: float = 10) -> None:
        super().__init__()
        self.text = selectable(label("", "sentence", wrap=True))
        self.count = label("", "muted")
        self.source = SentenceView(source_size)
        self.warning = label("", "warning", wrap=True)
        self.warning.setStyleSheet("background: transparent; padding: 0")
        self.copy_button = named(QToolButton(autoRaise=True), tr("Copy"))
        self.copy_button.setToolTip(tr("Copy"))
        self.copy_button.setIcon(icon("content-copy", "muted"))
        top = row(self.text, self.count, self.copy_button)
        top.setStretch(0, 1)
        layout = column(top, self.source, self.warning)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.copy_button.clicked.connect(self._copy)
        self.source.word_picked.connect(self._pick)
        self.show_message("")

    def show_result(
        self, result: Result, limit: Limit, words: Spans = (), pins: Pins = NO_PINS, marked: Spans = ()
    ) -> None:
        compression, messages = result.compression, [caution.message for caution in result.cautions]
        faulty = tuple(span for caution in result.cautions for span in caution.spans)
        self.text.setText(compression.text)
        self.count.setText(f"{limit.measure(compression.text):g} / {limit.length:g}")
        self.source.show_markup(
            Markup(compression.source, compression.spans, words, marked, pins.spans, faulty)
        )
        shown = messages[:MOST_CAUTIONS_SHOWN]
        if more := len(messages) - len(shown):
            shown.append(tr("and {count} more", count=more))
        self.warning.setText("⚠ " + "　·　".join(shown))
        self.warning.setToolTip(tooltip("\n".join(messages)))
        self.warning.setVisible(bool(messages))
        self._show_parts(has_result=True)

    def show_message(self, message: str) -> None:
        self.text.setText(message)
        self.warning.hide()
        self._show_parts(has_result=False)

    def _show_parts(self, has_result: bool) -> None:
        self.text.setEnabled(has_result)
        for part in (self.count, self.copy_button, self.source):
            part.setVisible(has_result)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.text())

    def _pick(self, word: int) -> None:
        self.word_picked.emit(self.source.markup.words[word], self.source.markup.kept)
