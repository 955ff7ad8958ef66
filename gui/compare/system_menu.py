from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from core.i18n import tr
from gui.preferences import preferences
from gui.theme import icon
from gui.widgets.basics import tooltip, without_shortcut
from workflows.systems import SystemChoice

_PREFERENCE = "systems_left_out"
# The paper's weaker two, so that the rest fit on one screen.
_LEFT_OUT_AT_FIRST = "lstm\nlenemb"


class SystemMenu(QPushButton):
    """Which systems are compared. It remembers those left out, so that a new model shows at once."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[SystemChoice] = ()
        self._left_out = set(str(preferences().value(_PREFERENCE, _LEFT_OUT_AT_FIRST)).splitlines())
        self._menu = QMenu(self, toolTipsVisible=True)
        self._menu.triggered.connect(self._toggle)
        self.setMenu(self._menu)
        self.setIcon(icon("format-list-checks"))

    @property
    def chosen(self) -> list[SystemChoice]:
        """The default, then the project's own models, then the shipped ones."""
        chosen = (each for each in self._offered if not each.missing and each.name not in self._left_out)
        return sorted(chosen, key=lambda system: (not system.is_default, system.model is None))

    def offer(self, systems: Sequence[SystemChoice]) -> None:
        if systems == self._offered:
            return
        self._offered = systems
        self._menu.clear()
        for system in systems:
            name = tr("{name} (missing)", name=system.name) if system.missing else system.name
            action = self._menu.addAction(without_shortcut(name))
            action.setData(system.name)
            action.setToolTip(tooltip(system.description))
            action.setCheckable(True)
            action.setChecked(system in self.chosen)
            action.setEnabled(not system.missing)
        self._announce()

    def _toggle(self, action: QAction) -> None:
        self._left_out ^= {action.data()}
        preferences().setValue(_PREFERENCE, "\n".join(sorted(self._left_out)))
        self._announce()

    def _announce(self) -> None:
        self.setText(tr("Systems: {chosen} of {all}", chosen=len(self.chosen), all=len(self._offered)) + "  ")
        self.changed.emit()
