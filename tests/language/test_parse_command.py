import pytest

from workflows.language import parsing

SENTENCE = "市は図書館を建てた。"
RECORD = {"bunsetsu": ["市は", "図書館を", "建てた。"], "heads": [2, 2, -1]}


def test_each_line_gets_one_record_whose_bunsetsu_join_to_it(sentei):
    lines = [SENTENCE, "", "。、！", "The mayor resigned today.", "　𠮷田氏が\u2028辞任した。 "]
    ran = sentei("parse", "--json", stdin="\n".join(lines) + "\n")
    assert ran.code == 0
    assert ran.records[:2] == [RECORD, {"bunsetsu": [], "heads": []}]
    assert ["".join(record["bunsetsu"]) for record in ran.records] == lines


def test_a_bad_line_gets_an_error_and_the_rest_go_on(sentei):
    ran = sentei("parse", "--json", stdin=f"{'あ' * 20_000}\n{SENTENCE}\n")
    assert ran.records == [
        {"line": 1, "error": "The sentence has 20000 characters; the limit is 1000"},
        RECORD,
    ]
    assert "Line 1" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "euc_jp", "utf-16"])
def test_a_file_as_people_save_it(sentei, tmp_path, encoding):
    file = tmp_path / "文 一覧.txt"
    file.write_bytes(f"{SENTENCE}\r\n{SENTENCE}".encode(encoding))
    assert sentei("parse", file, "--json").records == [RECORD, RECORD]


def test_a_missing_file_is_named(sentei, tmp_path):
    ran = sentei("parse", tmp_path / "absent.txt")
    assert ran.code == 1
    assert "absent.txt" in ran.err


def test_plain_output(sentei):
    assert sentei("parse", stdin=SENTENCE).out == "0:市は→2 1:図書館を→2 2:建てた。\n"


def test_workers_keep_the_order(tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "LINES_PER_BATCH", 2)
    file = tmp_path / "lines.txt"
    file.write_text("".join(f"{count}人が集まった。\n" for count in range(30)), encoding="utf-8")
    assert list(parsing.parse_file(None, file, jobs=2)) == list(parsing.parse_file(None, file, jobs=1))
