"""The wizard's first step: what is rated."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from core.evaluate.studies.items import system_label, systems_of
from core.evaluate.studies.plan import MOST_ITEMS, Draft, Plan, Sampling
from core.evaluate.studies.power import Workload
from core.i18n import tr
from core.language.words import MAX_SENTENCE_LENGTH
from gui.studies.forms import side_by_side
from gui.widgets.basics import card, label, panel, row
from gui.widgets.choice import Choice
from gui.widgets.forms import form, number_box, seed_box
from gui.workspace import Workspace
from workflows.studies.sampling import Pool, list_pools

_USUAL = Sampling()


class ItemsStep(QWidget):
    def __init__(self, workspace: Workspace, plan: Plan, draft: Draft | None) -> None:
        super().__init__()
        self._draft = draft
        self._pools = [] if draft else workspace.attempt(list_pools, workspace.project) or []
        self.name, self.seed = QLineEdit(plan.name), seed_box(plan.seed)
        self.pool = Choice(tr("Draw from"), {pool: _pool_label(pool) for pool in self._pools})
        self.count, self.limit = (
            number_box(_USUAL.items, 1, MOST_ITEMS),
            number_box(40, 1, MAX_SENTENCE_LENGTH),
        )
        kinds = {
            "reference": tr("The length of the reference shown"),
            "length": tr("Characters"),
            "percent": tr("Percent of the source"),
        }
        self.limit_kind = Choice(tr("Limit"), kinds)
        self.limit.setAccessibleName(tr("Limit"))
        self.systems = QListWidget()
        self.systems.setAccessibleName(tr("Systems"))
        self._note = label(role="warning", wrap=True)
        lines: list[tuple[str, QWidget]] = [(tr("Name"), self.name)]
        if not draft:
            limit = panel(row(self.limit_kind, self.limit))
            lines += [(tr("Draw from"), self.pool), (tr("Items"), self.count), (tr("Limit"), limit)]
        items = card(tr("What is rated"), form(*lines, (tr("Seed"), self.seed)), self._note, None)
        hint = label(
            tr("Raters never see these names. Identical outputs are shown once."), "muted", wrap=True
        )
        self.setLayout(side_by_side(items, card(tr("Systems"), self.systems, hint)))
        self.pool.currentIndexChanged.connect(self._show_pool)
        self.limit_kind.currentIndexChanged.connect(self._show_limit)
        self._show_limit()
        if draft:
            self.systems.addItems([system_label(system) for system in systems_of(draft.items)])
            self._note.setProperty("role", "success")
            self._note.setText(tr("Items with their outputs ready: {count:,}", count=len(draft.items)))
        elif self._pools:
            self._show_pool()
        else:
            self._note.setText(
                tr("There is nothing to draw items from. Build pairs or import references first.")
            )

    @property
    def has_material(self) -> bool:
        return bool(self._draft or self._pools)

    @property
    def sampling(self) -> Sampling:
        kind, limit = self.limit_kind.value, self.limit.value()
        reference_set = self.pool.value.reference_set
        length, ratio = limit if kind == "length" else None, limit / 100 if kind == "percent" else None
        return Sampling(reference_set, self.count.value(), self._ticked(), length, ratio)

    @property
    def workload(self) -> Workload:
        if self._draft:
            return Workload.of(self._draft.items)
        return Workload.typical(self.count.value(), len(self._ticked()))

    def _ticked(self) -> tuple[str, ...]:
        lines = map(self.systems.item, range(self.systems.count()))
        return tuple(
            each.data(Qt.ItemDataRole.UserRole)
            for each in lines
            if each.checkState() is Qt.CheckState.Checked
        )

    def _show_pool(self) -> None:
        pool, ticked = self.pool.value, self._ticked() or _USUAL.systems
        self.count.setMaximum(min(pool.size, MOST_ITEMS))
        self.systems.clear()
        for system in pool.systems:
            line = QListWidgetItem(system_label(system), self.systems)
            line.setData(Qt.ItemDataRole.UserRole, system)
            line.setCheckState(Qt.CheckState.Checked if system in ticked else Qt.CheckState.Unchecked)
        self._note.setText(
            tr("Models trained in this project may have seen these sentences. A test set is safer.")
        )
        self._note.setVisible(not pool.reference_set)

    def _show_limit(self) -> None:
        self.limit.setVisible(self.limit_kind.value != "reference")
        self.limit.setMaximum(100 if self.limit_kind.value == "percent" else MAX_SENTENCE_LENGTH)


def _pool_label(pool: Pool) -> str:
    if pool.reference_set:
        return tr("Reference set {name} ({size:,})", name=pool.reference_set, size=pool.size)
    return tr("The project's pairs ({size:,})", size=pool.size)
