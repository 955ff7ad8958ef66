from PySide6.QtCore import Qt

from gui.corpus.dictionary_dialog import DictionaryDialog
from gui.widgets import dialogs
from gui.workspace import Workspace
from workflows.language.dictionary import read_lexicon


def test_entries_are_added_listed_used_and_removed(project, sentei):
    sentei("dictionary", "add", project.path, "北浜ひかり号", "--pos", "普通名詞")
    sentei("dictionary", "add", project.path, "五輪", "--short-for", "オリンピック")
    assert sentei("dictionary", "list", project.path).out == "北浜ひかり号\t普通名詞\n五輪\tオリンピック\n"
    (pair,) = sentei(
        "pair", "五輪開幕", "オリンピックが開幕した。", "--project", project.path, "--json"
    ).records
    assert pair["match_ratio"] == 1
    assert sentei("dictionary", "remove", project.path, "五輪", "--short-for", "オリンピック").code == 0
    assert sentei("dictionary", "remove", project.path, "五輪").code == 1
    assert sentei("dictionary", "list", project.path, "--json").records == [
        {"surface": "北浜ひかり号", "part_of_speech": "普通名詞"}
    ]


def test_bad_entries_are_refused_with_the_cause(project, sentei):
    assert (
        "Unknown part of speech 動詞" in sentei("dictionary", "add", project.path, "語", "--pos", "動詞").err
    )
    assert all(
        sentei("dictionary", "add", project.path, word).code == 1
        for word in (" ", "長" * 101, "a\nb", "\udc80")
    )
    assert sentei("dictionary", "list", project.path).out == ""


def test_tables_import_with_or_without_a_header(project, sentei, tmp_path):
    table = tmp_path / "略語.csv"
    table.write_bytes("正式名称,略称\r\nオリンピック,五輪\r\nアメリカ,\r\n".encode("cp932"))
    assert "Line 3" in sentei("dictionary", "import", project.path, "abbreviations", table).err
    assert (
        "Entries read: 2."
        in sentei("dictionary", "import", project.path, "words", stdin="髙橋組\n北浜港\n").err
    )
    assert (
        sentei("dictionary", "list", project.path).out
        == "北浜港\t固有名詞\n髙橋組\t固有名詞\n五輪\tオリンピック\n"
    )


def test_a_header_without_the_word_column_is_refused(project, sentei):
    for table in ("part_of_speech\n固有名詞\n", "品詞,\n固有名詞,\n"):
        result = sentei("dictionary", "import", project.path, "words", stdin=table)
        assert result.code == 1 and "No column was found for word" in result.err
    assert sentei("dictionary", "list", project.path).out == ""


def test_the_dialog_edits_and_offers_a_rebuild(built, themed_app, qtbot, monkeypatch, tmp_path):
    workspace = Workspace(built)
    dialog = DictionaryDialog(workspace)
    qtbot.addWidget(dialog)
    dialog.show()
    assert not dialog.rebuild_button.isVisible()

    dialog.words.first.setText("<b>北浜港")
    qtbot.keyClick(dialog.words.first, Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert dialog.words.table.content.rows == [("<b>北浜港", "固有名詞")]
    assert dialog.stale.text().startswith("13 pairs")

    (tmp_path / "short.tsv").write_text("五輪\tオリンピック\n米\tアメリカ\n", encoding="utf-8")
    monkeypatch.setattr(dialogs, "choose_files", lambda *_: [tmp_path / "short.tsv"])
    dialog.abbreviations.import_button.click()
    dialog.abbreviations.table.selectRow(1)
    dialog.abbreviations.remove_button.click()
    assert read_lexicon(built).abbreviations.entries == (("五輪", "オリンピック"),)
    workspace.close()
