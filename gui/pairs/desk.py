"""The card under the picture: the compression and its warnings, and whatever is done with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction_draft import Draft
from gui.pairs.controls import quiet_button, with_key, yielding_label
from gui.pairs.keys import Command
from gui.widgets.basics import column, label, row, selectable, tooltip, without_shortcut
from gui.workspace import Workspace
from workflows.corrections.editing import OpenPair, open_pair

_FIXES = (Command.FIX_FIRST, Command.FIX_SECOND, Command.FIX_THIRD)
# A longer compression would crowd the picture out.
LONGEST_SHOWN = 180


class Desk(QFrame):
    shown = Signal(object)  # A draft for the picture.
    written = Signal()
    finished = Signal()  # With this pair.
    refused = Signal(str)
    # Whether the automatic pair is kept out of sight.
    is_blind = False

    def __init__(self, workspace: Workspace, annotator: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.workspace, self.annotator = workspace, annotator
        self.pair: OpenPair | None = None
        self.draft: Draft | None = None
        self.handlers: dict[Command, Callable[[OpenPair], object]] = {
            command: partial(self._fix, number) for number, command in enumerate(_FIXES)
        }
        self.compression = selectable(label(role="compression", wrap=True))
        self.compression.setAccessibleName(tr("Compression"))
        self.compression.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.facts = label(role="muted")
        self.fixes = [self.command_button("", command, role="fix") for command in _FIXES]
        self._all_clear = yielding_label("muted")
        for each in (*self.fixes, self._all_clear):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.setFixedHeight(24)
        self.warnings = row(*self.fixes, self._all_clear, self.facts)
        for place in range(len(self.fixes) + 1):
            self.warnings.setStretch(place, 1)
        self.body = column()
        self.body.setContentsMargins(14, 7, 12, 9)
        self.body.setSpacing(4)
        self.setLayout(self.body)

    def open(self, article_id: int) -> None:
        self.pair = open_pair(self.workspace.project, self.annotator, article_id)

    def edit(self, pair: OpenPair, draft: Draft) -> None:
        raise NotImplementedError

    def propose(self, draft: Draft) -> None:
        self.with_pair(partial(self.edit, draft=draft))

    def obey(self, command: Command) -> None:
        if command in self.handlers:
            self.with_pair(self.handlers[command])

    def with_pair(self, action: Callable[[OpenPair], object]) -> None:
        """A refusal is shown beside the picture, where it does not interrupt."""
        if self.pair:
            try:
                action(self.pair)
            except SenteiError as error:
                self.refused.emit(str(error))

    def command_button(
        self, text: str, command: Command, icon_name: str = "", role: str = "flat"
    ) -> QPushButton:
        made = quiet_button(text, partial(self.obey, command), icon_name, command.hint, role)
        return made if icon_name else with_key(made, command.key)

    def show_draft(self, draft: Draft) -> None:
        self.draft = draft
        text, half = draft.compression, LONGEST_SHOWN // 2
        self.compression.setToolTip(tooltip(text) if len(text) > LONGEST_SHOWN else "")
        shortened = f"{text[:half]} ⋯ {text[-half:]}" if len(text) > LONGEST_SHOWN else text
        self.compression.setText(shortened or tr("(nothing is kept)"))
        self._all_clear.setText(f"✓ {tr('No grammar warnings')}" if draft.kept else "")
        self._all_clear.setVisible(not draft.faults)
        for number, each in enumerate(self.fixes):
            each.setVisible(number < len(draft.faults))
        for each, fault in zip(self.fixes, draft.faults, strict=False):
            text = fault.message if fault.fix is None else tr("Fix: {warning}", warning=fault.message)
            each.setText(without_shortcut(text))
            each.setAccessibleName(text)
            fixed = "" if fault.fix is None else f"\n→ {draft.source.text_of(fault.fix)}"
            each.setToolTip(tooltip(fault.message + fixed))
        self.shown.emit(draft)

    def _fix(self, number: int, pair: OpenPair) -> None:
        if self.draft and number < len(self.draft.faults):
            fix = self.draft.faults[number].fix
            if fix is None:
                raise SenteiError(tr("This warning has no automatic fix."))
            self.edit(pair, self.draft.with_kept(fix))
