"""Short questions, and the annotator's name. Call them as `prompts.name(...)`, so that tests can answer."""

import getpass

from PySide6.QtWidgets import QInputDialog, QPlainTextEdit, QWidget

from core.i18n import tr
from gui.preferences import preferences

_ANNOTATOR = "annotator"


def annotator_name() -> str:
    if name := str(preferences().value(_ANNOTATOR, "")):
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        # A container's user may have no name.
        return tr("Annotator")


def remember_annotator(name: str) -> None:
    preferences().setValue(_ANNOTATOR, name)


def ask_line(parent: QWidget, title: str, question: str, text: str) -> str | None:
    return _answer(_dialog(parent, title, question), text)


def ask_text(parent: QWidget, title: str, question: str, text: str) -> str | None:
    dialog = _dialog(parent, title, question)
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
    for editor in dialog.findChildren(QPlainTextEdit):
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
    dialog.resize(640, 460)
    return _answer(dialog, text)


def _dialog(parent: QWidget, title: str, question: str) -> QInputDialog:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.resize(460, 0)
    return dialog


def _answer(dialog: QInputDialog, text: str) -> str | None:
    dialog.setTextValue(text)
    answer = dialog.textValue().strip() if dialog.exec() else None
    dialog.deleteLater()
    return answer
