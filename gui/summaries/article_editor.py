"""The article's text, with a candidate's evidence marked."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from core.i18n import tr
from core.spans import Spans
from gui.theme import colours


class ArticleEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Article"))
        self.setPlaceholderText(tr("Paste an article here, without its headline."))
        self.setTabChangesFocus(True)
        font = self.font()
        font.setPointSize(11)
        self.setFont(font)

    def mark(self, evidence: Spans) -> None:
        text = self.toPlainText()
        marks = []
        for span in evidence:
            # Qt counts UTF-16 units, and 𠮷 is two.
            start, end = (len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2 for offset in span)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = self._cursor_over(start, end), _evidence_format()
            marks.append(mark)
        self.setExtraSelections(marks)
        if marks and not self.hasFocus():
            start = marks[0].cursor.selectionStart()
            self.setTextCursor(self._cursor_over(start, start))

    def _cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _evidence_format() -> QTextCharFormat:
    marked = QTextCharFormat()
    marked.setBackground(QColor(colours().accent_soft))
    marked.setFontUnderline(True)
    marked.setUnderlineColor(QColor(colours().accent))
    return marked
