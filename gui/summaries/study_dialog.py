"""What to put into a yes/no study of summaries."""

from PySide6.QtWidgets import QCheckBox, QDialog, QSpinBox, QWidget

from core.i18n import tr
from core.titles.summary import SummaryMethod
from gui.widgets.basics import column, fill_dialog, label
from gui.widgets.forms import form, ok_and_cancel

PAPER_ARTICLES = 50
PAPER_CANDIDATES = 30
USUAL_CANDIDATES = 3
MOST_ARTICLES = 2000


class StudyDialog(QDialog):
    def __init__(self, parent: QWidget, article_count: int) -> None:
        super().__init__(parent)
        self.articles = QSpinBox(minimum=1, maximum=min(article_count, MOST_ARTICLES))
        self.articles.setValue(PAPER_ARTICLES)
        self.candidates = QSpinBox(minimum=1, maximum=PAPER_CANDIDATES, value=USUAL_CANDIDATES)
        self.boxes = {method: QCheckBox(method.label) for method in SummaryMethod}
        for method, box in self.boxes.items():
            box.setChecked(method is not SummaryMethod.PATTERNS)
        advice = tr(
            "Raters say whether each candidate is natural, and whether it fits. "
            "The paper rated 50 articles with up to 30 candidates each."
        )
        fields = form(
            (tr("Articles, drawn at random"), self.articles),
            (tr("Candidates per method"), self.candidates),
            (tr("Methods"), column(*self.boxes.values())),
        )
        fill_dialog(
            self, tr("Study of summaries"), label(advice, "muted", wrap=True), fields, ok_and_cancel(self)
        )

    @property
    def methods(self) -> list[SummaryMethod]:
        return [method for method, box in self.boxes.items() if box.isChecked()]
