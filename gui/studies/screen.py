from PySide6.QtWidgets import QStackedWidget

from core.evaluate.studies.plan import Draft
from core.i18n import tr
from gui.screen import Screen
from gui.studies.rater_mode import RaterMode
from gui.studies.study_page import StudyPage
from gui.widgets import dialogs
from gui.widgets.basics import button, empty_state, panel, row
from gui.widgets.choice import Choice
from gui.workspace import Workspace
from workflows.studies.management import delete_study, list_studies


class StudiesScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Studies"))
        self.choice = Choice[int](tr("Study"), {})
        self.choice.setMinimumContentsLength(24)
        self.choice.activated.connect(self._show_chosen)
        new = button(tr("New study…"), self.open_wizard, "plus")
        self._actions = panel(row(self.choice, new, button(tr("Delete"), self._delete, "delete-outline")))
        self.header.addWidget(self._actions)
        self._empty = empty_state(
            "account-group-outline",
            tr("No studies yet"),
            tr("Have people score outputs blind: here, in a browser, in Excel or on a crowd platform."),
            button(tr("New study…"), self.open_wizard, "plus", primary=True),
        )
        self.page = StudyPage(workspace)
        self.page.rating_requested.connect(self.start_rating)
        self.rater_mode: RaterMode | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self.page)
        self.body.addWidget(self._stack, 1)

    def refresh(self) -> None:
        self._list_studies()

    def show_item(self, item: object) -> None:
        """A study's id, or a `Draft` to finish in the wizard."""
        if isinstance(item, Draft):
            self.open_wizard(item)
        else:
            self._list_studies(item)

    def open_wizard(self, draft: Draft | None = None) -> None:
        from gui.studies.wizard import Wizard

        self.wizard = Wizard(self.workspace, draft, self)
        self.wizard.created.connect(self.show_item)
        self.wizard.open()

    def start_rating(self) -> None:
        if self.page.results and not self.rater_mode:
            self.rater_mode = RaterMode(self.workspace, self.page.results.study)
            self.rater_mode.left.connect(self._stop_rating)
            self._stack.setCurrentIndex(self._stack.addWidget(self.rater_mode))
            self._isolate(True)
            self.rater_mode.setFocus()

    def _stop_rating(self) -> None:
        if self.rater_mode:
            self._stack.removeWidget(self.rater_mode)
            self.rater_mode.deleteLater()
        self.rater_mode = None
        self._isolate(False)
        self.workspace.changed.emit()

    def _isolate(self, isolated: bool) -> None:
        self.title.setVisible(not isolated)
        self._actions.setVisible(not isolated)
        self.workspace.isolation_requested.emit(isolated)

    def _list_studies(self, wanted: object = None) -> None:
        # A job that ends must not bring the results up in front of a rater.
        if self.rater_mode:
            return
        studies = self.workspace.attempt(list_studies, self.workspace.project) or {}
        self.choice.offer(dict(reversed(studies.items())))
        if isinstance(wanted, int) and wanted in studies:
            self.choice.choose(wanted)
        self._actions.setVisible(bool(studies))
        self._stack.setCurrentWidget(self.page if studies else self._empty)
        if studies:
            self._show_chosen()

    def _show_chosen(self) -> None:
        self.page.show_study(self.choice.value)

    def _delete(self) -> None:
        question = tr(
            "Delete {name} with all its ratings? This cannot be undone.", name=self.choice.currentText()
        )
        if dialogs.confirm(self, question, tr("Delete")):
            self.workspace.write(delete_study, self.workspace.project, self.choice.value)
