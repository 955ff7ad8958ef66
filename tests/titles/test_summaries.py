import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from core.evaluate.studies.plan import Protocol
from core.spans import text_of
from core.titles.model import load_title_model
from core.titles.summary import Origin, SummaryMethod
from storage.articles import Selection
from workflows.summaries.patterns import list_patterns, switch_pattern
from workflows.summaries.summarising import SummaryRequest, draft_study
from workflows.summaries.titles import learn_titles, list_titles, rule_on_title

BODY = "【東京＝共同】青葉電機は3日、家庭向けの蓄電池を発売すると発表した[1]。価格は未定だ。"


def test_one_text_gives_one_line(sentei):
    ran = sentei("summarize", stdin=f"蓄電池の写真\n\n{BODY}\n".encode("cp932"))
    assert (ran.code, ran.out) == (0, "青葉電機、家庭向けの蓄電池を発売へ\n")


def test_each_json_line_gets_a_record_and_a_bad_one_spoils_only_itself(sentei):
    bodies = [f"　{BODY}", "", "地震", "。、。", "あ" * 2000, "\ud800"]
    lines = [json.dumps({"id": n, "body": body}) for n, body in enumerate(bodies)] + [
        '{"body',
        '{"title": "x"}',
    ]
    first, *rest = sentei("summarize", "--json", stdin="\n".join(lines)).records
    assert first["id"] == "0"
    assert first["summary"] == first["candidates"][0]["text"]
    assert text_of(bodies[0], first["candidates"][0]["evidence"]) == "青葉電機家庭向けの蓄電池発売"
    assert not [each for each in first["candidates"] if "共同" in each["text"] or "[1]" in each["text"]]
    assert {"pattern", "compressor"} == {each["origin"] for each in first["candidates"]}
    causes = ["empty", "too short", "too short", "1000 characters", "broken", "JSON", '"body"']
    assert [cause in record["error"] for cause, record in zip(causes, rest, strict=True)] == [True] * 7


def test_a_table_from_excel_is_read_by_its_body_column(sentei, tmp_path):
    path = tmp_path / "記事.csv"
    path.write_bytes(f'見出し,本文\r\n蓄電池,"{BODY}"\r\n'.encode("cp932"))
    assert sentei("summarize", path).out == sentei("summarize", stdin=BODY).out


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_read_as_articles_and_not_as_one_text(sentei, indent):
    ran = sentei("summarize", stdin=json.dumps([{"body": BODY}] * 2, indent=indent))
    assert ran.out == 2 * sentei("summarize", stdin=json.dumps({"body": BODY}, indent=indent)).out != "\n\n"


def test_a_length_of_zero_is_refused(sentei):
    ran = sentei("summarize", "--length", 0, stdin=BODY)
    assert (ran.code, ran.out) == (1, "")
    assert "from 1 to 200" in ran.err


def test_without_a_safe_pattern_a_compression_is_given_and_called_a_fall_back():
    (summary,) = SummaryRequest().summarise(["この町の名物は、海でとれた新鮮な魚を使った干物だ。"])
    assert [candidate.origin for candidate in summary.candidates] == [Origin.FALLBACK]
    assert "compression" in summary.note


PIECES = [
    "𠮷田氏が",
    "青葉電機は",
    "「",
    "」",
    "(",
    ")",
    "、",
    "。",
    "\n",
    "新工場を",
    "同社の",
    "3日",
    "・",
    "初の",
    "で",
    "建設した",
    "すると",
    "発表した",
    "ない",
    "方針だ",
    "Hello ",
    "😀",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join),
    st.integers(1, 40),
    st.sampled_from(SummaryMethod),
)
def test_any_text_gets_candidates_within_the_limit_or_a_reason(body, length, method):
    (summary,) = SummaryRequest(method=method, length=length).summarise([body])
    assert summary.candidates or summary.note
    for candidate in summary.candidates:
        assert 0 < len(candidate.text) <= length
        assert all(0 <= start < end <= len(body) for start, end in candidate.evidence)


def test_only_the_start_of_a_huge_article_is_read():
    short, huge = SummaryRequest().summarise([BODY * 600, BODY * 60_000])
    assert short.text == huge.text != ""


def test_the_paper_gives_three_key_words_with_up_to_ten_candidates_each(public_data):
    (summary,) = SummaryRequest(method=SummaryMethod.PAPER).summarise(
        [public_data.training_articles[0]["body"]]
    )
    key_words = [candidate.key_word for candidate in summary.candidates]
    assert len(set(key_words)) == 3
    assert max(map(key_words.count, key_words)) == 10


def test_learning_counts_all_articles_and_takes_patterns_from_the_section(news, tmp_path):
    learnt = learn_titles(news, tmp_path / "editorials", Selection(section="社説"))
    model = load_title_model(tmp_path / "editorials")
    assert (learnt.articles, learnt.titles) == (14, 1)
    assert model.statistics.nouns["全国"] == 12
    assert set(model.headline_patterns.frames) == {("で",)}


def test_a_ruling_on_a_title_decides_whether_it_is_learnt_from(news, tmp_path):
    section = Selection(section="社説")
    assert rule_on_title(news, 13, False)
    assert [(t.is_factual, t.is_overruled) for t in list_titles(news, section)] == [
        (False, True),
        (False, False),
    ]
    with pytest.raises(SenteiError, match="factual title"):
        learn_titles(news, tmp_path / "none", section)
    assert not rule_on_title(news, 13, True)
    assert not list_titles(news, Selection(), "港町")[0].is_overruled
    assert list_titles(news, Selection(), "%") == []


def test_a_model_trained_in_a_project_summarises(news, sentei):
    assert sentei("train", news.path, "--system", "titles", "--name", "own").code == 0
    ran = sentei(
        "summarize", "--project", news.path, "--model", "own", stdin="山手製菓は5日、新工場を建設した。"
    )
    assert ran.out == "山手製菓、新工場を建設\n"


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 1, "system": "titles", "nouns": {"x": "many"}}')
    with pytest.raises(SenteiError, match="damaged"):
        load_title_model(tmp_path)


def test_a_switched_off_pattern_stays_off_in_the_project(news):
    request = SummaryRequest(news)
    assert request.summarise([BODY])[0].text.endswith("へ")
    switch_pattern(news, "…[動作名詞]へ", False)
    assert not request.summarise([BODY])[0].text.endswith("へ")
    assert [e.name for e in list_patterns(news, None, SummaryMethod.GROUNDED) if not e.is_on] == [
        "…[動作名詞]へ"
    ]


def test_a_whole_project_is_exported(news, sentei, tmp_path):
    assert sentei("summarize", "--project", news.path, "--export", tmp_path / "out.csv").code == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 14
    assert (rows[0]["summary"], rows[0]["origin"]) == ("青葉電機、蓄電池を発売", "pattern")


def test_a_study_has_each_methods_ranked_candidates(news):
    draft = draft_study(news, SummaryRequest(news), [SummaryMethod.GROUNDED, SummaryMethod.PAPER], 4, 2)
    assert (draft.plan.protocol, len(draft.items)) == (Protocol.TITLES, 4)
    outputs = {(output.system, output.rank) for item in draft.items for output in item.outputs}
    assert outputs == {("grounded", 1), ("grounded", 2), ("paper", 1), ("paper", 2)}
