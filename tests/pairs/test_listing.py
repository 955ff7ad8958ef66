import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.pairs.shared_words import MatchKind
from storage.articles import Selection
from storage.pairs.listing import Order, PairQuery, count_pairs, pair_ids
from storage.pairs.stored import pairs, read_pairs


def listed(project, *conditions, **query):
    with project.reading() as db:
        ids = pair_ids(db, PairQuery(**query), conditions)
        assert count_pairs(db, PairQuery(**query), conditions) == len(ids)
    return ids


def test_search_finds_short_words_and_symbols_as_typed(built):
    expected = {
        "地震": [9],
        "炎": [11],
        "%": [9],
        "％": [9],
        "_": [10],
        "a_b": [10],
        "a%b": [],
        '"<b>"': [10],
        "nhk": [10],
    }
    expected |= {
        "神戸 図書館": [5],
        "神戸　横浜": [],
        "OR": [],
        "*": [],
        "隕石": [],
        "\0": [],
        " ": list(range(1, 13)),
    }
    assert {text: listed(built, text=text) for text in expected} == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_search_agrees_with_a_plain_substring_test(built, data):
    with built.reading() as db:
        texts = {p.article_id: f"{p.headline}\n{p.source}" for p in read_pairs(db, range(1, 13))}
    folded = {key: unicodedata.normalize("NFKC", text).lower() for key, text in texts.items()}
    text = data.draw(st.sampled_from(sorted(folded.values())))
    start = data.draw(st.integers(0, len(text) - 1))
    word = text[start : start + data.draw(st.integers(1, 6))][:: data.draw(st.sampled_from((1, -1)))]
    assert listed(built, text=word) == [
        key for key in folded if all(part in folded[key] for part in word.split())
    ]


def test_filters_and_conditions_combine(built):
    assert listed(built, threshold=0.5) == list(range(1, 11))
    assert listed(built, max_ratio=0.5) == [11]
    assert listed(built, match_kind=MatchKind.NOMINALISATION) == []
    assert listed(built, match_kind=MatchKind.LEMMA, selection=Selection(publisher="朝刊")) == [2, 4, 6, 8]
    assert listed(built, pairs.c.article_id > 4, text="図書", selection=Selection(until="2005")) == [5, 6]


@pytest.mark.parametrize("order", Order)
def test_pages_hold_every_pair_once_and_in_order(built, order, monkeypatch):
    with built.writing() as db:
        db.execute(pairs.update().values(doubt=pairs.c.article_id % 3))
    for text, count, most_sorted in (("", 12, 100), ("図書館", 8, 100), ("図書館", 8, 2)):
        monkeypatch.setattr("storage.conditions.MOST_HITS_SORTED", most_sorted)
        seen = []
        with built.reading() as db:
            while page := pair_ids(
                db, PairQuery(text, order=order), after=seen[-1] if seen else None, limit=3
            ):
                seen += page
        assert seen == sorted(range(1, count + 1), key=lambda n: -(n % 3) if order is Order.DOUBT else n)
