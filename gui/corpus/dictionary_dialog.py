"""The project's user dictionary and known abbreviations."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QTabWidget, QWidget

from core.i18n import tr
from core.language.user_dictionary import PARTS_OF_SPEECH
from core.pairs.abbreviations import Abbreviation
from gui.widgets import dialogs
from gui.widgets.basics import button, column, fill_dialog, label, row
from gui.widgets.choice import Choice
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.language import dictionary
from workflows.pairs.build import Rebuild, build_pairs
from workflows.pairs.statistics import count_stale

MOST_SKIPPED_SHOWN = 200


class _Page(QWidget):
    """A list of two-part entries, with a row for typing a new one."""

    def __init__(self, workspace: Workspace, advice: str, header: tuple[str, str], second: QWidget) -> None:
        super().__init__()
        self.workspace, self.header = workspace, header
        self.entries: Sequence[tuple[str, str]] = ()
        self.first = QLineEdit(placeholderText=header[0])
        self.first.setAccessibleName(header[0])
        self.first.returnPressed.connect(self._add_typed)
        second.setAccessibleName(header[1])
        self.table = Table(header[0])
        self.table.selectionModel().selectionChanged.connect(self._enable_removing)
        self.add_button = button(tr("Add"), self._add_typed, primary=True)
        self.remove_button = button(tr("Remove"), self._remove_selected)
        self.import_button = button(tr("Import…"), self._import_chosen_file)
        self.outcome = label(role="muted")
        layout = column(
            label(advice, "muted", wrap=True),
            row(self.first, second, self.add_button),
            self.table,
            row(self.import_button, self.outcome, None, self.remove_button),
        )
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    def add(self) -> None:
        raise NotImplementedError

    def remove(self, entries: Sequence[tuple[str, str]]) -> None:
        raise NotImplementedError

    def import_file(self, path: Path) -> dictionary.ImportedEntries:
        raise NotImplementedError

    def show_entries(self, entries: Sequence[tuple[str, str]]) -> None:
        self.entries = entries
        self.table.show_rows(self.header, entries)
        self.table.setColumnWidth(0, max(self.table.columnWidth(0), 220))
        self._enable_removing()

    def _enable_removing(self) -> None:
        self.remove_button.setEnabled(self.table.selectionModel().hasSelection())

    def _add_typed(self) -> None:
        self.workspace.write(self.add)
        self.first.setFocus()

    def _remove_selected(self) -> None:
        chosen = [self.entries[index.row()] for index in self.table.selectionModel().selectedRows()]
        self.workspace.write(self.remove, chosen)

    def _import_chosen_file(self) -> None:
        for path in dialogs.choose_files(self, tr("Import…"), {tr("Tables"): "csv tsv txt xlsx jsonl json"}):
            if imported := self.workspace.write(self.import_file, path):
                self.outcome.setText(imported.summary)
                if imported.skipped:
                    dialogs.show_error(
                        self, imported.summary, "\n".join(imported.skipped[:MOST_SKIPPED_SHOWN])
                    )


class _WordsPage(_Page):
    def __init__(self, workspace: Workspace) -> None:
        self.part_of_speech = Choice(tr("Part of speech"), {name: name for name in PARTS_OF_SPEECH})
        advice = tr(
            "Names and terms that are to stay one word, however the system dictionary would split them."
        )
        super().__init__(workspace, advice, (tr("Word"), tr("Part of speech")), self.part_of_speech)

    def add(self) -> None:
        dictionary.add_word(self.workspace.project, self.first.text(), self.part_of_speech.value)
        self.first.clear()

    def remove(self, entries: Sequence[tuple[str, str]]) -> None:
        dictionary.remove_entries(self.workspace.project, surfaces=[surface for surface, _ in entries])

    def import_file(self, path: Path) -> dictionary.ImportedEntries:
        return dictionary.import_words(self.workspace.project, path)


class _AbbreviationsPage(_Page):
    def __init__(self, workspace: Workspace) -> None:
        self.full = QLineEdit(placeholderText=tr("Full form"))
        advice = tr(
            "Words that are to match although their characters differ, such as 五輪 and オリンピック."
        )
        super().__init__(workspace, advice, (tr("Short form"), tr("Full form")), self.full)
        self.full.returnPressed.connect(self.add_button.click)

    def add(self) -> None:
        dictionary.add_abbreviation(self.workspace.project, self.first.text(), self.full.text())
        self.first.clear()
        self.full.clear()

    def remove(self, entries: Sequence[tuple[str, str]]) -> None:
        dictionary.remove_entries(self.workspace.project, known=map(Abbreviation._make, entries))

    def import_file(self, path: Path) -> dictionary.ImportedEntries:
        return dictionary.import_abbreviations(self.workspace.project, path)


class DictionaryDialog(QDialog):
    """Each edit is saved at once."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.resize(700, 520)
        self.words, self.abbreviations = _WordsPage(workspace), _AbbreviationsPage(workspace)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.words, tr("Words"))
        self.tabs.addTab(self.abbreviations, tr("Abbreviations"))
        self.stale = label(role="warning", wrap=True)
        self.rebuild_button = button(tr("Rebuild them"), self._rebuild)
        footer = row(self.stale, None, self.rebuild_button, button(tr("Close"), self.accept))
        footer.setStretch(0, 100)
        fill_dialog(self, tr("User dictionary"), self.tabs, footer)
        # Enter adds the typed entry and nothing else.
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        workspace.changed.connect(self._refresh)
        self.finished.connect(lambda: workspace.changed.disconnect(self._refresh))
        self._refresh()
        self.words.first.setFocus()

    def _refresh(self) -> None:
        if lexicon := self.workspace.attempt(dictionary.read_lexicon, self.workspace.project):
            self.words.show_entries(lexicon.user_dictionary.words)
            self.abbreviations.show_entries(lexicon.abbreviations.entries)
        stale = self.workspace.attempt(count_stale, self.workspace.project)
        notice = tr(
            "{count:,} pairs predate this dictionary. A rebuild keeps all corrections.", count=stale or 0
        )
        self.stale.setText(notice)
        self.stale.setVisible(bool(stale))
        self.rebuild_button.setVisible(bool(stale))

    def _rebuild(self) -> None:
        self.workspace.start_job(
            tr("Building pairs"), build_pairs, self.workspace.project, rebuild=Rebuild.STALE
        )
        self.accept()
