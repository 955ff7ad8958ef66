"""The left of the screen: which pairs there are to review, and how far the work has come."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListView, QProgressBar, QWidget

from core.i18n import tr
from core.pairs.correction import ReviewStatus
from gui.pairs.controls import quiet_button, yielding_label
from gui.pairs.queue_filters import QueueFilters
from gui.pairs.queue_list import PAGE, QueueDelegate, QueueModel
from gui.widgets.basics import column, label, panel, pause_before, row
from gui.workspace import Workspace
from workflows.corrections import review
from workflows.corrections.review import Queue, QueueProgress, Sample
from workflows.pairs.statistics import project_threshold

WIDTH = 264
COUNTING_PAUSE_MILLISECONDS = 120
MOST_PAGES_TO_RESUME = 25


class QueuePanel(QWidget):
    # An article's id, or None when the list is empty.
    chosen = Signal(object)
    sample_left = Signal()

    def __init__(self, workspace: Workspace, annotator: str) -> None:
        super().__init__()
        self._workspace, self._project, self.annotator = workspace, workspace.project, annotator
        # In the place of the filters' pairs.
        self.sample: Sample | None = None
        self.filters = QueueFilters()
        self.filters.changed.connect(self.restart)
        self.model = QueueModel(self._project)
        self.delegate = QueueDelegate(self.model)
        self.view = QListView(uniformItemSizes=True)
        self.view.setAccessibleName(tr("Pairs"))
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setModel(self.model)
        self.view.setItemDelegate(self.delegate)
        self.view.selectionModel().currentChanged.connect(self._announce)
        self._sample_title = label(role="prompt", wrap=True)
        self.leave_button = quiet_button("", self.sample_left.emit, "close", tr("Back to all pairs"))
        banner = row(self._sample_title, self.leave_button)
        banner.setStretch(0, 1)
        self._sample_banner = panel(banner)
        self._sample_banner.hide()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Reviewed"))
        self.progress, self.pace = yielding_label("muted"), label(role="muted")
        self._counting = pause_before(self._count, self, COUNTING_PAUSE_MILLISECONDS)
        figures = row(self.progress, self.pace)
        figures.setStretch(0, 1)
        layout = column(self.filters, self._sample_banner, self.view, self.bar, figures)
        layout.setSpacing(6)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)

    @property
    def queue(self) -> Queue:
        return self.filters.queue(project_threshold(self._project))

    @property
    def position(self) -> int:
        return self.view.currentIndex().row()

    @property
    def current(self) -> int | None:
        return self.model.ids[self.position] if self.position >= 0 else None

    def restart(self) -> None:
        """At the first pair that waits for review."""
        self._load(PAGE)
        if self.sample:
            waiting = self.sample.find_waiting()
        else:
            queue = self.queue
            unreviewed = replace(queue.reviews, status=queue.reviews.status or ReviewStatus.UNREVIEWED)
            waiting = review.queue_page(self._project, replace(queue, reviews=unreviewed), limit=1)
        for _ in range(MOST_PAGES_TO_RESUME):
            if waiting and waiting[0] not in self.model.ids:
                self.model.fetchMore()
        self._go_to(self.model.ids.index(waiting[0]) if waiting and waiting[0] in self.model.ids else 0)

    def reload(self) -> None:
        """Stays at the current pair."""
        self.filters.annotator.add({name: name for name in review.list_annotators(self._project)})
        current, position = self.current, self.position
        if current is None:
            self.restart()
            return
        self._load(position + PAGE)
        if current in self.model.ids:
            position = self.model.ids.index(current)
        self._go_to(min(position, len(self.model.ids) - 1))

    def show_sample(self, sample: Sample | None) -> None:
        self.sample = sample
        self._sample_title.setText(sample.title if sample else "")
        self._sample_banner.setVisible(sample is not None)
        self.filters.setVisible(sample is None)
        self.restart()

    def show_pair(self, article_id: int) -> None:
        if article_id not in self.model.ids:
            self.model.insert(max(self.position, 0), article_id)
        self._go_to(self.model.ids.index(article_id))

    def step(self, by: int) -> bool:
        """False at either end of the list."""
        position = self.position + by
        if position >= len(self.model.ids):
            self.model.fetchMore()
        if exists := 0 <= position < len(self.model.ids):
            self._go_to(position)
            self.view.scrollTo(self.view.currentIndex(), QListView.ScrollHint.PositionAtCenter)
        return exists

    def headlines_ahead(self, count: int) -> list[str]:
        start = max(self.position, 0)
        return [self.model.row(n).headline for n in range(start, min(start + count, len(self.model.ids)))]

    def note_edit(self) -> None:
        """The row stays even if it no longer fits the filter, or the list would shift under the hand."""
        if self.position >= 0:
            self.model.forget(self.position)
        self.filters.annotator.add({self.annotator: self.annotator})
        self._counting.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._counting.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """The project may be about to close."""
        self._counting.stop()

    def _load(self, count: int) -> None:
        if sample := self.sample:
            self.model.load(lambda after, limit: list(sample.ids), len(sample.ids) + 1)
        else:
            self.model.load(partial(review.queue_page, self._project, self.queue), count)
        self._counting.start()

    def _go_to(self, position: int) -> None:
        if position == self.position or not self.model.ids:
            self.chosen.emit(self.current)
        else:
            self.view.setCurrentIndex(self.model.index(position))

    def _announce(self, current: QModelIndex) -> None:
        if current.isValid():
            self.chosen.emit(self.current)

    def _count(self) -> None:
        pace = review.pairs_per_hour(self._project, self.annotator)
        self.pace.setText(tr("{pace:,.0f} an hour", pace=pace) if pace and not self.delegate.is_blind else "")
        if self.sample:
            self.delegate.finished = set(self.sample.ids).difference(self.sample.find_waiting())
            self.view.viewport().update()
            self._show_progress(QueueProgress(len(self.delegate.finished), len(self.sample.ids)))
        elif review.is_slow_to_count(self._project):
            self._workspace.ask(review.queue_progress, self._project, self.queue, then=self._show_progress)
        else:
            self._show_progress(review.queue_progress(self._project, self.queue))

    def _show_progress(self, progress: QueueProgress) -> None:
        self.bar.setRange(0, max(progress.total, 1))
        self.bar.setValue(progress.reviewed)
        self.progress.setText(tr("{reviewed:,} of {total:,} reviewed", **progress._asdict()))
