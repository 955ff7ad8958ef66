import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.compress.base import Compression, Limit
from core.compress.systems import SYSTEMS
from core.language.words import grapheme_ends
from workflows.compress.compressing import Caution, Length, Result, compress_texts

LEAD = "政府は5日、来年度から全国の公立小学校で給食費を無償にする方針を固めた。"
AWKWARD = [
    "",
    "。。。",
    "The quick brown fox jumps over the lazy dog.",
    "　",
    "𠮷田氏が葛󠄀飾区で👨‍👩‍👧と会った。",
    LEAD,
]


def json_lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_line_gets_one_deletion_within_the_limit(sentei, system):
    ran = sentei("compress", "--system", system, "--length", 9, "--json", stdin="\n".join(AWKWARD))
    assert [record["source"] for record in ran.records] == AWKWARD
    for record in ran.records:
        source = record["source"]
        assert len(record["compression"]) <= 9
        assert record["compression"] == "".join(source[start:end] for start, end in record["spans"])
        assert {end for _, end in record["spans"]} <= grapheme_ends(source)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_limit_longer_than_the_source_gives_the_source(system):
    source = "新しい図書館(愛称・そらの森)が5日、駅前に開館した。"
    assert compress_texts(None, system, [source], [Limit(100)])[0].text == source


def test_datelines_and_footnote_marks_go_even_when_there_is_room(sentei):
    assert sentei("compress", "--length", 100, stdin=f"　【東京＝共同】{LEAD}[1]").out == f"{LEAD}\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--length", 0], "at least 1"),
        (["--length", "nan"], "at least 1"),
        (["--ratio", 0], "above 0"),
        (["--ratio", 50], "at most 1"),
        (["--ratio", 0.5, "--length", 9], "not both"),
        (["--system", "gpt"], "tree-base"),
        (["--system", "tail", "--keep", "政府"], "no pins"),
    ],
)
def test_bad_options_are_refused_in_one_line(sentei, options, cause):
    ran = sentei("compress", *options, stdin=LEAD)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


def test_too_short_a_limit_gives_a_fragment_and_says_so(sentei):
    source = "山あいの小さな村で、江戸時代の古文書が見つかった。"
    (record,) = sentei("compress", "--length", 3, "--json", stdin=source).records
    assert record["fragment"] and record["compression"] in source and record["compression"]
    assert record["warnings"][0]["kind"] == "fragment"
    assert "Line 1: A fragment" in sentei("compress", "--length", 3, stdin=source).err


@pytest.mark.parametrize("piped", [True, False])
def test_json_lines_have_their_own_lengths_and_a_bad_one_spoils_only_itself(sentei, tmp_path, piped):
    text = (
        json_lines(
            {"id": "a", "source": LEAD, "length": 18}, {"source": LEAD, "length": 0}, {"source": "\ud800"}
        )
        + '{"source": \n\n'
        + json_lines(
            {"source": "あ" * 1001}, {"source": LEAD, "length": "many"}, {"length": 5}, {"source": LEAD}
        )
    )
    path = tmp_path / "文 1.jsonl"
    path.write_text(text, encoding="utf-8")
    ran = sentei("compress", *([] if piped else [path]), "--length", 25, "--json", stdin=text)
    assert ran.code == 0
    assert [record["line"] for record in ran.records if "error" in record] == [2, 3, 4, 6, 7, 8]
    assert [record["length"] for record in ran.records if "error" not in record] == [18, 25, 25]
    assert ran.records[0]["id"] == "a"


def test_a_sheet_from_japanese_excel_gives_the_same_as_plain_lines(sentei, tmp_path):
    path = tmp_path / "leads.csv"
    path.write_bytes(f"番号,原文\r\n1,{LEAD}\r\n".encode("cp932"))
    assert sentei("compress", path).out == sentei("compress", stdin=LEAD).out


def test_pins_are_followed_or_reported(sentei):
    options = ("compress", "--json", "--keep", "来年度", "--drop", "政府")
    (record,) = sentei(*options, "--length", 28, stdin=LEAD).records
    assert "来年度" in record["compression"] and "政府" not in record["compression"]
    (record,) = sentei(*options, "--length", 2, stdin=LEAD).records
    assert len(record["compression"]) <= 2
    assert "pins" in [warning["kind"] for warning in record["warnings"]]


def test_the_n_best_differ_and_start_with_the_usual_result(sentei):
    (record,) = sentei("compress", "--json", "--best", 3, "--length", 25, stdin=LEAD).records
    texts = [record["compression"], *(each["compression"] for each in record["alternatives"])]
    assert len(set(texts)) == 3 and max(map(len, texts)) <= 25
    assert sentei("compress", "--length", 25, stdin=LEAD).out == f"{texts[0]}\n"


def test_half_width_characters_count_as_half(sentei):
    source = "NASAは2030年にRoverを打ち上げる。"
    assert sentei("compress", "--length", 17, "--half-width", stdin=source).out == f"{source}\n"
    assert len(sentei("compress", "--length", 17, stdin=source).out.strip()) <= 17


@given(st.integers(1, 100), st.integers(0, 1000))
def test_a_ratio_is_rounded_down_exactly(percent, length):
    assert Length(ratio=percent / 100).limit_for("あ" * length).length == percent * length // 100


def test_without_a_length_it_is_half_but_not_below_twenty():
    assert [Length().limit_for("あ" * length).length for length in (10, 40, 91)] == [20, 20, 45]


def test_input_is_read_only_a_batch_ahead(monkeypatch):
    from itertools import count

    from storage.formats.sentence_files import SentenceLine
    from workflows.compress import lines as compress_lines
    from workflows.systems import find_system

    monkeypatch.setattr(compress_lines, "BATCH_SIZE", 2)
    numbers = count()
    compressor = compress_lines.LineCompressor(
        None, find_system(None, "tail"), compress_lines.Wishes(Length(9))
    )
    assert next(compressor.stream((SentenceLine(number, LEAD) for number in numbers), jobs=1)).results
    assert next(numbers) == 2


def test_a_warning_says_each_thing_once():
    cautions = tuple(Caution("fault", message) for message in ("first", "second", "first"))
    assert Result(Compression("", ()), cautions).warning == "first / second"
