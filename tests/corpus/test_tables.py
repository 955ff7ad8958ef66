import csv
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from storage.formats.columns import Field
from storage.formats.results import ResultTable
from storage.formats.tables import read_header, read_table
from storage.formats.workbook import new_workbook
from storage.formats.writing import TABLE_SUFFIXES, write_table

FIELDS = (Field("a", ("甲",)), Field("b", ("乙",), required=False))
AWKWARD = [
    "=1+1",
    "-5度",
    "@x",
    "+81",
    "'=1",
    "''-",
    "'tis",
    "＝Ａ１",
    "{=1}",
    '言う"と",\n続く',
    "𠮷田",
    "http://a.example",
]
cells = st.text("あ度a1 ,;\t\n\"'=-@{[\\", min_size=1).map(str.strip).filter(bool)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def read(folder, name, content, fields=FIELDS, **options):
    (folder / name).write_text(content, encoding="utf-8")
    rows = read_table(folder / name, fields, **options)
    return [(row.line, row.error or (row["a"], row["b"])) for row in rows]


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_awkward_text_comes_back_unchanged(folder, suffix):
    assert write_table(folder / f"t{suffix}", ["a", "b"], ((text, -3) for text in AWKWARD)) == len(AWKWARD)
    rows = read_table(folder / f"t{suffix}", FIELDS)
    assert [(row["a"], row["b"]) for row in rows] == [(text, "-3") for text in AWKWARD]


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4), st.sampled_from(TABLE_SUFFIXES))
def test_any_table_comes_back_unchanged(folder, rows, suffix):
    write_table(folder / f"t{suffix}", ["甲", "乙"], rows)
    assert [(row["a"], row["b"]) for row in read_table(folder / f"t{suffix}", FIELDS)] == rows


def test_csv_is_safe_to_open_in_excel(folder):
    write_table(folder / "t.csv", ["=a", "b", "c"], [("=1+1", -5, ["政府"]), ("-5度", 0.5, None)])
    assert (folder / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["'=a", "b", "c"],
            ["'=1+1", "-5", '["政府"]'],
            ["'-5度", "0.5", ""],
        ]


def test_a_workbook_holds_no_formula_and_its_numbers_are_numbers(folder):
    write_table(folder / "t.xlsx", ["a", "b"], [(text, 7) for text in AWKWARD])
    with zipfile.ZipFile(folder / "t.xlsx") as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml").decode()
    assert "<f" not in sheet
    assert sheet.count("<v>7</v>") == len(AWKWARD)


def test_a_failed_export_leaves_the_old_file(tmp_path):
    target = tmp_path / "t.xlsx"
    target.write_text("old")
    with pytest.raises(SenteiError, match="32,767"):
        write_table(target, ["a"], [("あ" * 40_000,)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_every_sheet_with_the_columns_is_read(folder):
    with new_workbook(folder / "t.xlsx") as workbook:
        for rows in ([["説明", "です"]], [["甲"], ["一"]], [], [["表"], [], ["乙", "甲"], [2, "二"]]):
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    assert [(row.line, row["a"]) for row in read_table(folder / "t.xlsx", FIELDS)] == [(2, "一"), (4, "二")]
    assert read_header(folder / "t.xlsx", []) == ["説明", "です"]


def test_a_workbook_with_one_far_cell_is_refused_before_it_is_loaded(folder):
    with new_workbook(folder / "t.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "a")
        sheet.write(9_999, 16_000, "far")
    with pytest.raises(SenteiError, match="too large"):
        list(read_table(folder / "t.xlsx", FIELDS))


def test_a_stray_quote_swallows_no_rows(folder):
    rows = read(folder, "t.csv", 'a,b\n"x,1\ny,2\n"z\nz",3\nw,4,5\n,6\n"v,7\nu,8')
    assert [(line, row) for line, row in rows if isinstance(row, tuple)] == [
        (3, ("y", "2")),
        (4, ("z\nz", "3")),
        (9, ("u", "8")),
    ]
    assert [line for line, row in rows if isinstance(row, str)] == [2, 6, 7, 8]


def test_unquoted_tsv_may_open_with_a_quotation_mark(folder):
    assert read(folder, "t.tsv", 'a\tb\n"夢"の話\t1\n') == [(2, ('"夢"の話', "1"))]


def test_columns_by_number_and_tables_without_a_header(folder):
    expected = [(1, ("x", "y")), (2, ("z", "w"))]
    assert read(folder, "t.csv", "x,y\nz,w\n", header_optional=True) == expected
    assert read(folder, "t.csv", "y,x\nw,z\n", chosen={"a": "2", "b": "1"}) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("表\np;q\n1;2\n", "No column was found for a. The columns are: p, q"),
        ("a,A\n1,2\n", "Several columns"),
    ],
)
def test_missing_and_doubled_columns_are_named(folder, content, cause):
    with pytest.raises(SenteiError, match=cause):
        read(folder, "t.csv", content)


@pytest.mark.parametrize(
    "content",
    [
        '[{"a": "x"}, {"甲": "y"}]',
        '{"a": "x"}\n{"a": "y"}',
        '{"count": 2, "items": [{"a": "x"}, {"a": "y"}], "tags": ["z"]}',
        '{"train": [{"a": "x"}], "test": [{"a": "y"}]}',
        '{"a": "x", "photos": [{"a": "z"}]}{"a": "y"}',
    ],
)
def test_the_shapes_of_json(folder, content):
    assert [row for _, row in read(folder, "t.json", content)] == [("x", ""), ("y", "")]


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
def test_bad_json_records_are_listed_by_line(folder, name):
    deep = '{"a": ' * 2000
    rows = dict(read(folder, name, f'{{"a": "x"}}\n{{"a": "\\ud842"}}\n{{"a" 1}}\n{{"a": 1.50}}\n{deep}'))
    assert (rows[1], rows[4]) == (("x", ""), ("1.50", ""))
    assert "broken character" in rows[2]
    assert "not valid JSON" in rows[3]
    assert "nested too deeply" in rows[5]


def test_a_long_json_list_is_read_across_its_chunks(folder):
    records = [{"a": "𠮷" * (number % 97 + 1), "b": number} for number in range(3000)]
    rows = read(folder, "t.json", json.dumps(records, indent=1))
    assert rows == [(2 + 4 * each["b"], (each["a"], str(each["b"]))) for each in records]


def test_a_list_field_gathers_lists_and_numbered_columns(folder):
    fields = [Field("references", ("reference",), many=True)]
    for header, row in (
        (["references"], [["一", "二"]]),
        (["reference_1", "Reference 2", "reference3"], ["一", "二", ""]),
    ):
        for suffix in (".csv", ".jsonl"):
            write_table(folder / f"t{suffix}", header, [row])
            assert [row.lists["references"] for row in read_table(folder / f"t{suffix}", fields)] == [
                ("一", "二")
            ]


def test_results_are_escaped_for_markdown_and_latex():
    table = ResultTable(["system", "F1 %"], [["[a]_b|<b>&", 0.12345]], decimals=2)
    assert table.markdown() == "| system | F1 % |\n| --- | ---: |\n| \\[a\\]\\_b\\|\\<b\\>\\& | 0.12 |\n"
    assert r"system & F1 \% \\" in table.latex()
    assert r"{[}a{]}\_b\textbar{}\textless{}b\textgreater{}\& & 0.12 \\" in table.latex()
