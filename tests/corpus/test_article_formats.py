import bz2
import gzip
import json
import tarfile
from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.article import Article
from core.errors import SenteiError
from storage.formats.articles.reader import ArticleReader, ImportOptions

HEADLINE, BODY = "髙橋①～ 会長に", '髙橋氏が"改革"を掲げた。\n任期は2年, 再任もある。'
CELL = '"' + BODY.replace('"', '""') + '"'

MAINICHI = """＼ＩＤ＼０００００１０
＼Ｃ０＼９５０１１７００１
＼ＡＤ＼４１
＼ＺＺ＼知らないタグ
＼Ｔ１＼新駅が開業　海鳴市
＼Ｓ１＼　’９５．１．１７　朝刊
＼Ｔ２＼　新しい駅が開業した。
＼Ｔ２＼　式典があった。
＼ＩＤ＼０００００２０
＼ＡＦ＼０４０４０１Ｍ０５
＼ＡＤ＼０５
＼Ｔ１＼社説：駅を生かせ
＼Ｔ２＼　駅は町の顔だ。
"""

WIKITEXT = """{{日付|2010年1月2日}}{{Wikipedia|駅}}
[[ファイル:Eki.jpg|thumb|開業した[[駅]]の写真。]]
<div style="float:right">地図の説明。</div>
'''海鳴市'''に{{w|鉄道駅|新しい駅}}が1日（{{UTC|+9}}）、[[w:開業|開業]]した<ref>注</ref>。<!-- 下書き -->
{| class="wikitable"
| 表
|}
== 反応 ==
[http://a.example 市長]はA&amp;B社と[[w:式典]]に出た。
== 情報源 ==
=== 新聞 ===
* {{情報源|title=駅}} 海鳴新聞
[[Category:日本]][[カテゴリ:社会|えき]][[en:Station]]"""


def page(number, title, text, namespace=0, extra=""):
    revision = (
        f"<revision><id>99</id><contributor><id>7</id></contributor><text>{escape(text)}</text></revision>"
    )
    return f"<page><title>{title}</title><ns>{namespace}</ns><id>{number}</id>{extra}{revision}</page>\n"


def dump(*pages):
    return (
        f"<mediawiki>\n<siteinfo><sitename>ウィキニュース</sitename></siteinfo>\n{''.join(pages)}</mediawiki>"
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("formats")


def contents(path):
    return [entry.content for _, entry in ArticleReader(ImportOptions()).read(path)]


def read(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return contents(folder / name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"見出し,本文\r\n{HEADLINE},{CELL}\r\n".encode("cp932")),
        ("a.txt", f"見出し\t本文\r\n{HEADLINE}\t{CELL}\r\n".encode("utf-16")),
        ("a.CSV", f"TEXT,Title\n{CELL},{HEADLINE}".encode("utf-8-sig")),
        ("a.csv", f"記事一覧, 2004年\n\n;;\n本文;備考; タイトル \n\n{CELL};;{HEADLINE}\n;;\n"),
        ("a.jsonl.gz", gzip.compress(json.dumps({"title": HEADLINE, "body": BODY.split("\n")}).encode())),
        ("a.json", json.dumps([{"見出し": HEADLINE, "本文": BODY}], ensure_ascii=False).encode("cp932")),
    ],
    ids=["cp932", "Unicode text", "BOM", "title rows", "paragraphs", "JSON"],
)
def test_files_as_people_save_them_give_the_same_article(folder, name, content):
    assert read(folder, name, content) == [Article(HEADLINE, BODY)]


def test_id_date_publisher_and_section_are_kept_and_a_huge_cell_is_whole(folder):
    body = "駅が開業した。" * 30_000
    content = f"記事ID,掲載日,媒体,面,見出し,本文\n007,2004/4/1,海鳴新聞,社会,新駅,{body}\n".encode("euc_jp")
    assert read(folder, "a.csv", content) == [Article("新駅", body, "007", "2004-04-01", "海鳴新聞", "社会")]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-8"])
def test_mainichi(folder, encoding):
    assert read(folder, "mai1995.txt", MAINICHI.encode(encoding)) == [
        Article(
            "新駅が開業　海鳴市",
            "新しい駅が開業した。\n式典があった。",
            "0000010",
            "1995-01-17",
            "毎日新聞",
            "41",
        ),
        Article("社説：駅を生かせ", "駅は町の顔だ。", "0000020", "2004-04-01", "毎日新聞", "05"),
    ]


def test_livedoor_as_a_folder_and_as_its_archive(tmp_path):
    category = tmp_path / "text" / "topic-news"
    category.mkdir(parents=True)
    article = (
        "http://news.livedoor.com/article/detail/1/\n2012-04-01T10:00:00+0900\n新駅が開業\n駅が開業した。\n"
    )
    (category / "topic-news-1.txt").write_text(article, encoding="utf-8")
    for other in (category / "LICENSE.txt", category.parent / "README.txt", category / ".DS_Store"):
        other.write_text("ライセンス\n表示してください。", encoding="utf-8")
    with tarfile.open(tmp_path / "ldcc.tar.gz", "w:gz") as archive:
        archive.add(category.parent, "text")
    expected = [
        Article("新駅が開業", "駅が開業した。", "topic-news-1", "2012-04-01", "livedoor", "topic-news")
    ]
    assert contents(category.parent) == contents(category) == contents(tmp_path / "ldcc.tar.gz") == expected


