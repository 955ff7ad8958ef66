"""Articles as the rows of a table."""

import re
from collections.abc import Iterator

from core.article import Article
from core.errors import SenteiError
from storage.formats.articles.dates import DateOrder, iso_date
from storage.formats.articles.entry import Entry
from storage.formats.columns import Field
from storage.formats.tables import Sheet

FIELDS = (
    Field(
        "headline",
        ("見出し", "見出", "タイトル", "title", "記事タイトル", "記事見出し", "表題", "題名", "heading"),
    ),
    Field(
        "body",
        ("本文", "text", "記事本文", "content", "article", "記事", "内容", "テキスト", "source", "lead"),
    ),
    Field("id", ("own_id", "article_id", "記事ID", "記事番号", "番号", "no", "url"), required=False),
    Field(
        "date",
        (
            "日付",
            "掲載日",
            "発行日",
            "配信日",
            "公開日",
            "年月日",
            "日時",
            "published",
            "published_at",
            "pubdate",
        ),
        required=False,
    ),
    Field(
        "publisher",
        ("媒体", "媒体名", "新聞社", "新聞名", "紙名", "発行元", "newspaper", "media"),
        required=False,
    ),
    Field(
        "section",
        ("面", "掲載面", "面名", "ジャンル", "カテゴリ", "カテゴリー", "分類", "category", "genre"),
        required=False,
    ),
)


def table_entries(sheet: Sheet, date_order: DateOrder | None) -> Iterator[Entry]:
    for row in sheet.rows():
        try:
            date = iso_date(row["date"], date_order)
        except SenteiError as error:
            yield Entry(row.line, str(error))
            continue
        about = _own_id(row["id"]), date, row["publisher"], row["section"]
        yield Entry(row.line, row.error or Article(row["headline"], row["body"], *about))


def _own_id(cell: str) -> str:
    """pandas writes 101 as 101.0 once its column has a gap."""
    return cell.removesuffix(".0") if re.fullmatch(r"[0-9]+\.0", cell) else cell
