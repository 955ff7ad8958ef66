"""The keys of the Pairs screen, and the sheet that lists them."""

import unicodedata
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget

from core.i18n import tr, translatable
from gui.pairs.tools import Picking, Tool
from gui.widgets.basics import button, column, fill_dialog, label, row

_Key = Qt.Key
_NAMED = {
    _Key.Key_Return: "Enter",
    _Key.Key_Enter: "Enter",
    _Key.Key_Delete: "Delete",
    _Key.Key_Backspace: "Delete",
    _Key.Key_Escape: "Esc",
    _Key.Key_Space: "Space",
    _Key.Key_Up: "↑",
    _Key.Key_Down: "↓",
    _Key.Key_Left: "←",
    _Key.Key_Right: "→",
    _Key.Key_PageUp: "PgUp",
    _Key.Key_PageDown: "PgDn",
}
# What the same keys give in a Japanese input mode.
_FROM_JAPANESE = {"。": ".", "、": ",", "・": "/", "ー": "-", "−": "-", "「": "[", "」": "]", " ": "Space"}


class Command(Enum):
    """Its keys, of which the first is shown, and what it does."""

    ACCEPT = (("Enter",), translatable("Accept, and go to the next pair"))
    REJECT = (("Delete",), translatable("Reject, and go to the next pair"))
    PREVIOUS = (("↑",), translatable("Previous pair"))
    NEXT = (("↓",), translatable("Next pair"))
    UNDO = (("Ctrl+Z",), translatable("Undo"))
    REDO = (("Ctrl+Y", "Ctrl+Shift+Z"), translatable("Redo"))
    RESET = (("0",), translatable("Reset to automatic"))
    FIX_FIRST = ((".",), translatable("Fix the first warning"))
    FIX_SECOND = ((",",), translatable("Fix the second warning"))
    FIX_THIRD = ((";",), translatable("Fix the third warning"))
    TAKE_ROOTED = (("[",), translatable("Take rooted; for references, the length before"))
    TAKE_MULTI_ROOT = (("]",), translatable("Take multi-root+; for references, the next length"))
    TAKE_REFINED = (("=",), translatable("Take refined"))
    FLAG = (("!",), translatable("Flag"))
    NOTE = (("#",), translatable("Note"))
    SEARCH = (("/", "Ctrl+F"), translatable("Search"))
    FOLD = (("-",), translatable("Fold dropped branches"))
    ZOOM_IN = (("Ctrl++", "Ctrl+=", "Ctrl+Shift++", "Ctrl+Shift+="), translatable("Zoom in"))
    ZOOM_OUT = (("Ctrl+-",), translatable("Zoom out"))
    ZOOM_TO_FIT = (("Ctrl+0",), translatable("Zoom to fit"))
    HELP = (("?", "F1"), translatable("Keys"))

    @property
    def key(self) -> str:
        return str(self.value[0][0])

    @property
    def label(self) -> str:
        return tr(self.value[1])

    @property
    def hint(self) -> str:
        return f"{self.label} ({self.key})"


COMMANDS = {key: command for command in Command for key in command.value[0]}


def key_name(event: QKeyEvent) -> str:
    """The same for a full-width or keypad key as for the plain one, and whatever Caps Lock says."""
    key, modifiers = _Key(event.key()), event.modifiers()
    shift = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
    control = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
    alt = bool(modifiers & Qt.KeyboardModifier.AltModifier)
    # Both together are AltGr, which types [ and # on many keyboards.
    if control != alt:
        return f"{'Ctrl' if control else 'Alt'}+{'Shift+' * shift}{QKeySequence(key).toString()}"
    if key in _NAMED:
        return _NAMED[key]
    if _Key.Key_A <= key <= _Key.Key_Z:
        return chr(key) if shift else chr(key).lower()
    text = unicodedata.normalize("NFKC", event.text())
    return _FROM_JAPANESE.get(text, text) or QKeySequence(key).toString()


class KeySheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editing = [
            ("a – z, A – Z", tr("Keep or drop the bunsetsu with that letter")),
            *((tool.key, f"{tool.label}: {Picking(tool).prompt}") for tool in Tool if tool.key),
            ("← →", tr("Move from word to word, and say why it is kept")),
            ("Space", tr("Pick that word, as a click does")),
            ("PgUp PgDn", tr("Scroll the picture")),
            ("Esc", tr("Put the tool down")),
        ]
        mouse = [
            (tr("Click"), tr("A word, or a letter for its whole bunsetsu")),
            (tr("Shift+click"), tr("Keep or drop a bunsetsu with all under it")),
            (tr("Drag"), tr("A bunsetsu or its arc to a new head; a headline word to the source")),
        ]
        left = column(*_section(tr("Correcting"), editing), *_section(tr("With the mouse"), mouse), None)
        right = column(*_section(tr("Reviewing"), [(each.key, each.label) for each in Command]), None)
        both = row(left, right)
        both.setSpacing(28)
        fill_dialog(self, tr("Keys"), both, row(None, button(tr("Close"), self.accept, primary=True)))


def _section(heading: str, entries: list[tuple[str, str]]) -> tuple[QWidget, QLayout]:
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setColumnMinimumWidth(0, 76)
    grid.setColumnStretch(1, 1)
    for line, (keys, meaning) in enumerate(entries):
        grid.addWidget(label(keys, "key"), line, 0, Qt.AlignmentFlag.AlignLeft)
        grid.addWidget(label(meaning), line, 1)
    return label(heading, "heading"), grid
