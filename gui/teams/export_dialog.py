"""Asks which pairs to export, and in what form."""

from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from core.i18n import tr, translatable
from core.pairs.methods import DEFAULT_METHOD, Method
from core.pairs.splits import Split, Splitting
from gui.widgets import dialogs
from gui.widgets.basics import button, fill_dialog, label, named, row
from gui.widgets.choice import Choice
from gui.widgets.forms import captioned, form, seed_box
from gui.widgets.selection import SelectionBox
from gui.workspace import Workspace
from workflows.corpus.articles import article_facets
from workflows.pairs.export import ExportChoice, export_pairs
from workflows.pairs.statistics import project_threshold

_TABLES = {"JSON Lines": "jsonl"} | dialogs.TABLE_KINDS


class Form(Enum):
    """Its name, and its kinds of file."""

    TABLE = (translatable("Text, words and keep labels (JSON Lines, CSV, TSV, Excel)"), _TABLES)
    TREES = (translatable("Trees (CoNLL-U, CaboCha)"), {"CoNLL-U": "conllu", "CaboCha": "cabocha"})
    OFFSETS = (translatable("Offsets only, with no text"), _TABLES)
    SOURCES = (translatable("Sources, one a line, for another parser"), {"UTF-8": "txt"})


class Pairs(Enum):
    PASSING = translatable("Those that pass the filters and threshold {threshold:g}, or were approved")
    REVIEWED = translatable("Only accepted and corrected ones")
    EVERYTHING = translatable("All, with the filtered-out ones")


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self.setMinimumWidth(640)
        threshold = project_threshold(workspace.project)
        self.form = Choice(tr("Format"), {each: tr(each.value[0]) for each in Form})
        self.pairs = Choice(tr("Pairs"), {each: tr(each.value, threshold=threshold) for each in Pairs})
        self.method = Choice(tr("Method"), {each: each.value for each in Method})
        self.method.choose(DEFAULT_METHOD)
        self.articles = SelectionBox()
        self.dev = _share_box(Split.DEV, Splitting.dev_percent)
        self.test, self.seed = _share_box(Split.TEST, Splitting.test_percent), seed_box()
        self.only = Choice[Split | None](tr("Splits"), {None: tr("All splits")})
        self.only.add({each: tr("Only {split}", split=each.value) for each in Split})
        fields = form(
            *((each.accessibleName(), each) for each in (self.form, self.pairs, self.method)),
            (tr("Articles"), self.articles),
            (tr("Splits"), row(self.only, *captioned(self.dev, self.test, self.seed), None)),
        )
        advice = tr(
            "Corrections are applied. A sentence stays in its split as the project grows, and the sentences "
            "of reference sets are never in train."
        )
        self.export_button = button(tr("Choose a file and export…"), self._export, primary=True)
        self.export_button.setDefault(True)
        buttons = row(None, button(tr("Cancel"), self.reject), self.export_button)
        fill_dialog(self, tr("Export pairs"), fields, label(advice, "muted", wrap=True), buttons)
        self.articles.show_facets(article_facets(workspace.project))
        fields.setRowVisible(self.articles, self.articles.has_choices)

    @property
    def _choice(self) -> ExportChoice:
        return ExportChoice(
            self.method.value,
            everything=self.pairs.value is Pairs.EVERYTHING,
            reviewed_only=self.pairs.value is Pairs.REVIEWED,
            selection=self.articles.selection(),
            splitting=Splitting(self.dev.value(), self.test.value(), self.seed.value()),
            only=self.only.value,
            offsets=self.form.value is Form.OFFSETS,
        )

    def _export(self) -> None:
        workspace, choice = self._workspace, self._choice
        name = "-".join(filter(None, ["offsets" if choice.offsets else "pairs", choice.only]))
        if target := dialogs.choose_target(self, tr("Export pairs"), name, self.form.value.value[1]):
            job = workspace.start_job(tr("Exporting pairs"), export_pairs, workspace.project, target, choice)
            job.succeeded.connect(
                lambda count: workspace.noticed.emit(
                    tr("Wrote {count:,} rows to {path}.", count=count, path=target)
                )
            )
            self.accept()


def _share_box(split: Split, percent: int) -> QSpinBox:
    return named(QSpinBox(maximum=50, suffix="%", value=percent), split.value)
