from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from core.evaluate.studies.checks import damage
from core.evaluate.studies.criteria import own_criterion
from core.evaluate.studies.design import design_assignments, missing_work, williams_rows
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Plan, Protocol
from core.evaluate.studies.study import TaskKind
from workflows.studies.management import delete_study, list_studies, set_excluded


def plain_items(count, systems):
    return [
        Item(f"source {n}", tuple(Output(f"s{s}", f"text of s{s}") for s in range(systems)))
        for n in range(count)
    ]


def rated(assignment):
    return [task for task in assignment.tasks if task.kind is TaskKind.RATED]


def positions(tasks):
    return Counter(place for task in tasks for place in enumerate(task.texts))


@pytest.mark.parametrize("size", range(1, 8))
def test_williams_rows_balance_positions_and_neighbours(size):
    rows = williams_rows(size)
    assert Counter(place for row in rows for place in enumerate(row)) == {
        (position, symbol): len(rows) // size for position in range(size) for symbol in range(size)
    }
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert len(neighbours) == size * (size - 1)
    assert len(set(neighbours.values())) <= 1


@given(st.integers(1, 40), st.integers(1, 5), st.integers(1, 6), st.integers(1, 30), st.integers(0, 9))
def test_any_design_is_balanced(items, systems, per_item, per_rater, seed):
    plan = Plan("x", raters_per_item=per_item, items_per_rater=per_rater, seed=seed)
    assignments = design_assignments(plan, plain_items(items, systems))
    shares = [[task.item for task in rated(each)] for each in assignments]
    assert Counter(item for share in shares for item in share) == dict.fromkeys(range(items), per_item)
    assert all(len(set(share)) == len(share) <= per_rater for share in shares)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1
    counts = positions(task for each in assignments for task in rated(each))
    every = [counts[position, f"text of s{s}"] for position in range(systems) for s in range(systems)]
    assert max(every) - min(every) <= 1


def test_three_raters_see_each_system_once_in_each_position_of_an_item():
    assignments = design_assignments(Plan("x"), plain_items(30, 3))
    for item in range(30):
        assert len(positions(task for each in assignments for task in rated(each) if task.item == item)) == 9
    assert all(8 <= count <= 12 for each in assignments for count in positions(rated(each)).values())


def test_the_seed_decides_the_orders():
    def orders(seed):
        assignments = design_assignments(Plan("x", seed=seed), plain_items(9, 3))
        return [(task.item, task.texts) for each in assignments for task in each.tasks]

    assert orders(1) == orders(1) != orders(2)


def test_identical_outputs_are_shown_once_and_credited_to_each(bench):
    outputs = (Output("a", "同じ文。"), Output("b", "同じ文。"), Output("c", "別の文。"))
    study = bench.create([Item(f"原文{n}", outputs) for n in range(4)], checks=False, practice_items=0)
    assert set(positions(study.tasks.values()).values()) == {6}
    bench.rate(study, "甲", lambda text: (5, 4) if text == "同じ文。" else (2, 1))
    rows = bench.exported()
    assert {(row["system"], row["readability"]) for row in rows} == {("a", "5"), ("b", "5"), ("c", "2")}
    shown = {(row["item"], row["system"]): row["position"] for row in rows}
    assert all(shown[item, "a"] == shown[item, "b"] != shown[item, "c"] for item in "1234")


def test_checks_look_like_any_task_and_come_after_the_real_showing():
    for assignment in design_assignments(Plan("x", items_per_rater=40), plain_items(40, 3)):
        kinds = [task.kind for task in assignment.tasks]
        assert Counter(kinds) == {"practice": 1, "rated": 40, "damaged": 2, "repeated": 2}
        assert kinds[0] is TaskKind.PRACTICE
        for number, task in enumerate(assignment.tasks):
            assert len(task.texts) == 3
            if task.kind in (TaskKind.DAMAGED, TaskKind.REPEATED):
                assert any(
                    t.item == task.item and t.kind is TaskKind.RATED for t in assignment.tasks[:number]
                )


def test_damage_keeps_every_character_whole():
    text = "𠮷田氏と葛󠄀西氏が会長を辞任した。"
    broken = damage(text, Random(0))
    assert sorted(broken) == sorted(text)
    assert "葛󠄀" in broken and "辞任した" not in broken and broken.endswith("。")
    assert damage("辞任。", Random(0)) is None


def test_a_stored_study_is_what_was_designed(bench):
    criteria = (*Protocol.TITLES.criteria, own_criterion("簡潔さ", "短いですか", yes_no=False))
    study = bench.create(protocol=Protocol.TITLES, criteria=criteria, seed=7)
    assert study.plan == Plan(study.plan.name, Protocol.TITLES, seed=7, criteria=criteria).with_defaults()
    assert list(study.items) == bench.items(4)
    designed = design_assignments(study.plan, study.items)
    assert [[replace(t, code="") for t in each.tasks] for each in study.assignments] == [
        [replace(t, code="") for t in each.tasks] for each in designed
    ]


def test_missing_work_is_what_was_left_undone_or_excluded(bench):
    study = bench.create(checks=False, practice_items=0)
    assert missing_work(study) == []
    bench.rate(study, "done")
    study = bench.rate(study, "half", tasks=2)
    assert [len(share) for share in missing_work(study)] == [2]
    set_excluded(bench.project, study.id, 1, True)
    assert [len(share) for share in missing_work(bench.reload(study))] == [4, 2]


def test_one_more_rater_than_planned_takes_over_from_the_excluded_one(bench):
    study = bench.create()
    for name in "abc":
        bench.rate(study, name)
    set_excluded(bench.project, study.id, 2, True)
    study = bench.rate(study, "d")
    assert {t.texts for t in rated(study.assignments[3])} == {t.texts for t in rated(study.assignments[1])}
    assert study.rated == study.planned == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"name": "taken"}, "already a study named taken"),
        ({"items": []}, "no outputs"),
        ({"raters_per_item": 0}, "1 to 100 raters"),
        (
            {"criteria": (own_criterion("A", "?", yes_no=True), own_criterion("a", "?", yes_no=False))},
            "name of its own",
        ),
    ],
)
def test_a_bad_plan_is_refused(bench, arguments, cause):
    bench.create(name="taken")
    with pytest.raises(SenteiError, match=cause):
        bench.create(**arguments)


def test_deleting_a_study_leaves_the_others(bench):
    first, second = (bench.rate(bench.create(name=name), "甲") for name in "ab")
    delete_study(bench.project, second.id)
    assert list_studies(bench.project) == {first.id: "a"}
    assert bench.reload(first) == first
    assert bench.create(name="c").answers == ()
