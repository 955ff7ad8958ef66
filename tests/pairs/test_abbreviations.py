import pytest

from core.language.words import split_words
from core.pairs.abbreviations import Abbreviation, Abbreviations

ENTRIES = ["米=米国", "米国=アメリカ合衆国", "USA=アメリカ合衆国", "中大=中央大学", "中大=中京大学"]
KNOWN = Abbreviations(tuple(Abbreviation(*entry.split("=")) for entry in ENTRIES))


@pytest.mark.parametrize(
    ("headline", "source", "matches"),
    [
        ("アメリカ合衆国", "米国", True),
        ("米", "アメリカ合衆国", True),
        ("ＵＳＡ", "米国", True),
        ("中大", "中京大学", True),
        ("中央大学", "中京大学", False),
    ],
)
def test_forms_of_one_name_match_and_names_that_share_a_form_do_not(headline, source, matches):
    found = KNOWN.counterparts(split_words(f"{headline}が勝利"), split_words(f"{source}が勝った。"))
    assert any(found) == matches
