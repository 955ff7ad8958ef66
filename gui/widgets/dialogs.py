"""Questions to the user. Call them as `dialogs.name(...)`, so that tests can answer in the user's place."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QPlainTextEdit, QWidget

from core.i18n import tr
from gui.preferences import preferences
from storage.project import Project

# What a kind of file is called, and its extensions without the dot, separated by spaces.
FileKinds = Mapping[str, str]
TABLE_KINDS = {"Excel": "xlsx", "CSV": "csv", "TSV": "tsv", "JSON Lines": "jsonl"}
RESULT_KINDS = {"CSV": "csv", "Excel": "xlsx", "Markdown": "md", "LaTeX": "tex"}


def choose_files(parent: QWidget, title: str, kinds: FileKinds, *, several: bool = False) -> list[Path]:
    with _file_dialog(parent, title, {**kinds, tr("All files"): ""}) as dialog:
        modes = QFileDialog.FileMode
        dialog.setFileMode(modes.ExistingFiles if several else modes.ExistingFile)
        return _chosen(dialog)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    with _file_dialog(parent, title, {}) as dialog:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        return next(iter(_chosen(dialog)), None)


def choose_target(parent: QWidget, title: str, name: str, kinds: FileKinds) -> Path | None:
    """`name` has no extension: the chosen kind gives it."""
    with _file_dialog(parent, title, kinds) as dialog:
        suffixes = dict(zip(dialog.nameFilters(), (each.split()[0] for each in kinds.values()), strict=True))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(suffixes.values())))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
        dialog.selectFile(name)
        return next(iter(_chosen(dialog)), None)


def confirm(parent: QWidget, question: str, action: str) -> bool:
    box = _message_box(parent, QMessageBox.Icon.Question, question)
    agreed = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    return box.clickedButton() is agreed


def ask_line(parent: QWidget, title: str, question: str, text: str) -> str | None:
    return _answer(_input_dialog(parent, title, question), text)


def ask_text(parent: QWidget, title: str, question: str, text: str) -> str | None:
    dialog = _input_dialog(parent, title, question)
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
    for editor in dialog.findChildren(QPlainTextEdit):
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        editor.setAccessibleName(title)
    dialog.resize(640, 460)
    return _answer(dialog, text)


def show_error(parent: QWidget | None, message: str, details: str = "") -> QMessageBox:
    box = _message_box(parent, QMessageBox.Icon.Warning, message)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def _message_box(parent: QWidget | None, kind: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(kind, "Sentei", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


@contextmanager
def _file_dialog(parent: QWidget, title: str, kinds: FileKinds) -> Iterator[QFileDialog]:
    """For as long as it exists, a file dialog opens the files that it lists, to tell their types."""
    patterns = (" ".join(f"*.{suffix}" for suffix in suffixes.split()) or "*" for suffixes in kinds.values())
    with Project.all_disconnected():
        dialog = QFileDialog(parent, title, str(preferences().value("folder", str(Path.home()))))
        dialog.setNameFilters([f"{name} ({pattern})" for name, pattern in zip(kinds, patterns, strict=True)])
        try:
            yield dialog
        finally:
            dialog.deleteLater()
            QCoreApplication.sendPostedEvents(dialog, QEvent.Type.DeferredDelete)


def _chosen(dialog: QFileDialog) -> list[Path]:
    if not dialog.exec():
        return []
    preferences().setValue("folder", dialog.directory().path())
    return [Path(name) for name in dialog.selectedFiles()]


def _input_dialog(parent: QWidget, title: str, question: str) -> QInputDialog:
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
