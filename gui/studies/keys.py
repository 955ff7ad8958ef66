"""Which score a key stands for, however it was typed."""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from core.evaluate.studies.criteria import Criterion

_Key = Qt.Key
# The keypad from 0 to 9 while Num Lock is off.
_KEYPAD = (
    _Key.Key_Insert,
    _Key.Key_End,
    _Key.Key_Down,
    _Key.Key_PageDown,
    _Key.Key_Left,
    _Key.Key_Clear,
    _Key.Key_Right,
    _Key.Key_Home,
    _Key.Key_Up,
    _Key.Key_PageUp,
)


def typed_text(event: QKeyEvent) -> str:
    """The key's own digit comes first, since a kana layout types ぬ for 1."""
    if _Key.Key_0 <= event.key() <= _Key.Key_9:
        return chr(event.key())
    # macOS has no Num Lock, and counts the arrow keys as part of the keypad.
    on_keypad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier and sys.platform != "darwin"
    if on_keypad and event.key() in _KEYPAD:
        return str(_KEYPAD.index(_Key(event.key())))
    return event.text()


def score_typed(text: str, criterion: Criterion) -> int | None:
    scores = {str(score): score for score in criterion.scores}
    if criterion.is_yes_no:
        scores |= {"y": 1, "n": 0}
    return scores.get(unicodedata.normalize("NFKC", text).lower())
