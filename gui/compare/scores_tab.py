from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from core.evaluate.cases import Against, Limits, Measure, Scoring
from core.evaluate.references import Role
from core.i18n import tr
from gui.widgets import dialogs
from gui.widgets.basics import (
    button,
    column,
    empty_state,
    label,
    panel,
    row,
    selectable,
    tab_column,
    without_shortcut,
)
from gui.widgets.choice import Choice
from gui.widgets.forms import captioned, seed_box
from gui.widgets.table import Table
from gui.workspace import Workspace
from storage.references import ReferenceSet
from workflows.evaluation import references
from workflows.evaluation.scoring import evaluate_set
from workflows.evaluation.table import ScoreTable
from workflows.systems import SystemChoice

_TABLES = "jsonl json csv tsv xlsx gz"


class ScoresTab(QWidget):
    """The table of `sentei evaluate`, on one of the project's reference sets."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.systems: Sequence[SystemChoice] = ()
        self._sets: list[ReferenceSet] = []
        self._scores: ScoreTable | None = None
        self._asked: tuple[str, Scoring] | None = None

        self.set_name = Choice[str](tr("References"), {})
        self.set_name.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.measure = Choice(tr("Measure"), {Measure.F1: "F1", Measure.RECALL: tr("Recall")})
        against = {
            Against.OWN: tr("That reference"),
            Against.MEAN: tr("Mean of all"),
            Against.BEST: tr("Best of all"),
        }
        self.against = Choice(tr("Score against"), against)
        limits = {Limits.EVERY: tr("Every reference's length"), Limits.ONE: tr("One drawn at random")}
        self.limits = Choice(tr("Limit"), limits)
        self.seed = seed_box()
        self.score_button = button(tr("Score the systems"), self._score, "play", primary=True)
        self.references_button = button(tr("Import references…"), self._import_references, "import")
        self.outputs_button = button(tr("Import outputs…"), self._import_outputs, "import")
        self.export_button = button(tr("Export…"), self._export, "export")
        self.table = Table(tr("Score table"))
        self.about, self.notes = label("", "muted"), selectable(label("", "muted", wrap=True))
        self.import_report = label("", "success", wrap=True)
        self._lay_out()
        self.set_name.activated.connect(self._change_set)
        for changed in (
            self.measure.activated,
            self.against.activated,
            self.limits.activated,
            self.seed.valueChanged,
        ):
            changed.connect(self._forget_scores)

    def refresh(self) -> None:
        sets = self.workspace.attempt(references.list_reference_sets, self.workspace.project) or []
        sets = [each for each in sets if each.sources]
        if sets != self._sets:
            is_first_offer, self._sets = not self._sets, sets
            self.set_name.offer({each.name: each.name for each in sets})
            if is_first_offer and (tests := [each.name for each in sets if each.role is Role.TEST]):
                self.set_name.choose(tests[0])
            self._change_set()
        self._pages.setCurrentIndex(1 if sets else 0)

    def _lay_out(self) -> None:
        self._set_menu = QMenu(self)
        self._set_menu.aboutToShow.connect(self._fill_set_menu)
        more = QPushButton(tr("This set") + "  ")
        more.setMenu(self._set_menu)
        importers = (self.references_button, self.outputs_button)
        options = captioned(self.limits, self.against, self.measure, self.seed)
        self._results = QStackedWidget()
        advice = tr(
            "ROUGE, compression ratio and rule-detected faults for each chosen system and imported output."
        )
        self._results.addWidget(empty_state("table", tr("Not scored yet"), advice))
        results = column(self.table, self.notes)
        results.setStretch(0, 1)
        self._results.addWidget(panel(results))
        page = column(
            row(label(tr("References")), self.set_name, more, self.about, None, *importers),
            self.import_report,
            row(*options, None, self.export_button, self.score_button),
            self._results,
        )
        page.setStretchFactor(self._results, 1)
        self.import_report.hide()
        actions = (
            button(tr("Import references…"), self._import_references, "import", primary=True),
            button(tr("Go to Pairs"), lambda: self.workspace.screen_requested.emit("pairs", None)),
        )
        advice = tr(
            "Import a file with source and reference columns, or write references on the Pairs screen."
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(
            empty_state("text-box-check-outline", tr("No references yet"), advice, *actions)
        )
        self._pages.addWidget(panel(page))
        self.setLayout(tab_column(self._pages))

    @property
    def _chosen(self) -> ReferenceSet:
        return self._sets[self.set_name.currentIndex()]

    @property
    def _question(self) -> tuple[str, Scoring]:
        scoring = Scoring(self.measure.value, self.against.value, self.limits.value, self.seed.value())
        return self.set_name.currentText(), scoring

    def _change_set(self) -> None:
        if self._sets:
            chosen = self._chosen
            about = tr(
                "{role} set: {sources:,} sentences, {references:,} references",
                role=chosen.role,
                sources=chosen.sources,
                references=chosen.references,
            )
            self.about.setText(about)
        self._forget_scores()

    def _forget_scores(self) -> None:
        self._scores = None
        self._results.setCurrentIndex(0)
        self.export_button.setEnabled(False)

    def _fill_set_menu(self) -> None:
        chosen, project, write = self._chosen, self.workspace.project, self.workspace.write
        other = Role.TEST if chosen.role is Role.DEV else Role.DEV
        self._set_menu.clear()
        self._set_menu.addAction(
            tr("Use it as a {role} set", role=other),
            lambda: write(references.change_role, project, chosen.name, other),
        )
        self._set_menu.addAction(tr("Export the references…"), self._export_references)
        for system in chosen.imported_systems:
            text = without_shortcut(tr("Remove the outputs of {name}", name=system))
            self._set_menu.addAction(
                text, partial(write, references.remove_references, project, chosen.name, system)
            )
        self._set_menu.addAction(tr("Delete…"), self._delete_set)

    def _score(self) -> None:
        self._asked = name, scoring = self._question
        systems = [system.name for system in self.systems]
        job = self.workspace.start_job(
            tr("Scoring"), evaluate_set, self.workspace.project, name, systems, scoring
        )
        self.score_button.setEnabled(False)
        job.succeeded.connect(self._show_scores)
        job.ended.connect(self._allow_scoring)

    def _allow_scoring(self) -> None:
        self.score_button.setEnabled(True)

    def _show_scores(self, scores: ScoreTable) -> None:
        if self._asked == self._question:
            self._scores = scores
            self.table.show_rows(scores.header, scores.rows)
            self.notes.setText("\n".join([*scores.notes, scores.signature]))
            self._results.setCurrentIndex(1)
            self.export_button.setEnabled(True)

    def _export(self) -> None:
        if self._scores and (
            target := dialogs.choose_target(self, tr("Export"), "scores", dialogs.RESULT_KINDS)
        ):
            self.workspace.export(self._scores.write, target)

    def _export_references(self) -> None:
        name = self._chosen.name
        if target := dialogs.choose_target(self, tr("Export"), "references", dialogs.TABLE_KINDS):
            self.workspace.export(partial(references.export_references, self.workspace.project, name), target)

    def _delete_set(self) -> None:
        question = tr(
            "Delete the set {name} for good? Its sentences may then be trained on.",
            name=self._chosen.name,
        )
        if dialogs.confirm(self, question, tr("Delete")):
            self.workspace.write(references.remove_references, self.workspace.project, self._chosen.name)

    def _import_references(self) -> None:
        for path in dialogs.choose_files(self, tr("Import references"), {tr("Tables"): _TABLES}):
            self._import(references.import_references, path)

    def _import_outputs(self) -> None:
        for path in dialogs.choose_files(
            self, tr("Import outputs"), {tr("Tables and text"): f"{_TABLES} txt"}
        ):
            self._import(references.import_outputs, path, self._chosen.name)

    def _import(self, importer: Callable[..., references.Imported], *arguments: object) -> None:
        job = self.workspace.start_job(tr("Importing"), importer, self.workspace.project, *arguments)
        job.succeeded.connect(self._show_import)

    def _show_import(self, imported: references.Imported) -> None:
        self.refresh()
        self.set_name.setCurrentText(imported.set_name)
        self._change_set()
        self.import_report.setText(imported.report)
        self.import_report.show()