def test_a_folder_of_text_files_goes_on_after_a_bad_one(tmp_path):
    (tmp_path / "経済").mkdir()
    (tmp_path / "a.pdf").write_bytes(b"%PDF")
    (tmp_path / "b.csv").write_text("p,q\n1,2\n")
    (tmp_path / "経済" / "c.txt").write_bytes("\r\n新駅が開業\r\n\r\n駅が開業した。\r\n".encode("cp932"))
    unknown, unfit, article = contents(tmp_path)
    assert "does not read" in unknown
    assert "No column" in unfit
    assert article == Article("新駅が開業", "駅が開業した。", "c", section="経済")


def test_a_wikinews_dump_gives_prose_only(folder):
    content = dump(
        page(1, "新駅が開業", WIKITEXT),
        page(2, "旧題", "#転送 [[新駅が開業]]", extra='<redirect title="新駅が開業" />'),
        page(3, "トーク:新駅", "意見です。", namespace=1),
        page(4, "古い記事", "'''【2005年7月14日】'''\n雨が降った。{{Category-3|日本|気象|雨|あめ}}"),
    )
    body = "海鳴市に新しい駅が1日（UTC+9）、開業した。\n市長はA&B社と式典に出た。"
    assert read(folder, "jawikinews.xml.bz2", bz2.compress(content.encode())) == [
        Article("新駅が開業", body, "1", "2010-01-02", "ウィキニュース", "社会"),
        Article("古い記事", "雨が降った。", "4", "2005-07-14", "ウィキニュース", "気象"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE m [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>', "DOCTYPE"),
        ("<mediawiki>" + "<a>" * 100, "nested too deeply"),
        (dump(page(1, "題", "本文。"))[:-5], "cut short at line 4"),
    ],
    ids=["entities", "nesting", "cut"],
)
def test_a_bad_dump_is_refused(folder, content, cause):
    with pytest.raises(SenteiError, match=cause):
        read(folder, "a.xml", content)


def test_a_page_of_unclosed_markup_is_skipped(folder):
    assert read(folder, "a.xml", dump(page(1, "題", "{{a|" * 5000))) == ["It is nested too deeply."]


prose = st.text("あ駅ソ表ーA1、。「」", min_size=1)


@given(st.lists(st.tuples(prose, prose), min_size=1, max_size=3))
def test_each_corpus_format_gives_back_what_was_written(folder, articles):
    files = {
        "a.txt": "".join(f"＼ＩＤ＼１\n＼Ｔ１＼{headline}\n＼Ｔ２＼{body}\n" for headline, body in articles),
        "a.xml": dump(*(page(1, headline, body) for headline, body in articles)),
    }
    for name, content in files.items():
        assert [(each.headline, each.body) for each in read(folder, name, content)] == articles
    assert read(folder, "a.txt", "\n".join(articles[0])) == [Article(*articles[0], "a")]


SEEDS = {
    "a.csv": f"見出し,本文,日付\n{HEADLINE},{CELL},2004/4/1\n",
    "a.json": json.dumps({"items": [{"title": HEADLINE, "text": BODY, "date": 20040401}] * 2}),
    "a.jsonl": json.dumps({"title": HEADLINE, "text": BODY}),
    "a.txt": MAINICHI,
    "a.xml": dump(page(1, "題", WIKITEXT)),
}


@pytest.mark.parametrize("name", [*SEEDS, "a.xlsx", "a.csv.gz", "a.tar"])
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 4), st.binary(max_size=3)), max_size=4))
def test_a_damaged_file_gives_entries_or_a_message(folder, intact, name, damage):
    content = bytearray(intact(name))
    for place, length, replacement in damage:
        start = int(place * len(content))
        content[start : start + length] = replacement
    with suppress(SenteiError):
        assert all(isinstance(each, Article | str) for each in read(folder, name, bytes(content)))


@pytest.fixture(scope="module")
def intact(folder):
    from storage.formats.writing import write_table

    files = {name: content.encode() for name, content in SEEDS.items()}
    write_table(folder / "a.xlsx", ["見出し", "本文"], [(HEADLINE, BODY)])
    (folder / "a.txt").write_bytes(files["a.txt"] * 20)
    with tarfile.open(folder / "a.tar", "w") as archive:
        archive.add(folder / "a.txt", "a.txt")
    packed = {name: (folder / name).read_bytes() for name in ("a.xlsx", "a.tar")}
    return (files | packed | {"a.csv.gz": gzip.compress(files["a.csv"])}).get
