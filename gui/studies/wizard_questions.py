"""The wizard's second step: what raters read and answer."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from core.evaluate.studies.criteria import Criterion, ScreeningQuestion, Wording, own_criterion
from core.evaluate.studies.plan import Plan, Protocol
from core.i18n import tr
from gui.studies.forms import side_by_side
from gui.widgets.basics import button, card, column, fill_dialog, label, row
from gui.widgets.choice import Choice
from gui.widgets.forms import form


class WordingEdit(QPlainTextEdit):
    """A shipped wording keeps both its languages until it is edited."""

    def __init__(self, name: str, wording: Wording) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.show_wording(wording)

    def show_wording(self, wording: Wording) -> None:
        self._shown = wording
        self.setPlainText(str(wording))

    @property
    def is_edited(self) -> bool:
        return self.toPlainText() != str(self._shown)

    @property
    def wording(self) -> Wording:
        return Wording.typed(self.toPlainText().strip()) if self.is_edited else self._shown


class CriterionDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setMinimumWidth(520)
        self.name, self.question = QLineEdit(), QLineEdit()
        self.scale = Choice(tr("Scale"), {False: "1–5", True: tr("Yes or no")})
        self.points = QPlainTextEdit(tabChangesFocus=True)
        self.points.setPlaceholderText(tr("Optional: what each score means, one a line, from the lowest up"))
        add = button(tr("Add"), self.accept, primary=True)
        add.setDefault(True)
        lines = ((tr("Name"), self.name), (tr("Question"), self.question), (tr("Scale"), self.scale))
        fill_dialog(
            self,
            tr("Add a criterion"),
            form(*lines, (tr("Scores"), self.points)),
            row(None, button(tr("Cancel"), self.reject), add),
        )

    @property
    def criterion(self) -> Criterion:
        points = tuple(filter(None, map(str.strip, self.points.toPlainText().splitlines())))
        return own_criterion(self.name.text(), self.question.text(), yes_no=self.scale.value, points=points)


class QuestionsStep(QWidget):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._criteria, self._screening = list(plan.criteria), plan.screening or ()
        self.protocol = Choice(tr("Protocol"), {each: each.label for each in Protocol})
        self.protocol.choose(plan.protocol)
        self.protocol.currentIndexChanged.connect(self._follow_protocol)
        self.criteria = QListWidget()
        self.criteria.setWordWrap(True)
        self.criteria.setSpacing(3)
        self.criteria.setAccessibleName(tr("Criteria"))
        self.instructions = WordingEdit(tr("What to do"), plan.instructions)
        self.consent = WordingEdit(tr("Consent"), plan.consent)
        asked = Wording.typed("\n".join(str(each.question) for each in self._screening))
        self.screening = WordingEdit(tr("Screening questions"), asked)
        self.screening.setMaximumHeight(64)
        actions = row(
            button(tr("Add a criterion"), self.add_criterion, "plus"),
            button(tr("Remove"), self._remove),
            None,
        )
        rule = label(tr("One a line. A rater who answers no is flagged."), "muted")
        texts = column(
            card(tr("What to do"), self.instructions),
            card(tr("Consent"), self.consent),
            card(tr("Screening questions"), self.screening, rule),
        )
        self.setLayout(side_by_side(card(tr("Protocol"), self.protocol, self.criteria, actions), texts))
        self._list_criteria()

    def applied_to(self, plan: Plan) -> Plan:
        known = {str(each.question): each for each in self._screening}
        lines = filter(None, map(str.strip, self.screening.toPlainText().splitlines()))
        return replace(
            plan,
            protocol=self.protocol.value,
            criteria=tuple(self._criteria),
            instructions=self.instructions.wording,
            consent=self.consent.wording,
            screening=tuple(known.get(line) or ScreeningQuestion(Wording.typed(line)) for line in lines),
        )

    def add_criterion(self) -> None:
        self.dialog = CriterionDialog(self)
        self.dialog.accepted.connect(self._take_criterion)
        self.dialog.open()

    def _take_criterion(self) -> None:
        self._criteria.append(self.dialog.criterion)
        self._list_criteria()

    def _remove(self) -> None:
        if len(self._criteria) > 1 and self.criteria.currentRow() >= 0:
            del self._criteria[self.criteria.currentRow()]
            self._list_criteria()

    def _follow_protocol(self) -> None:
        shipped = {criterion for each in Protocol for criterion in each.criteria}
        self._criteria = [
            *self.protocol.value.criteria,
            *(each for each in self._criteria if each not in shipped),
        ]
        if not self.instructions.is_edited:
            self.instructions.show_wording(self.protocol.value.instructions)
        self._list_criteria()

    def _list_criteria(self) -> None:
        self.criteria.clear()
        self.criteria.addItems(["\n".join(each.lines) for each in self._criteria])
