"""All that a rater sees, from the consent page to the thanks. It names no system, nor the study."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QScrollArea, QWidget

from core.evaluate.studies.plan import Plan
from core.evaluate.studies.study import Answer, Study
from core.i18n import tr
from gui.studies.task_view import TaskView
from gui.widgets.basics import button, card, column, empty_state, label, panel, row
from gui.workspace import Workspace
from workflows.studies.management import load_study
from workflows.studies.rating import begin_rating, returning_rater, save_answer

WIDEST = 1100
WIDEST_TEXT = 760


class ConsentPage(QScrollArea):
    agreed = Signal()
    declined = Signal()

    def __init__(self, plan: Plan) -> None:
        super().__init__(widgetResizable=True)
        self.name = QLineEdit(placeholderText=tr("To go on after a pause, give the same name again"))
        self.name.setAccessibleName(tr("Your name"))
        self.problem = label(role="error")
        self.problem.hide()
        self.questions: list[QButtonGroup] = []
        asked = [self._question(str(each.question)) for each in plan.screening or ()]
        criteria = (each.prompt for each in plan.criteria)
        content = panel(
            column(
                None,
                label(tr("Rating shortened Japanese text"), "title"),
                card(
                    tr("What to do"),
                    label(str(plan.instructions), wrap=True),
                    label("\n".join(criteria), wrap=True),
                ),
                card(tr("Consent"), label(str(plan.consent), wrap=True)),
                card(tr("Your name"), self.name, *asked),
                self.problem,
                row(
                    button(tr("Cancel"), self.declined.emit),
                    None,
                    button(tr("I agree. Start"), self.agreed.emit, "keyboard-return", primary=True),
                ),
                None,
            )
        )
        content.setMaximumWidth(WIDEST_TEXT)
        self.setWidget(panel(row(content)))
        self.setFocusProxy(self.name)

    @property
    def screening(self) -> list[bool | None]:
        return [None if each.checkedId() < 0 else bool(each.checkedId()) for each in self.questions]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.agreed.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.declined.emit()
        else:
            super().keyPressEvent(event)

    def _question(self, text: str) -> QWidget:
        group = QButtonGroup(self)
        for answer, name in ((1, tr("Yes")), (0, tr("No"))):
            group.addButton(QRadioButton(name), answer)
        self.questions.append(group)
        return panel(column(label(text, wrap=True), row(*group.buttons(), None)))


class RaterMode(QWidget):
    left = Signal()

    def __init__(self, workspace: Workspace, study: Study) -> None:
        super().__init__()
        self._workspace, self._study = workspace, study
        self._layout = row()
        self.setLayout(self._layout)
        self.page = QWidget()
        self.welcome()

    def welcome(self) -> None:
        page = ConsentPage(self._study.plan)
        page.agreed.connect(partial(self._start, page))
        page.declined.connect(self._show_pause)
        self._show(page)

    def _start(self, page: ConsentPage) -> None:
        workspace, name = self._workspace, page.name.text()
        study = workspace.attempt(load_study, workspace.project, self._study.id)
        if study is None:
            return
        if not name.strip() or (None in page.screening and not returning_rater(study, name)):
            page.problem.setText(tr("Please give your name and answer every question."))
            page.problem.show()
        elif sitting := workspace.attempt(begin_rating, workspace.project, study.id, name, page.screening):
            view = TaskView(sitting, self._save)
            view.setMaximumWidth(WIDEST)
            view.paused.connect(self._show_pause)
            view.finished.connect(self._show_thanks)
            self._show(view)

    def _save(self, answer: Answer) -> Answer | None:
        return self._workspace.attempt(save_answer, self._workspace.project, self._study.id, answer)

    def _show_pause(self) -> None:
        advice = tr("Every answer so far is saved. Give the same name to go on later.")
        self._show_rest("pause-circle-outline", tr("Paused"), advice)

    def _show_thanks(self) -> None:
        advice = tr("Every answer is saved. Please hand the computer back to the researcher.")
        self._show_rest("check-circle-outline", tr("Finished. Thank you!"), advice)

    def _show_rest(self, icon: str, heading: str, advice: str) -> None:
        """Between the rating and the results, which name the systems."""
        again = button(tr("Start rating"), self.welcome, "account-arrow-right-outline")
        leave = button(tr("Leave rater mode"), self.left.emit, "exit-to-app", primary=True)
        page = empty_state(icon, heading, advice, again, leave)
        page.setFocusProxy(leave)
        self._show(page)

    def _show(self, page: QWidget) -> None:
        self._layout.removeWidget(self.page)
        self.page.hide()
        self.page.deleteLater()
        self.page = page
        self._layout.addWidget(page)
        self.setFocusProxy(page)
        page.show()
        page.setFocus()
