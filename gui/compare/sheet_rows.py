from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from PySide6.QtCore import QObject, Signal

from gui.workspace import Workspace
from workflows.compress.compressing import Length
from workflows.compress.sheet import Draft, Fitted, fit_drafts
from workflows.systems import SystemChoice

# Few enough that a click never waits long behind them.
ROWS_PER_QUESTION = 100


class SheetRows(QObject):
    """The editor's rows and their results, which the worker fills in a few at a time."""

    # The numbers of the rows that look different now.
    changed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.drafts: list[Draft] = []
        self.refusal = ""
        self._settings: tuple[SystemChoice, Length] | None = None
        self._fitted: dict[Draft, Fitted] = {}
        self._unanswered: defaultdict[Draft, list[int]] = defaultdict(list)
        # By the draft as it was read, so that adjustments outlast an edit of another line.
        self._adjusted: dict[Draft, Draft] = {}
        self._saved: set[Draft] = set()

    @property
    def unsaved(self) -> set[Draft]:
        """The adjustments that were neither copied nor exported."""
        return {draft for draft in self._adjusted.values() if draft.is_adjusted} - self._saved

    def mark_saved(self, drafts: Iterable[Draft]) -> None:
        self._saved.update(drafts)

    @property
    def waiting(self) -> int:
        return sum(map(len, self._unanswered.values()))

    def fitted(self, number: int) -> Fitted | None:
        return self._fitted.get(self.drafts[number])

    def all_fitted(self) -> list[Fitted]:
        return [self._fitted[draft] for draft in self.drafts]

    def replace(self, drafts: Sequence[Draft]) -> None:
        self.drafts = [self._adjusted.get(draft, draft) for draft in drafts]
        self._start(range(len(drafts)))

    def refit(self, system: SystemChoice, length: Length) -> None:
        self._settings, self._fitted = (system, length), {}
        self._start(range(len(self.drafts)))

    def adjust(self, number: int, draft: Draft) -> None:
        self.drafts[number] = self._adjusted[Draft(draft.source, draft.own_length)] = draft
        self._start([number])

    def _start(self, changed: Sequence[int]) -> None:
        self.refusal, self._unanswered = "", defaultdict(list)
        for number in dict.fromkeys([*changed, *range(len(self.drafts))]):
            if self.drafts[number] not in self._fitted:
                self._unanswered[self.drafts[number]].append(number)
        self.changed.emit(changed)
        self._ask()

    def _ask(self) -> None:
        """Asks even when nothing is waiting, so that no answer for older settings can arrive."""
        if self._settings and (self.drafts or not self.workspace.worker.is_idle):
            drafts, project = list(islice(self._unanswered, ROWS_PER_QUESTION)), self.workspace.project
            self.workspace.ask(
                fit_drafts, project, *self._settings, drafts, then=self._receive, otherwise=self._refuse
            )

    def _receive(self, fitted: dict[Draft, Fitted]) -> None:
        self._fitted |= fitted
        self.changed.emit([number for draft in fitted for number in self._unanswered.pop(draft, ())])
        if self._unanswered:
            self._ask()

    def _refuse(self, message: str) -> None:
        self.refusal = message
        self.changed.emit([])
