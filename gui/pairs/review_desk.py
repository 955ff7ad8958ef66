"""Accepting, correcting and rejecting pairs. Each action is on disk before it shows."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction import ReviewStatus
from core.pairs.correction_draft import Draft
from core.pairs.methods import DEFAULT_METHOD, Method
from gui.background import Job
from gui.pairs.controls import yielding_label
from gui.pairs.desk import Desk
from gui.pairs.keys import Command
from gui.pairs.method_line import MethodLine
from gui.widgets import dialogs
from gui.widgets.basics import column, label, row, set_role, tooltip
from gui.workspace import Workspace
from workflows.corrections import editing
from workflows.corrections.editing import OpenPair
from workflows.corrections.review import Queue, count_undecided, decide_queue

# More pairs than this in one action go to a job, so that the window keeps answering.
MOST_PAIRS_AT_ONCE = 5000
_TAKING = {
    Method.ROOTED: Command.TAKE_ROOTED,
    Method.MULTI_ROOT: Command.TAKE_MULTI_ROOT,
    Method.REFINED: Command.TAKE_REFINED,
}
_STATUS_ROLES = {
    ReviewStatus.UNREVIEWED: "hint",
    ReviewStatus.ACCEPTED: "approval",
    ReviewStatus.CORRECTED: "approval",
    ReviewStatus.REJECTED: "refusal",
    ReviewStatus.CONFLICT: "prompt",
}


class ReviewDesk(Desk):
    # Undo and redo go to the pair that they change.
    pair_requested = Signal(int)

    def __init__(self, workspace: Workspace, annotator: str) -> None:
        super().__init__(workspace, annotator)
        self._job: Job | None = None
        self.handlers |= {
            Command.ACCEPT: partial(self._decide, editing.accept_pair),
            Command.REJECT: partial(self._decide, editing.reject_pair),
            Command.RESET: partial(self._write, editing.reset_pair),
            Command.FLAG: self._toggle_flag,
            Command.NOTE: self._edit_note,
            **{command: partial(self._take, method) for method, command in _TAKING.items()},
        }
        self.lines = [MethodLine(method, command.key) for method, command in _TAKING.items()]
        for line in self.lines:
            line.clicked.connect(partial(self.obey, _TAKING[line.method]))
        self.status, self.remarks = label(role="hint"), yielding_label("muted")
        self.status.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._flag = self.command_button("", Command.FLAG, "flag-outline")
        self._flag.setCheckable(True)
        actions = row(
            self.status,
            self.remarks,
            self._flag,
            self.command_button("", Command.NOTE, "note-edit-outline"),
            self.command_button("", Command.UNDO, "undo"),
            self.command_button("", Command.REDO, "redo"),
            self.command_button("", Command.RESET, "restore"),
            self.command_button(tr("Reject"), Command.REJECT, role=""),
            self.command_button(tr("Accept"), Command.ACCEPT, role="primary"),
        )
        actions.setStretch(1, 1)
        actions.setSpacing(4)
        methods = column(*self.lines)
        methods.setSpacing(0)
        self.body.addWidget(self.compression)
        for part in (self.warnings, methods, actions):
            self.body.addLayout(part)

    def open(self, article_id: int) -> None:
        super().open(article_id)
        self.with_pair(self._show)

    def edit(self, pair: OpenPair, draft: Draft) -> None:
        self._write(editing.correct_pair, pair, draft)

    def obey(self, command: Command) -> None:
        """Undo needs no open pair: a filter may have left the list empty."""
        if command not in (Command.UNDO, Command.REDO):
            super().obey(command)
            return
        try:
            self._replay(undo=command is Command.UNDO)
        except SenteiError as error:
            self.refused.emit(str(error))

    def decide_all(self, queue: Queue, status: ReviewStatus) -> None:
        self._check_idle()
        project = self.workspace.project
        count = count_undecided(project, queue)
        if not count:
            raise SenteiError(tr("The list has no unreviewed pairs."))
        verb = tr("Accept") if status is ReviewStatus.ACCEPTED else tr("Reject")
        question = tr(
            "The list has {count:,} unreviewed pairs. Those with a flag or a note are passed over, "
            "and one undo takes it all back.",
            count=count,
        )
        if dialogs.confirm(self, question, verb):
            self._run(count, tr("Deciding on pairs"), decide_queue, project, self.annotator, queue, status)

    def _replay(self, *, undo: bool) -> None:
        self._check_idle()
        project = self.workspace.project
        step = editing.find_step(project, self.annotator, undo=undo)
        if step.size == 1 and step.article_id:
            editing.replay_step(project, step, undo=undo)
            self.pair_requested.emit(step.article_id)
            self.written.emit()
        else:
            title = tr("Undoing") if undo else tr("Redoing")
            self._run(step.size, title, editing.replay_step, project, step, undo=undo)

    def _run(self, size: int, title: str, action: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        if size > MOST_PAIRS_AT_ONCE:
            self._job = self.workspace.start_job(title, action, *args, **kwargs)
        else:
            self.workspace.write(action, *args, **kwargs)

    def _check_idle(self) -> None:
        if self._job in self.workspace.jobs:
            raise SenteiError(tr("Wait until the bulk action has finished."))

    def _write(self, action: Callable[..., None], pair: OpenPair, *args: Any, **kwargs: Any) -> None:
        self._check_idle()
        action(self.workspace.project, pair, *args, **kwargs)
        self.open(pair.article_id)
        self.written.emit()

    def _decide(self, action: Callable[..., None], pair: OpenPair) -> None:
        self._check_idle()
        action(self.workspace.project, pair)
        self.written.emit()
        self.finished.emit()

    def _take(self, method: Method, pair: OpenPair) -> None:
        self.edit(pair, pair.draft.with_kept(pair.draft.by_method(method).kept))

    def _toggle_flag(self, pair: OpenPair) -> None:
        self._write(editing.mark_pair, pair, note=pair.review.note, flagged=not pair.review.flagged)

    def _edit_note(self, pair: OpenPair) -> None:
        if (
            note := dialogs.ask_line(self, tr("Note"), tr("Your note on this pair:"), pair.review.note)
        ) is not None:
            self._write(editing.mark_pair, pair, note=note, flagged=pair.review.flagged)

    def _show(self, pair: OpenPair) -> None:
        draft, (status, counted) = pair.draft, pair.verdict
        for line in self.lines:
            line.show_kept(draft.source, draft.by_method(line.method).kept, draft.kept)
        self.facts.setText(
            tr(
                "{length} of {total} characters ({share:.0%}) · match ratio {ratio:.2f}",
                length=len(draft.compression),
                total=len(draft.source.text),
                share=len(draft.compression) / len(draft.source.text),
                ratio=draft.pair.match_ratio,
            )
        )
        self.status.setText(status.label)
        set_role(self.status, _STATUS_ROLES[status])
        self._flag.setChecked(pair.review.flagged)
        remarks = (
            [f"{counted.annotator}, {datetime.fromtimestamp(counted.time):%Y-%m-%d %H:%M}"] if counted else []
        )
        remarks += [f"⚑ {each.annotator}" for each in pair.reviews if each.flagged]
        remarks += [f"{each.annotator}: {each.note}" for each in pair.reviews if each.note]
        if status is ReviewStatus.CONFLICT:
            remarks += [f"{each.annotator}: {each.status.label}" for each in pair.reviews]
        if failed := pair.stored.failed[DEFAULT_METHOD]:
            remarks.append(tr("Filtered out: {reason}", reason=failed.label))
        self.remarks.setText(" · ".join(remarks))
        self.remarks.setToolTip(tooltip("\n".join(remarks)) if remarks else "")
        self.show_draft(draft)
