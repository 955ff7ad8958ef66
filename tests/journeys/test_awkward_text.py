"""Awkward text carried from an imported file to an export, and past every screen on the way."""

import csv
import json
import unicodedata

import pytest
import xlsxwriter
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.window import PAGES
from storage.formats.sentence_files import read_sentence_sheet
from storage.project import Project

SOURCES = {
    "𠮷田氏が辞任": "葛󠄀城協会の𠮷田氏が昨夜、体調を理由に辞任した。",
    "NHKが三人を採用": "ＮＨＫは4日、記者として新たに３人を採用した。",
    "政府が方針を決定": "【東京＝共同】政府は5日、新しい方針を決定した[1]。",
    "男性が感謝": "男性は「助かりました。ありがとう」と話した。",
    "モーニング娘。が来日": "モーニング娘。が来日した。",
    "=1+1が流行": "=1+1が若者の間で急に流行した。",
    "-5度を記録": "-5度を今朝、山あいの観測所が記録した。",
    "<b>社が&社を買収": "<b>社は6日、</script>や100%_の&社を買収した。",
}


def write_articles(path, spell=str):
    rows = [
        {"title": spell(headline), "text": spell(f"　{source}続きの文。")}
        for headline, source in SOURCES.items()
    ]
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return path


def exported(sentei, project, target):
    assert sentei("export", project, "pairs", target, "--all").code == 0
    return target.read_text(encoding="utf-8")


@pytest.fixture
def built(sentei, tmp_path):
    path, news = tmp_path / "変な 記事.sentei", write_articles(tmp_path / "news.jsonl")
    with news.open("a", encoding="utf-8") as file:
        file.write('{"title": "壊れた\\ud800", "text": "本文。"}\n{"title": "途中\n')
        file.write(json.dumps({"title": "長い文", "text": "㍿" * 20_000 + "。"}))
    imported, build = sentei("import", path, news), sentei("build", path)
    assert (imported.code, build.code) == (0, 0)
    assert all(named in imported.err for named in ("news.jsonl:9", "news.jsonl:10", "news.jsonl:11"))
    return path


def test_from_import_to_export(built, sentei, tmp_path):
    pairs = {
        row["headline"]: row
        for row in map(json.loads, exported(sentei, built, tmp_path / "a.jsonl").splitlines())
    }
    assert {headline: row["source"] for headline, row in pairs.items()} == SOURCES
    assert all(word in pairs["NHKが三人を採用"]["compression"] for word in ("ＮＨＫ", "３人"))
    assert not set(pairs["政府が方針を決定"]["compression"]) & set("【】[]")

    text = exported(sentei, built, tmp_path / "a.csv")
    assert text.startswith("\ufeff") and "𠮷田" in text
    assert not [cell for row in csv.reader(text.splitlines()) for cell in row if cell.startswith(("=", "-5"))]
    assert sentei("import", tmp_path / "back.sentei", tmp_path / "a.csv", "--body", "source").code == 0
    assert sentei("build", tmp_path / "back.sentei").code == 0
    back = map(json.loads, exported(sentei, tmp_path / "back.sentei", tmp_path / "b.jsonl").splitlines())
    assert {row["headline"]: row["source"] for row in back} == SOURCES


@pytest.mark.usefixtures("without_the_worker")
def test_no_screen_reads_it_as_markup(built, open_window):
    window = open_window(Project.open(built), "pairs")
    screen = window.show_screen("pairs")
    screen.show_item(len(SOURCES))
    assert "<b>" in screen.desk.compression.text()
    window.show_screen("compare", SOURCES["<b>社が&社を買収"])
    window.show_screen("summaries", len(SOURCES))
    for page in PAGES:
        window.show_screen(page.name).grab()
    guessing = [each for each in window.findChildren(QLabel) if each.textFormat() is Qt.TextFormat.AutoText]
    assert not [each.text() for each in guessing if "<b>" in each.text()] and not window.errors


def test_split_kana_are_the_same_text(sentei, project, tmp_path):
    def split(text):
        return unicodedata.normalize("NFD", text)

    assert sentei("import", project.path, write_articles(tmp_path / "mac.jsonl", split)).code == 0
    assert sentei("build", project.path).code == 0
    pairs = map(json.loads, exported(sentei, project.path, tmp_path / "a.jsonl").splitlines())
    assert {row["headline"]: row["source"] for row in pairs} == SOURCES

    old_kanji = "\ufa19"
    (tmp_path / "sheet.csv").write_text(f"原文\n{old_kanji}{split('田がパンを選んだ。')}\n", encoding="utf-8")
    assert read_sentence_sheet(tmp_path / "sheet.csv").rows == [[f"{old_kanji}田がパンを選んだ。"]]


def test_an_editors_workbook_may_begin_with_a_cover_sheet(sentei, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write(0, 0, "3月の出稿予定")
        book.add_worksheet().write_column(0, 0, ["原文", "駅が開業した。"])
    assert read_sentence_sheet(tmp_path / "a.xlsx").rows == [["駅が開業した。"]]
    assert sentei("compress", tmp_path / "a.xlsx", "--system", "tail").out == "駅が開業した。\n"
