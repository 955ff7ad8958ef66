import json

import pytest

from core.errors import SenteiError
from storage.formats import sentence_files
from storage.formats.sentence_files import read_sentence_sheet, sheet_of_lines
from storage.formats.writing import write_table
from workflows.compress.compressing import Length
from workflows.compress.sheet import drafts_of, export_sheet, fit_drafts
from workflows.systems import find_system

FIRST = "県は3日、大雨で崩れた県道の復旧工事を今月中に始めると発表した。"
SECOND = "髙橋さんが育てたリンゴが、全国の品評会で最高の賞に選ばれた。"


def fitted_for(sheet, length):
    drafts = drafts_of(sheet)
    fitted = fit_drafts(None, find_system(None), Length(length), drafts)
    return [fitted[draft] for draft in drafts]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".jsonl"])
def test_other_columns_come_back_unchanged_beside_the_results(tmp_path, suffix):
    given, made = tmp_path / f"in{suffix}", tmp_path / f"out{suffix}"
    rows = [["007", FIRST, "=1+1", "4"], ["-5度", SECOND, "@x", ""]]
    write_table(given, ["番号", "原文", "compression", "上限"], rows)
    sheet = read_sentence_sheet(given)
    export_sheet(sheet, fitted_for(sheet, 22), made)
    back = read_sentence_sheet(made)
    assert back.header[4:] == ["compression 2", "characters", "fragment", "warnings"]
    assert [row[:4] for row in back.rows] == rows
    own_limit, common_limit = back.rows
    assert 0 < len(own_limit[4]) <= 4 < len(common_limit[4]) <= 22
    assert "fragment" in own_limit[7] and common_limit[7] == ""


@pytest.mark.parametrize("text", [f"{FIRST}\n{SECOND}\n", f"1,{FIRST}\n\n2,{SECOND},メモ\n"])
def test_no_row_is_lost_from_a_sheet_without_a_header(tmp_path, text):
    path = tmp_path / "bare.csv"
    path.write_bytes(text.encode("cp932"))
    assert [draft.source for draft in drafts_of(read_sentence_sheet(path))] == [FIRST, SECOND]


def test_cells_pasted_from_a_spreadsheet_keep_their_columns():
    sheet = sheet_of_lines([f"A1\t{FIRST}", "", f"A2\t{SECOND}"])
    assert (sheet.rows, sheet.source_column) == ([["A1", FIRST], ["A2", SECOND]], 1)


def test_a_row_that_cannot_be_compressed_says_why_in_the_export(tmp_path):
    sheet = sheet_of_lines(["あ" * 1001, FIRST])
    export_sheet(sheet, fitted_for(sheet, 20), tmp_path / "out.jsonl")
    too_long, good = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    assert "1001" in too_long["warnings"] and good["compression"]


def test_a_meaning_changed_by_hand_is_warned_of():
    (draft,) = drafts_of(sheet_of_lines(["市長は来月の選挙に立候補しない。"]))
    negation = draft.source.index("ない")
    changed = draft.flipped((negation, negation + 2), ((0, len(draft.source)),))
    result = fit_drafts(None, find_system(None), Length(30), [changed])[changed].result
    assert result.compression.text == "市長は来月の選挙に立候補し。"
    assert {"changed-meaning", "broken-ending"} & {caution.kind for caution in result.cautions}


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(sentence_files, "MOST_SHEET_ROWS", 2)
    with pytest.raises(SenteiError, match="sentei compress"):
        sheet_of_lines([FIRST] * 3)
