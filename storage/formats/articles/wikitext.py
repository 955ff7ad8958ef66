"""A Wikinews page as a news article: its prose, its date and its topic."""

import re
from contextlib import suppress
from typing import Any

from core.errors import SenteiError
from core.i18n import tr
from storage.formats.articles.dates import iso_date

# Unbalanced markup costs the parser time that grows with the square of its amount.
MAX_PAGE_LENGTH = 200_000
MAX_UNCLOSED = 100

TOPICS = ("政治", "経済", "社会", "文化", "スポーツ", "学術", "ひと", "気象", "脇ニュース")
_DATE_TEMPLATES = ("日付", "date")
# Templates that stand for words of the sentence, and which of their arguments is shown.
_INLINE_TEMPLATES = {
    "w": -1,
    "wikipedia-inline": -1,
    "lang": -1,
    "ruby": 0,
    "ルビ": 0,
    "仮リンク": 0,
    "nowrap": 0,
}
_HIDDEN_TAGS = {
    "ref",
    "references",
    "table",
    "gallery",
    "imagemap",
    "timeline",
    "math",
    "noinclude",
    "caption",
}
_CATEGORY = re.compile(r"\s*(?:category|カテゴリ)\s*:(.*)", re.IGNORECASE)
_HIDDEN_LINK = re.compile(r"\s*(?i:category|カテゴリ|file|image|media|ファイル|画像|メディア)\s*:")
_LANGUAGE_LINK = re.compile(r"[a-z]{2,3}(-[a-z]+)*:")
_LINK_PREFIX = re.compile(r"^:?((?i:w|wikipedia|wikt|ja|category|カテゴリ):)*")
_APPENDIX = re.compile(
    r"出典|情報源|脚注|注釈|外部リンク|参考(文献|資料)|関連(記事|ニュース|項目|リンク|資料)"
)
_DATE_LINE = re.compile(r"\s*【([^】\n]{0,30}\d日)[^】\n]{0,30}】")
_BRACKETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (r"(\{\{)|\}\}", r"(\[)|\]", r"(<!--)|-->", r"(<(?!br|hr|li|t[dhr])[a-z])|</|/>")
]
_LEFTOVERS = re.compile(r"'{2,}|__[A-Z]+__")


def read_wikitext(markup: str) -> tuple[str, str, str]:
    """The body, the date and the section."""
    import mwparserfromhell

    _check_size(markup)
    try:
        page = mwparserfromhell.parse(markup, skip_style_tags=True)
        text = _LEFTOVERS.sub("", _prose(page))
        templates, links = page.filter_templates(), page.filter_wikilinks()
    except (RecursionError, mwparserfromhell.parser.ParserError):
        raise SenteiError(tr("It is nested too deeply.")) from None
    dates = [
        argument for each in templates if _name(each) in _DATE_TEMPLATES for argument in _arguments(each)
    ]
    if written := _DATE_LINE.match(text):
        dates.append(written[1])
        text = text[written.end() :]
    categories = [found[1].strip() for link in links if (found := _CATEGORY.match(str(link.title)))]
    categories += [
        name for each in templates if _name(each).startswith("category") for name in _arguments(each)
    ]
    body = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    return body, _first_date(dates), next((name for name in categories if name in TOPICS), "")


def _check_size(markup: str) -> None:
    if len(markup) > MAX_PAGE_LENGTH:
        raise SenteiError(tr("The page is longer than {limit:,} characters.", limit=MAX_PAGE_LENGTH))
    for brackets in _BRACKETS:
        depth = 0
        for mark in brackets.finditer(markup):
            depth = depth + 1 if mark[1] else max(depth - 1, 0)
            if depth > MAX_UNCLOSED:
                raise SenteiError(tr("It is nested too deeply."))


def _prose(page: Any) -> str:
    """Without headings, and without the sections that list sources and links."""
    parts, hidden_level = [], 0
    for node in page.nodes:
        if type(node).__name__ != "Heading":
            parts.append("" if hidden_level else _shown(node))
        elif not hidden_level or node.level <= hidden_level:
            hidden_level = node.level if _APPENDIX.search(str(node.title)) else 0
    return "".join(parts)


def _shown(node: Any) -> str:
    match type(node).__name__:
        case "Wikilink":
            title = str(node.title).strip()
            if _HIDDEN_LINK.match(title) or (node.text is None and _LANGUAGE_LINK.match(title)):
                return ""
            return _prose(node.text) if node.text else _LINK_PREFIX.sub("", title)
        case "Template":
            name, arguments = _name(node), _arguments(node)
            if name == "utc":
                return "UTC" + "".join(arguments[:1])
            return arguments[_INLINE_TEMPLATES[name]] if arguments and name in _INLINE_TEMPLATES else ""
        case "Tag":
            tag = str(node.tag).lower()
            is_caption = node.has("style") and "float" in node.get("style")
            return "\n" if tag == "br" else "" if tag in _HIDDEN_TAGS or is_caption else _prose(node.contents)
        case "ExternalLink":
            return _prose(node.title) if node.title else "" if node.brackets else str(node.url)
        case _:
            return str(node.__strip__(normalize=True) or "")


def _name(template: Any) -> str:
    return str(template.name).strip().lower()


def _arguments(template: Any) -> list[str]:
    return [_prose(each.value).strip() for each in template.params if str(each.name).strip().isdecimal()]


def _first_date(texts: list[str]) -> str:
    for text in texts:
        with suppress(SenteiError):
            return iso_date(text)
    return ""
