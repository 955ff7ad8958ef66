from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from storage.formats.articles.dates import DateOrder, iso_date


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2004-04-21",
            "2004/4/21 9:30",
            "2004.4.21",
            "20040421",
            "2004-04-21T23:00:00+0900",
            "２００４／４／２１",
        ),
        *("2004年4月21日（水）", "平成16年4月21日", "H16.4.21", "平成十六年四月二十一日", "04年4月21日"),
        *("21/04/2004", "4/21/2004", "April 21, 2004", "21-Apr-04", "Wed, 21 Apr 2004 10:00:00 +0900"),
        *("38098", "1082509200", "1082509200000"),
    ],
)
def test_spellings_of_one_day(written):
    assert iso_date(written) == "2004-04-21"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("令和元年5月1日", "2019-05-01"),
        ("2004年4月", "2004-04"),
        ("2004", "2004"),
        ("不明", ""),
        ("0000-00-00", ""),
    ],
)
def test_first_years_partial_dates_and_placeholders(written, expected):
    assert iso_date(written) == expected


def test_an_ambiguous_date_is_refused_until_the_order_is_given():
    for written in ("01/02/2004", "04/05/06"):
        with pytest.raises(SenteiError, match="ambiguous"):
            iso_date(written)
    assert iso_date("01/02/2004", DateOrder.DMY) == "2004-02-01"
    assert iso_date("01/02/2004", DateOrder.MDY) == "2004-01-02"
    assert iso_date("95/01/17", DateOrder.YMD) == "1995-01-17"


@pytest.mark.parametrize("written", ["2004-02-30", "4月21日", "12"])
def test_what_is_no_date_is_refused(written):
    with pytest.raises(SenteiError, match="not a date"):
        iso_date(written)


@given(st.dates(date(1970, 1, 1), date(2069, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m-%d-%Y", "%y.%m.%d"]))
def test_a_date_is_read_rightly_or_refused(day, form):
    with suppress(SenteiError):
        assert iso_date(day.strftime(form)) == day.isoformat()
