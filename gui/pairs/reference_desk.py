"""Writing references: the same editor, from blank, once for each length."""

from functools import partial

from core.i18n import tr
from core.pairs.correction_draft import Draft
from gui.pairs.controls import quiet_button, with_key
from gui.pairs.desk import Desk
from gui.pairs.keys import Command
from gui.widgets.basics import label, row, set_role
from gui.workspace import Workspace
from workflows.corrections import reference_writing as writing
from workflows.corrections.editing import OpenPair
from workflows.corrections.reference_writing import MOST_LENGTHS, ReferenceTask, Slot


class ReferenceDesk(Desk):
    is_blind = True

    def __init__(self, workspace: Workspace, annotator: str, task: ReferenceTask) -> None:
        super().__init__(workspace, annotator)
        self._task, self._set_id = task, writing.start_task(workspace.project, task)
        self._slots: list[Slot] = []
        self._place = 0
        self._earlier: list[Draft] = []
        self._undone: list[Draft] = []
        self.handlers |= {
            Command.ACCEPT: self._save,
            Command.REJECT: self._delete,
            Command.RESET: lambda pair: self.edit(pair, writing.draft_of(pair, Slot(0))),
            Command.UNDO: lambda _: self._step(self._earlier, self._undone),
            Command.REDO: lambda _: self._step(self._undone, self._earlier),
            Command.TAKE_ROOTED: lambda pair: self._choose(max(self._place - 1, 0), pair),
            Command.TAKE_MULTI_ROOT: lambda pair: self._choose(
                min(self._place + 1, len(self._slots) - 1), pair
            ),
        }
        self.lengths = [
            quiet_button("", partial(self.with_pair, partial(self._choose, place)), role="")
            for place in range(MOST_LENGTHS)
        ]
        for each in self.lengths:
            each.setCheckable(True)
        actions = row(
            label(tr("Limit"), "muted"),
            *self.lengths,
            None,
            self.command_button("", Command.UNDO, "undo"),
            with_key(quiet_button(tr("Remove"), partial(self.obey, Command.REJECT), role=""), "Delete"),
            with_key(quiet_button(tr("Save"), partial(self.obey, Command.ACCEPT), role="primary"), "Enter"),
        )
        self.body.addWidget(self.compression)
        self.body.addLayout(self.warnings)
        self.body.addLayout(actions)

    def open(self, article_id: int) -> None:
        same = self.pair and self.pair.article_id == article_id
        super().open(article_id)
        # A refresh of the screen must not wipe what is half written.
        if same and self.draft:
            self.show_draft(self.draft)
        else:
            self.with_pair(self._choose_first_empty)

    def edit(self, pair: OpenPair, draft: Draft) -> None:
        self._earlier += [self.draft] if self.draft else []
        self._undone.clear()
        self.show_draft(draft)

    def show_draft(self, draft: Draft) -> None:
        length, limit = len(draft.compression), self._slots[self._place].limit
        self.facts.setText(tr("{length} of at most {limit} characters", length=length, limit=limit))
        set_role(self.facts, "refusal" if length > limit else "hint")
        super().show_draft(draft)

    def _step(self, back: list[Draft], forth: list[Draft]) -> None:
        if back and self.draft:
            forth.append(self.draft)
            self.show_draft(back.pop())

    def _read_slots(self, pair: OpenPair) -> None:
        source = pair.draft.source.text
        limits = self._task.limits(source)
        self._slots = writing.read_slots(self.workspace.project, self._set_id, self.annotator, source, limits)

    def _choose_first_empty(self, pair: OpenPair) -> None:
        self._read_slots(pair)
        self._choose(next((place for place, slot in enumerate(self._slots) if not slot.text), 0), pair)

    def _choose(self, place: int, pair: OpenPair) -> None:
        self._place, self._earlier, self._undone = place, [], []
        for number, each in enumerate(self.lengths):
            each.setVisible(number < len(self._slots))
            each.setChecked(number == place)
        for each, slot in zip(self.lengths, self._slots, strict=False):
            each.setText(f"{'✓ ' if slot.text else ''}≤ {slot.limit}")
        self.show_draft(writing.draft_of(pair, self._slots[place]))

    def _save(self, pair: OpenPair) -> None:
        text = self.draft.compression if self.draft else ""
        writing.save_reference(self.workspace.project, self._set_id, pair, self._slots[self._place], text)
        self.written.emit()
        self._read_slots(pair)
        if self._place + 1 < len(self._slots):
            self._choose(self._place + 1, pair)
        else:
            self._choose(self._place, pair)
            self.finished.emit()

    def _delete(self, pair: OpenPair) -> None:
        """The text stays in the editor's history, so that undo and Enter bring it back."""
        removed = self.draft
        writing.delete_reference(self.workspace.project, self._set_id, pair, self._slots[self._place])
        self.written.emit()
        self._read_slots(pair)
        self._choose(self._place, pair)
        self._earlier += [removed] if removed else []
