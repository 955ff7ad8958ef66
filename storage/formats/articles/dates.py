"""Dates as Japanese data spells them, as ISO 8601 days."""

import re
import unicodedata
from datetime import date, datetime, timedelta, timezone
from enum import StrEnum
from functools import lru_cache

from core.errors import SenteiError
from core.i18n import tr


class DateOrder(StrEnum):
    YMD = "ymd"
    MDY = "mdy"
    DMY = "dmy"


_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_ERAS |= dict(zip("mtshr", list(_ERAS.values()), strict=True)) | {
    name[0]: year for name, year in _ERAS.items()
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九元", "01234567891")
_EXCEL_EPOCH = date(1899, 12, 30)
_JAPAN = timezone(timedelta(hours=9))
_FIRST_TWO_DIGIT_YEAR = 1970

_NEXT = r"\s*[-/.年月 ]\s*"
_ERA = re.compile(rf"({'|'.join(_ERAS)})\.?\s*(\d\d?){_NEXT}(\d\d?){_NEXT}(\d\d?)(?!\d)")
_YEAR_FIRST = re.compile(rf"(\d{{4}}){_NEXT}(\d\d?){_NEXT}(\d\d?)(?!\d)")
_COMPACT = re.compile(r"((?:18|19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)")
_YEAR_OR_MONTH = re.compile(r"((?:18|19|20)\d\d)(?:年|[-/年](\d\d?)月?)?")
_THREE_NUMBERS = re.compile(rf"(\d\d?){_NEXT}(\d\d?){_NEXT}(\d{{4}}|\d\d?)(?!\d)")
_MONTH_NAME = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*")
_TIME = re.compile(r"\d\d?:\d\d(:\d\d)?( ?[-+]\d{4})?")


@lru_cache(maxsize=1024)
def iso_date(text: str, order: DateOrder | None = None) -> str:
    """A placeholder such as 不明 is no date. `order` settles 01/02/2004, which is otherwise refused."""
    plain = _in_digits(unicodedata.normalize("NFKC", text[:100]).lower().strip("' \u200b"))
    if not any(character in "123456789" for character in plain):
        return ""
    readings = _readings(plain, order)
    if len(readings) > 1:
        raise SenteiError(
            tr("The date {date} is ambiguous. Choose the date order (--date-order).", date=text[:40])
        )
    if not readings:
        raise SenteiError(tr("{date} is not a date.", date=text[:40]))
    return readings.pop()


def _readings(text: str, order: DateOrder | None) -> set[str]:
    if found := _YEAR_FIRST.match(text) or _COMPACT.match(text):
        return _day(*map(int, found.groups()))
    if found := _ERA.match(text):
        return _day(_ERAS[found[1]] + int(found[2]), int(found[3]), int(found[4]))
    if found := _YEAR_OR_MONTH.fullmatch(text):
        return {day[: 7 if found[2] else 4] for day in _day(int(found[1]), int(found[2] or 1), 1)}
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", text):
        return {str(_EXCEL_EPOCH + timedelta(int(text[:5])))}
    if found := re.fullmatch(r"(\d{9,10})(\d{3}|\.\d+)?", text):
        return {str(datetime.fromtimestamp(int(found[1]), _JAPAN).date())}
    if found := _MONTH_NAME.search(text):
        numbers = sorted(re.findall(r"\d+", _TIME.sub("", text)), key=lambda number: len(number) == 4)
        month = _MONTHS.index(found[1]) + 1
        return _day(_year(numbers[1]), month, int(numbers[0])) if len(numbers) == 2 else set()
    if found := _THREE_NUMBERS.match(text):
        orders = [DateOrder.YMD] if "年" in text else [order] if order else list(DateOrder)
        named = (dict(zip(each, found.groups(), strict=True)) for each in orders)
        return {day for n in named for day in _day(_year(n["y"]), int(n["m"]), int(n["d"]))}
    return set()


def _day(year: int, month: int, day: int) -> set[str]:
    try:
        return {date(year, month, day).isoformat()}
    except (ValueError, OverflowError):
        return set()


def _year(digits: str) -> int:
    if len(digits) == 2:
        return _FIRST_TWO_DIGIT_YEAR + (int(digits) - _FIRST_TWO_DIGIT_YEAR) % 100
    return int(digits) if len(digits) == 4 else 0


def _in_digits(text: str) -> str:
    """平成十六年 as 平成16年."""
    return re.sub(r"(\d?)十(\d?)", lambda ten: f"{ten[1] or 1}{ten[2] or 0}", text.translate(_KANJI_DIGITS))
