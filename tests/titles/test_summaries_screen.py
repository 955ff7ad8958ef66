import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.errors import SenteiError
from core.titles.summary import SummaryMethod
from gui.summaries.study_dialog import StudyDialog
from gui.widgets import dialogs
from storage.articles import Selection
from workflows.calls import Failed, Succeeded
from workflows.summaries.patterns import list_patterns
from workflows.summaries.titles import list_titles

JOB_MILLISECONDS = 90_000


@pytest.fixture
def open_screen(open_window, monkeypatch):
    """The worker's questions are answered in this process, which has the models loaded already."""

    def answer_here(_worker, _key, call, answer):
        try:
            outcome = Succeeded(call.function(*call.args))
        except SenteiError as error:
            outcome = Failed(str(error))
        answer(outcome)

    monkeypatch.setattr("gui.background.Worker.submit", answer_here)
    return lambda project: open_window(project, "summaries").show_screen("summaries")


def marked(editor):
    return [selection.cursor.selectedText() for selection in editor.extraSelections()]


def toggle(qtbot, table, row):
    table.setCurrentIndex(table.model().index(row, 0))
    qtbot.keyClick(table, Qt.Key.Key_Space)


def test_a_pasted_article_is_summarised_and_its_evidence_marked(open_screen, project, qtbot):
    screen = open_screen(project)
    tab = screen.article
    assert not screen.export.isEnabled()
    assert "Paste an article" in tab.details.text()
    tab.editor.setPlainText("😀𠮷の写真\n青葉電機は3日、蓄電池を発売した。")
    qtbot.waitUntil(lambda: tab.line.text() == "青葉電機、蓄電池を発売")
    assert marked(tab.editor) == ["青葉電機", "蓄電池", "発売"]
    assert "[名詞]、[名詞]を[動作名詞]" in tab.details.text()
    tab.copy.click()
    assert QApplication.clipboard().text() == tab.line.text()


def test_articles_methods_limits_and_candidates_can_be_chosen(open_screen, news):
    tab = open_screen(news).article
    tab.number.stepUp()
    assert tab.line.text() == "青葉電機、蓄電池を増産"
    assert tab.key_words.content.header[1:3] == ("IDF rank", "SVM rank")
    tab.candidates.selectRow(1)
    assert tab.line.text() == tab.summary.candidates[1].text
    tab.length.setValue(6)
    assert 0 < len(tab.line.text()) <= 6
    tab.method.choose(SummaryMethod.PAPER)
    assert "key word" in tab.details.text()
    assert not tab.length.isEnabled()


def test_a_pattern_is_switched_off(open_screen, news, qtbot, qtmodeltester):
    screen = open_screen(news)
    screen.tabs.setCurrentWidget(screen.patterns)
    screen.patterns.search.setText("…[動作名詞]")
    toggle(qtbot, screen.patterns.table, 0)
    assert [e.name for e in list_patterns(news, None, SummaryMethod.GROUNDED) if not e.is_on] == [
        "…[動作名詞]"
    ]
    screen.tabs.setCurrentWidget(screen.article)
    assert not screen.article.line.text().endswith("発売")
    qtmodeltester.check(screen.patterns.table.model())


def test_a_title_is_overruled_and_opened(open_screen, news, qtbot):
    screen = open_screen(news)
    screen.tabs.setCurrentWidget(screen.titles)
    screen.titles.search.setText("なぜ")
    toggle(qtbot, screen.titles.table, 0)
    assert screen.titles.table.content.rows == [("なぜ値上げは止まらないのか", "Factual", "You")]
    assert list_titles(news, Selection(), "なぜ")[0].is_factual
    qtbot.keyClick(screen.titles.table, Qt.Key.Key_Return)
    assert screen.tabs.currentWidget() is screen.article
    assert screen.article.editor.toPlainText().startswith("食品の値上げ")


def test_the_whole_project_is_exported_by_a_job(open_screen, news, qtbot, monkeypatch, tmp_path):
    screen = open_screen(news)
    monkeypatch.setattr(dialogs, "choose_target", lambda *_: tmp_path / "all.jsonl")
    with qtbot.waitSignal(screen.workspace.noticed, timeout=JOB_MILLISECONDS):
        screen.export.click()
    assert len((tmp_path / "all.jsonl").read_text(encoding="utf-8").splitlines()) == 14


def test_a_study_starts_from_here(open_screen, news, qtbot, monkeypatch):
    screen = open_screen(news)
    monkeypatch.setattr(StudyDialog, "exec", lambda _: 1)
    with qtbot.waitSignal(screen.workspace.screen_requested, timeout=JOB_MILLISECONDS) as requested:
        screen.study.click()
    name, draft = requested.args
    assert (name, len(draft.items)) == ("studies", 14)
