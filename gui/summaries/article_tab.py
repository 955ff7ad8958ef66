"""One article beside its summary, its candidates and its key words."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QSpinBox, QWidget

from core.i18n import tr
from core.titles.summary import DEFAULT_LENGTH, LONGEST_SUMMARY, Candidate, Summary, SummaryMethod
from gui.summaries.article_editor import ArticleEditor
from gui.widgets.basics import button, card, column, label, panel, pause_before, row, selectable, show_or_hide
from gui.widgets.choice import Choice
from gui.widgets.table import Table
from gui.workspace import Workspace
from workflows.corpus.articles import article_count, read_article
from workflows.summaries.summarising import SummaryRequest

KEY_WORDS_HEIGHT = 186
SHOWN_KEY_WORDS = 30


class ArticleTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._model: str | None = None
        self.summary = Summary()
        self._pause = pause_before(self._summarise, self)
        halves = QHBoxLayout(self)
        halves.setContentsMargins(0, 10, 0, 0)
        halves.setSpacing(10)
        halves.addWidget(self._article_side(), 9)
        halves.addWidget(self._summary_side(), 11)
        self.editor.textChanged.connect(self._edited)
        self.number.valueChanged.connect(self.show_article)
        self.method.currentIndexChanged.connect(self._summarise)
        self.length.valueChanged.connect(self._summarise)
        self.candidates.row_selected.connect(
            lambda number: self._show_candidate(self.summary.candidates[number])
        )
        self._receive(Summary())

    @property
    def request(self) -> SummaryRequest:
        length = None if self.method.value is SummaryMethod.PAPER else self.length.value()
        return SummaryRequest(self._workspace.project, self.method.value, length, self._model)

    def show_model(self, name: str | None) -> None:
        self._model = name
        count = self._workspace.attempt(article_count, self._workspace.project) or 0
        is_first_time = count and self._picker.isHidden() and not self.editor.toPlainText()
        with QSignalBlocker(self.number):
            self.number.setRange(1, max(count, 1))
        self._total.setText(f"/ {count:,}")
        self._picker.setVisible(count > 0)
        if is_first_time:
            self.show_article(1)
        else:
            self._summarise()

    def show_article(self, article_id: int) -> None:
        if article := self._workspace.attempt(read_article, self._workspace.project, article_id):
            with QSignalBlocker(self.number):
                self.number.setValue(article_id)
            self.editor.setPlainText(article.body)
            self.headline.setText(tr("Real headline: {headline}", headline=article.headline))
            self.headline.show()
            self._summarise()

    def _article_side(self) -> QWidget:
        self.editor = ArticleEditor()
        self.number = QSpinBox()
        self.number.setKeyboardTracking(False)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAccessibleName(tr("Article number"))
        self.number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._total = label(role="muted")
        steps = [
            button("", self.number.stepDown, "chevron-left"),
            button("", self.number.stepUp, "chevron-right"),
        ]
        for step, name in zip(steps, (tr("Previous article"), tr("Next article")), strict=True):
            step.setAccessibleName(name)
            step.setToolTip(name)
        self._picker = panel(row(steps[0], self.number, self._total, steps[1]))
        self._picker.hide()
        self.headline = label(role="muted", wrap=True)
        self.headline.hide()
        self.key_words = Table(tr("Key words"), stretch=0)
        self.key_words.setFixedHeight(KEY_WORDS_HEIGHT)
        paste = button(tr("Paste"), self._paste, "content-paste")
        top = row(label(tr("Article"), "heading"), None, self._picker, paste)
        return card("", top, self.editor, self.headline, self.key_words)

    def _summary_side(self) -> QWidget:
        self.method = Choice(tr("Method"), {method: method.label for method in SummaryMethod})
        self.length = QSpinBox(minimum=1, maximum=LONGEST_SUMMARY, value=DEFAULT_LENGTH)
        self.length.setKeyboardTracking(False)
        self.length.setAccessibleName(tr("Limit"))
        self.line = selectable(label(role="compression", wrap=True))
        self.origin = label(role="approval")
        self.details = label(role="muted", wrap=True)
        self.note = label(role="warning", wrap=True)
        self.copy = button(
            tr("Copy"), lambda: QApplication.clipboard().setText(self.line.text()), "content-copy"
        )
        self.candidates = Table(tr("Candidates"), stretch=1)
        top = row(
            label(tr("Summary"), "heading"), None, self.method, label(tr("Limit"), "muted"), self.length
        )
        facts = row(self.origin, self.details, self.copy)
        facts.setStretch(1, 1)
        return panel(
            column(card("", top, self.line, facts, self.note), card(tr("Candidates"), self.candidates))
        )

    def _paste(self) -> None:
        self.editor.selectAll()
        self.editor.paste()

    def _edited(self) -> None:
        self.headline.hide()
        self.editor.mark(())
        self._pause.start()

    def _summarise(self) -> None:
        self._pause.stop()
        self.length.setEnabled(self.method.value is not SummaryMethod.PAPER)
        if not (body := self.editor.toPlainText()).strip():
            self._receive(Summary())
            return
        if not self.summary.candidates:
            self.details.setText(tr("Summarising…"))
        self._workspace.ask(self.request.summarise_one, body, then=self._answer, otherwise=self._refuse)

    def _answer(self, answer: tuple[str, Summary]) -> None:
        body, summary = answer
        if body == self.editor.toPlainText():
            self._receive(summary)

    def _refuse(self, message: str) -> None:
        self._receive(Summary(note=message))

    def _receive(self, summary: Summary) -> None:
        self.summary = summary
        show_or_hide(self.note, summary.note)
        words = summary.key_words[:SHOWN_KEY_WORDS]
        self.key_words.show_rows(
            (tr("Key word"), tr("IDF rank"), tr("SVM rank"), tr("Score")),
            ((word.text, word.idf_rank, word.svm_rank, f"{word.score:.2f}") for word in words),
        )
        is_paper = self.method.value is SummaryMethod.PAPER
        self.candidates.show_rows(
            ("#", tr("Summary"), tr("Origin"), tr("Cost") if is_paper else tr("Score")),
            ((n, c.text, c.origin.label, f"{c.score:.2f}") for n, c in enumerate(summary.candidates, 1)),
        )
        if summary.candidates:
            self.candidates.selectRow(0)
        else:
            self._show_candidate(None)

    def _show_candidate(self, candidate: Candidate | None) -> None:
        self.line.setText(candidate.text if candidate else "")
        self.origin.setText(candidate.origin.label if candidate else "")
        self.origin.setVisible(candidate is not None)
        self.copy.setEnabled(candidate is not None)
        if not self._pause.isActive():
            self.editor.mark(candidate.evidence if candidate else ())
        if candidate is None:
            self.details.setText("" if self.summary.note else tr("Paste an article to see its summary."))
            return
        key_word = candidate.key_word and tr("key word: {word}", word=candidate.key_word)
        parts = (candidate.pattern, key_word, tr("{count} characters", count=len(candidate.text)))
        self.details.setText("  ·  ".join(filter(None, parts)))
