"""The versions of each disputed pair side by side, to choose from with one key."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QPushButton, QScrollArea, QStackedWidget, QWidget

from core.i18n import tr
from core.pairs.correction import ReviewStatus
from core.spans import text_of
from gui.pairs.controls import quiet_button, with_key
from gui.pairs.keys import COMMANDS, Command, key_name
from gui.widgets.basics import card, column, empty_state, fill_dialog, label, panel, row
from gui.widgets.sentence_view import Markup, SentenceView
from gui.workspace import Workspace
from storage.corrections.history import Step
from workflows.corrections.editing import replay_step
from workflows.teams.conflicts import Version, list_conflicts, read_conflict, settle

MOST_SIDE_BY_SIDE = 3
EDIT_KEY = "e"


class ConflictsDialog(QDialog):
    pair_requested = Signal(int)

    def __init__(self, workspace: Workspace, annotator: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._annotator = annotator
        self._waiting = list_conflicts(workspace.project)
        self._settled: list[tuple[int, Step]] = []
        self._place = 0
        self.versions: tuple[Version, ...] = ()
        self.resize(1040, 440)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.headline, self.position = label(role="heading", wrap=True), label(role="muted")
        self._cards = QScrollArea(widgetResizable=True)
        self._cards.setFrameShape(QFrame.Shape.NoFrame)
        self._cards.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._pages = QStackedWidget()
        advice = tr("Pairs in conflict are left out of training and exports until they are settled.")
        self._pages.addWidget(empty_state("check-all", tr("No conflicts"), advice))
        self._pages.addWidget(panel(column(row(self.headline, self.position), self._cards)))
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._actions: dict[Command, Callable[[], None]] = {
            Command.PREVIOUS: partial(self._move, -1),
            Command.NEXT: partial(self._move, 1),
            Command.UNDO: self._undo,
            Command.REJECT: partial(self._take, 0, reject=True),
        }
        self._buttons = {
            command: self._key_button(tr("Reject") if command is Command.REJECT else command.label, command)
            for command in self._actions
        }
        self.edit_button = _keyed(quiet_button(tr("Edit after taking"), lambda: None), EDIT_KEY.upper())
        self.edit_button.setCheckable(True)
        close = _keyed(quiet_button(tr("Close"), self.reject, role=""), "Esc")
        fill_dialog(
            self,
            tr("Settle conflicts"),
            self._pages,
            row(*self._buttons.values(), self.edit_button, None, close),
        )
        self.finished.connect(workspace.changed)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if event.isAutoRepeat() and COMMANDS.get(key) not in (Command.PREVIOUS, Command.NEXT):
            return
        if COMMANDS.get(key) in self._actions:
            self._buttons[COMMANDS[key]].click()
        elif key.lower() == EDIT_KEY:
            self.edit_button.click()
        elif key.isdecimal() and 0 < int(key) <= len(self.versions):
            self._take(int(key) - 1)
        else:
            super().keyPressEvent(event)

    def _key_button(self, text: str, command: Command) -> QPushButton:
        return _keyed(quiet_button(text, self._actions[command]), command.key)

    def _move(self, step: int) -> None:
        self._place = (self._place + step) % len(self._waiting)
        self._show()

    def _take(self, index: int, *, reject: bool = False) -> None:
        project, version = self._workspace.project, self.versions[index]
        if step := self._workspace.attempt(settle, project, self._annotator, version, reject=reject):
            article_id = self._waiting.pop(self._place)
            self._settled.append((article_id, step))
            if self.edit_button.isChecked():
                self.accept()
                self.pair_requested.emit(article_id)
            else:
                self._show()

    def _undo(self) -> None:
        article_id, step = self._settled.pop()
        self._workspace.attempt(replay_step, self._workspace.project, step, undo=True)
        self._waiting = list_conflicts(self._workspace.project)
        with suppress(ValueError):
            self._place = self._waiting.index(article_id)
        self._show()

    def _show(self) -> None:
        self._pages.setCurrentIndex(bool(self._waiting))
        for each in (*self._buttons.values(), self.edit_button):
            each.setEnabled(bool(self._waiting))
        self._buttons[Command.UNDO].setEnabled(bool(self._settled))
        self.versions = ()
        if self._waiting:
            self._place %= len(self._waiting)
            conflict = read_conflict(self._workspace.project, self._waiting[self._place])
            self.versions = conflict.versions
            self.headline.setText(conflict.headline)
            self.position.setText(f"{self._place + 1:,} / {len(self._waiting):,}")
            self._show_cards()
        self.setFocus()

    def _show_cards(self) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for index, version in enumerate(self.versions):
            grid.addWidget(self._card(index, version), *divmod(index, MOST_SIDE_BY_SIDE))
            grid.setColumnStretch(index % MOST_SIDE_BY_SIDE, 1)
        # One of its buttons may still be handling the click that led here.
        if old := self._cards.takeWidget():
            old.deleteLater()
        self._cards.setWidget(panel(grid))

    def _card(self, index: int, version: Version) -> QFrame:
        status = version.reviews[0].status
        source = SentenceView()
        source.show_markup(Markup(version.source, version.kept, marked=version.disputed))
        is_rejected = status is ReviewStatus.REJECTED
        text = text_of(version.source, version.kept)
        result = label(tr("Leave the pair out") if is_rejected else text, "sentence", wrap=True)
        about = (
            status.label if is_rejected else f"{status.label} · {tr('{count} characters', count=len(text))}"
        )
        notes = [label(f"{r.annotator}: {r.note}", "muted", wrap=True) for r in version.reviews if r.note]
        take = quiet_button(tr("Take this"), partial(self._take, index), role="primary")
        names = label(", ".join(each.annotator for each in version.reviews), "heading", wrap=True)
        footer = row(label(about, "muted"), None, _keyed(take, str(index + 1)))
        return card("", names, source, result, *notes, None, footer)


def _keyed(made: QPushButton, key: str) -> QPushButton:
    """Enter must not settle anything by accident."""
    made.setAutoDefault(False)
    return with_key(made, key)
