"""The search box and the filters above the list."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from core.i18n import tr
from core.language.grammar import FaultKind
from core.pairs.correction import ReviewStatus
from core.pairs.shared_words import MatchKind
from gui.pairs.controls import quiet_button
from gui.theme import icon
from gui.widgets.basics import column, label, panel, pause_before, row
from gui.widgets.choice import Choice
from storage.corrections.listing import ReviewFilter
from storage.pairs.listing import Order, PairQuery
from workflows.corrections.review import Queue

SEARCH_PAUSE_MILLISECONDS = 150


class QueueFilters(QWidget):
    changed = Signal()
    # The keyboard should go back to the picture.
    done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText=f"{tr('Search')}  /", clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.search.addAction(icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self._pause = pause_before(self._announce, self, SEARCH_PAUSE_MILLISECONDS)
        self.search.textChanged.connect(self._pause.start)
        self.status = Choice(tr("Status"), {None: tr("All pairs"), **{s: s.label for s in ReviewStatus}})
        self.order = Choice(
            tr("Order"), {Order.DOUBT: tr("Doubtful first"), Order.ARTICLE: tr("As imported")}
        )
        automatic_kinds: dict[MatchKind | None, str] = {
            kind: kind.label for kind in MatchKind if kind is not MatchKind.MANUAL
        }
        self.kind = Choice(tr("Match kind"), {None: tr("Any"), **automatic_kinds})
        self.warning = Choice(tr("Warning"), {None: tr("Any"), **{kind: kind.label for kind in FaultKind}})
        self.warning.setToolTip(tr("A fault that the grammar rules had to mend"))
        self.warning.view().setMinimumWidth(self.warning.sizeHint().width())
        self.annotator = Choice(tr("Annotator"), {"": tr("Any")})
        self.least, self.most = (
            self._ratio_box(0, tr("Lowest match ratio")),
            self._ratio_box(1, tr("Highest match ratio")),
        )
        self.flagged, self.with_note = QCheckBox(tr("Flagged")), QCheckBox(tr("With a note"))
        self.filtered_out = QCheckBox(tr("Filtered-out pairs too"))
        self._choices = (self.status, self.kind, self.warning, self.annotator)
        self._boxes = (self.flagged, self.with_note, self.filtered_out)
        for choice in (self.order, *self._choices):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.currentIndexChanged.connect(self._announce)
        for box in self._boxes:
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.toggled.connect(self._announce)
        self._more = self._more_filters()
        self._more.hide()
        self.opener = quiet_button("", self._toggle_more, "filter-variant", tr("More filters"), role="")
        self.opener.setCheckable(True)
        layout = column(row(self.search, self.opener), row(self.status, self.order), self._more)
        layout.setSpacing(6)
        self.setLayout(layout)

    def queue(self, threshold: float) -> Queue:
        pairs = PairQuery(
            self.search.text(),
            None if self.filtered_out.isChecked() else threshold,
            match_kind=self.kind.value,
            min_ratio=self.least.value(),
            max_ratio=self.most.value(),
            warning=self.warning.value,
            order=self.order.value,
        )
        marks = self.flagged.isChecked(), self.with_note.isChecked()
        return Queue(pairs, ReviewFilter(self.status.value, self.annotator.value, *marks))

    def show_everything(self) -> None:
        self.blockSignals(True)
        self.search.clear()
        for choice in self._choices:
            choice.setCurrentIndex(0)
        for box in self._boxes:
            box.setChecked(box is self.filtered_out)
        self.least.setValue(0)
        self.most.setValue(1)
        self.blockSignals(False)
        self._announce()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Down):
            if self._pause.isActive():
                self._announce()
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def _announce(self) -> None:
        self._pause.stop()
        chosen = [choice.currentIndex() > 0 for choice in self._choices[1:]]
        chosen += [box.isChecked() for box in self._boxes] + [
            (self.least.value(), self.most.value()) != (0, 1)
        ]
        self.opener.setText(str(sum(chosen) or ""))
        self.changed.emit()

    def _ratio_box(self, value: float, name: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(minimum=0, maximum=1, singleStep=0.1, value=value)
        box.setAccessibleName(name)
        box.valueChanged.connect(lambda: self._pause.start())
        return box

    def _more_filters(self) -> QWidget:
        form = QFormLayout()
        form.setContentsMargins(0, 2, 0, 2)
        for choice in self._choices[1:]:
            form.addRow(choice.accessibleName(), choice)
        form.addRow(tr("Match ratio"), row(self.least, label("–"), self.most, None))
        form.addRow(row(self.flagged, self.with_note))
        form.addRow(self.filtered_out)
        return panel(form)

    def _toggle_more(self) -> None:
        self._more.setVisible(self.opener.isChecked())
