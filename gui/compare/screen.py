from PySide6.QtWidgets import QTabWidget

from core.i18n import tr
from gui.compare.scores_tab import ScoresTab
from gui.compare.sentence_tab import SentenceTab
from gui.compare.sheet_tab import SheetTab
from gui.compare.system_menu import SystemMenu
from gui.screen import Screen
from gui.widgets import dialogs
from gui.workspace import Workspace
from workflows.systems import list_systems


class CompareScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Compare"))
        self.systems = SystemMenu()
        self.sentence = SentenceTab(workspace)
        self.sheet = SheetTab(workspace)
        self.scores = ScoresTab(workspace)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.sentence, tr("One sentence"))
        self.tabs.addTab(self.sheet, tr("Many sentences"))
        self.tabs.addTab(self.scores, tr("Score table"))
        self.header.addWidget(self.systems)
        self.body.addWidget(self.tabs)
        self.body.setSpacing(0)
        self.systems.changed.connect(self._pass_on_systems)
        self.tabs.currentChanged.connect(self._offer_systems)

    def refresh(self) -> None:
        systems = self.workspace.attempt(list_systems, self.workspace.project) or list_systems(None)
        self.systems.offer(systems)
        self.sheet.offer(systems)
        self.sentence.refresh()
        self.scores.refresh()

    def show_item(self, item: object) -> None:
        self.tabs.setCurrentWidget(self.sentence)
        self.sentence.show_source(str(item))

    def may_close(self) -> bool:
        question = tr("Your changes in “Many sentences” have not been copied or exported. Discard them?")
        return not self.sheet.rows.unsaved or dialogs.confirm(self, question, tr("Discard the changes"))

    def _pass_on_systems(self) -> None:
        self.sentence.show_systems(self.systems.chosen)
        self.scores.systems = self.systems.chosen

    def _offer_systems(self) -> None:
        self.systems.setVisible(self.tabs.currentWidget() is not self.sheet)
