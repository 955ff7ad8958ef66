"""From an empty project to the ratings' CSV, through the real window and its real child processes."""

import csv
from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from gui.preferences import preferences
from gui.widgets import dialogs
from workflows.sample import ARTICLES, read_rows, source_of

PATIENCE = 300_000
MODEL = "小さな model"
NEWS = read_rows(ARTICLES)[:12]
Key = Qt.Key


class User:
    def __init__(self, window, qtbot, monkeypatch, folder):
        self.window, self.qtbot, self.monkeypatch, self.folder = window, qtbot, monkeypatch, folder

    def wait_for(self, condition=lambda: True):
        workspace = self.window.workspace

        def is_settled():
            return not workspace.jobs and workspace.worker.is_idle and bool(condition())

        self.qtbot.waitUntil(lambda: bool(self.window.errors) or is_settled(), timeout=PATIENCE)
        assert not self.window.errors

    def go_to(self, name):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        return self.window.show_screen(name)

    def click(self, text):
        shown = (each for each in self.window.findChildren(QPushButton) if each.isVisible())
        self.qtbot.mouseClick(next(each for each in shown if each.text() == text), Qt.MouseButton.LeftButton)

    def press(self, *keys):
        for key in keys:
            (self.qtbot.keyClicks if isinstance(key, str) else self.qtbot.keyClick)(
                QApplication.focusWidget(), key
            )


def import_and_build(user):
    path = user.folder / "記事 一覧.csv"
    with path.open("w", encoding="cp932", newline="") as file:
        csv.writer(file).writerows(
            [("id", "見出し", "本文"), *((n["id"], n["headline"], n["body"]) for n in NEWS)]
        )
    user.monkeypatch.setattr(dialogs, "choose_files", lambda *_, **__: [path])
    screen = user.go_to("corpus")
    user.click("Import files…")
    user.wait_for(screen.import_dialog.import_button.isEnabled)
    screen.import_dialog.import_button.click()
    user.wait_for(lambda: "Every article" in screen.build_panel.status.text())
    assert screen.articles.text() == str(len(NEWS))
    return int(screen.pairs.text())


def correct_one_pair_and_reject_another(user):
    screen = user.go_to("pairs")
    before = screen.desk.draft
    dropped = next(n for n in range(26) if len(before.toggle_bunsetsu(n).kept) > len(before.kept))
    user.press(chr(ord("a") + dropped))
    corrected = screen.desk.compression.text()
    assert corrected == before.toggle_bunsetsu(dropped).compression != before.compression
    user.press(Key.Key_Return)
    rejected = screen.desk.draft.source.text
    user.press(Key.Key_Delete)
    return before.source.text, corrected, rejected


def train(user):
    screen = user.go_to("train")
    form = screen.form
    form.kind.choose("leninit")
    form.name.setText(MODEL)
    for name, value in {"layers": 1, "embedding": 8, "hidden": 8, "epochs": 2, "least_count": 1}.items():
        form.settings["leninit"].boxes[name].setValue(value)
    user.wait_for(form.train_button.isEnabled)
    form.train_button.click()
    user.wait_for(lambda: screen.models.entries[0].listed)
    assert len(screen.run.loss.line.yData) == 2


def compare(user, source, limit):
    preferences().setValue("systems_left_out", "sentei\nlstm\nleninit\nlenemb\ntail")
    tab = user.go_to("compare").sentence
    tab.show_source(source)
    tab.length.setValue(limit)
    user.wait_for(lambda: all(card.result for card in tab.cards))
    return {card.system.name: card.view.text.text() for card in tab.cards}


def make_study(user):
    screen = user.go_to("studies")
    user.click("New study…")
    items, raters = screen.wizard.items, screen.wizard.raters
    items.name.setText("最初の評価")
    for line in map(items.systems.item, range(items.systems.count())):
        is_rated = line.data(Qt.ItemDataRole.UserRole) in ("reference", "tree-base", MODEL)
        line.setCheckState(Qt.CheckState.Checked if is_rated else Qt.CheckState.Unchecked)
    raters.raters_per_item.setValue(1)
    screen.wizard.create_button.click()
    user.wait_for(lambda: screen.page.results)


def rate(user):
    """The position and scores of each text, which differ so that a mix-up shows."""
    screen, given = user.go_to("studies"), {}
    user.click("Rate here")
    user.press("sato", Key.Key_Tab, Key.Key_Space, Key.Key_Return)
    for number, task in enumerate(screen.rater_mode.page.sitting.tasks):
        for position, text in enumerate(task.texts, 1):
            scores = (number + position) % 5 + 1, len(text) % 5 + 1
            given.setdefault((task.source, text), (position, *scores))
            user.press("".join(map(str, scores)))
        user.press(Key.Key_Return)
    user.click("Leave rater mode")
    return given


def export(user):
    target = user.folder / "評価 結果.csv"
    user.monkeypatch.setattr(dialogs, "choose_target", lambda *_: target)
    user.go_to("studies").page.export_ratings()
    user.wait_for(target.exists)
    assert target.read_bytes().startswith(b"\xef\xbb\xbf")
    with target.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def user(open_window, project, qtbot, monkeypatch, tmp_path):
    return User(open_window(project, "corpus"), qtbot, monkeypatch, tmp_path)


def test_from_an_empty_project_to_the_exported_ratings(user):
    pairs = import_and_build(user)
    source, corrected, rejected = correct_one_pair_and_reject_another(user)
    train(user)
    compared = compare(user, source, len(corrected))
    make_study(user)
    given = rate(user)
    rows = export(user)

    ids, outputs = {source_of(row): row["id"] for row in NEWS}, defaultdict(dict)
    for row in rows:
        outputs[row["source"]][row["system"]] = row["output"]
        assert (row["study"], row["rater"], row["id"]) == ("最初の評価", "sato", ids[row["source"]])
        cells = (row["position"], row["readability"], row["informativeness"])
        assert tuple(map(int, cells)) == given[row["source"], row["output"]]
        assert len(row["output"]) <= int(row["limit"])
    assert pairs >= 8 and len(rows) == 3 * len(outputs) == 3 * (pairs - 1)
    assert rejected not in outputs
    assert outputs[source] == {"reference": corrected, **compared} and MODEL in compared
