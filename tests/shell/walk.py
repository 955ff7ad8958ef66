"""Presses every button and menu entry of the screens, and prints what it saw as JSON.

It runs in a process of its own, so that what the window imports can be told from what tests import.
"""

import importlib
import json
import pkgutil
import sys
import traceback
from pathlib import Path
from unittest.mock import Mock

from PySide6 import QtWidgets as Widgets
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from shiboken6 import isValid

import gui
from gui.teams.agreement_dialog import AgreementDialog
from gui.theme import LIGHT, apply_theme
from gui.translation import translate_qt
from gui.widgets import dialogs
from gui.window import PAGES, Window
from storage.project import Project
from workflows.teams.agreement import report_team

INPUTS = (
    Widgets.QLineEdit,
    Widgets.QPlainTextEdit,
    Widgets.QTextEdit,
    Widgets.QComboBox,
    Widgets.QAbstractSpinBox,
    Widgets.QAbstractSlider,
    Widgets.QAbstractItemView,
)
QTS_OWN_PARTS = (Widgets.QScrollBar, Widgets.QHeaderView)
TEXT_PROPERTIES = ("text", "windowTitle", "toolTip", "placeholderText", "accessibleName", "suffix")


def texts_of(widget):
    yield from map(widget.property, TEXT_PROPERTIES)
    if isinstance(widget, Widgets.QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, Widgets.QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, Widgets.QTableView | Widgets.QListWidget):
        model = widget.model()
        for column in range(model.columnCount() if isinstance(widget, Widgets.QTableView) else 1):
            yield model.headerData(column, Qt.Orientation.Horizontal)
            yield from (model.index(row, column).data() for row in range(min(model.rowCount(), 20)))


def lacks_name(widget, labelled):
    if widget.accessibleName() or widget in labelled or isinstance(widget, QTS_OWN_PARTS):
        return False
    part_of = widget.parent()
    while part_of and not isinstance(part_of, (*INPUTS, Widgets.QTabBar, Widgets.QMenuBar)):
        part_of = part_of.parent()
    is_mute_button = isinstance(widget, Widgets.QAbstractButton) and not widget.text()
    return not part_of and (is_mute_button or isinstance(widget, INPUTS))


def tabs_of(root):
    """Shows each in turn."""
    tabs = next((t for t in root.findChildren(Widgets.QTabWidget) if t.window() is root.window()), None)
    for number in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(number)
        yield


def own_dialogs():
    for module in pkgutil.walk_packages(gui.__path__, "gui."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if (
                isinstance(value, type)
                and issubclass(value, Widgets.QDialog)
                and value.__module__ == module.name
            ):
                yield name


class Walk:
    """Questions are cancelled, and jobs are not started."""

    def __init__(self, chosen_file):
        self.texts, self.unnamed, self.sizes, self.faults, self.dialogs = set(), set(), {}, [], set()
        self.place = ""

        def look_and_cancel(dialog):
            self.visit(dialog)
            return 0

        def note_painted(painter, *arguments):
            self.note(*arguments)
            return draw_text(painter, *arguments)

        draw_text, QPainter.drawText = QPainter.drawText, note_painted
        Widgets.QDialog.exec = Widgets.QMessageBox.exec = look_and_cancel
        sys.excepthook = lambda *fault: self.faults.append("".join(traceback.format_exception(*fault)))
        dialogs.show_error = lambda _, text, details="": (
            self.faults.append(details) if "Traceback" in details else self.note(text)
        )
        dialogs.choose_files = lambda _, title, kinds, **__: self.note(title, *kinds) or [chosen_file]
        dialogs.choose_target = lambda _, title, name, kinds: self.note(title, *kinds)
        dialogs.choose_folder = lambda _, title: self.note(title)

    def note(self, *texts):
        self.texts.update(text for text in texts if isinstance(text, str))

    def through(self, project):
        self.window = Window(project, "corpus")
        self.window.workspace.start_job = Mock()
        self.window.show()
        for page in PAGES:
            self.place = page.name
            self.explore(self.window.show_screen(page.name))
        # Only a job opens this one.
        self.visit(AgreementDialog(self.window.workspace, report_team(project), [], self.window))
        self.window.close()

    def explore(self, root):
        top, pressed = root.window(), set()
        for _ in tabs_of(root):
            self.look(top)
            for button in root.findChildren(Widgets.QPushButton):
                if (
                    isValid(button)
                    and button.window() is top
                    and button.isVisible()
                    and button not in pressed
                ):
                    pressed.add(button)
                    for entry in button.menu().actions() if button.menu() else [None]:
                        (entry.trigger if entry else button.click)()
                        self.come_back_to(root)

    def come_back_to(self, root):
        for dialog in root.findChildren(Widgets.QDialog):
            if isValid(dialog) and dialog.isVisible():
                self.visit(dialog)
        if getattr(root, "rater_mode", None):
            self.rate(root.rater_mode)
        self.look(self.window)
        self.window.show_screen(self.place)
        root.show()

    def visit(self, dialog):
        dialog.show()
        is_new = type(dialog).__name__ not in self.dialogs
        self.dialogs.update(kind.__name__ for kind in type(dialog).__mro__)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        if is_new and type(dialog).__module__.startswith("gui."):
            self.explore(dialog)
        self.look(dialog)
        dialog.reject()

    def rate(self, mode):
        """Far enough for the study to have results."""
        self.look(self.window)
        mode.page.name.setText("佐藤")
        mode.page.questions[0].button(1).click()
        mode.page.agreed.emit()
        for _ in range(3):
            self.look(self.window)
            QTest.keyClicks(mode.page, "453214"[: len(mode.page.scales)])
            QTest.keyClick(mode.page, Qt.Key.Key_Return)
        QTest.keyClick(mode.page, Qt.Key.Key_Escape)
        self.look(self.window)
        mode.left.emit()

    def look(self, top):
        QTest.qWait(1)
        while not self.window.workspace.worker.is_idle:
            QTest.qWait(20)
        place = f"{self.place}/{type(top).__name__}"
        least = top.minimumSizeHint().expandedTo(top.minimumSize()).toTuple()
        self.sizes[place] = list(map(max, least, self.sizes.get(place, least)))
        widgets = [each for each in top.findChildren(Widgets.QWidget) if each.window() is top]
        labelled = {each.buddy() for each in widgets if isinstance(each, Widgets.QLabel)}
        self.note(
            top.windowTitle(),
            *(action.text() for menu in top.findChildren(Widgets.QMenu) for action in menu.actions()),
        )
        for widget in filter(Widgets.QWidget.isVisible, widgets):
            self.note(*texts_of(widget))
            if lacks_name(widget, labelled):
                self.unnamed.add(f"{place}: {type(widget).__name__} in {type(widget.parent()).__name__}")


def main(chosen_file, *projects):
    apply_theme(Widgets.QApplication(["Sentei"]), LIGHT)
    translate_qt()
    walk = Walk(Path(chosen_file))
    for path in projects:
        walk.through(Project.open(Path(path)))
    seen = {name: sorted(getattr(walk, name)) for name in ("texts", "unnamed", "faults")}
    unvisited = sorted(set(own_dialogs()) - walk.dialogs)
    print(json.dumps(seen | {"sizes": walk.sizes, "unvisited": unvisited, "modules": sorted(sys.modules)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
