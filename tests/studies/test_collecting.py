import csv
import json
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from core.errors import SenteiError
from core.evaluate.studies.plan import Protocol
from core.evaluate.studies.study import Channel
from core.i18n import speaking
from storage.formats.studies.returns import parse_score, parse_seconds
from storage.formats.workbook import new_workbook
from storage.formats.writing import write_table
from workflows.studies.collecting import collect
from workflows.studies.handing_out import HandOut, hand_out
from workflows.studies.management import set_excluded

READABILITY, NATURAL = Protocol.COMPRESSION.criteria[0], Protocol.TITLES.criteria[0]
CRITERIA = ("readability", "informativeness")


def hand(bench, study, channel=Channel.PACK, **request):
    return hand_out(bench.project, study.id, bench.folder / "配布 files", HandOut(channel, **request))


def cells(bench, texts):
    return {
        f"output{position}_{name}": score
        for position, text in enumerate(texts, 1)
        if text
        for name, score in zip(CRITERIA, bench.scores_for(text), strict=True)
    }


def pack_answers(bench, pack, name="山田"):
    work = json.loads(re.search(r'id="work">(.*?)</script>', pack.read_text(encoding="utf-8"))[1])
    return [{"task": task["code"], "rater": name, **cells(bench, task["texts"])} for task in work["tasks"]]


def send(bench, study, rows, name="answers.json", **options):
    (bench.folder / name).write_text(json.dumps(rows), encoding="utf-8")
    return collect(bench.project, study.id, [bench.folder / name], **options)


def fill_workbook(bench, source, name):
    book, target = CalamineWorkbook.from_path(str(source)), bench.folder / "filled.xlsx"
    start, rating = (book.get_sheet_by_index(index, load_merged_cells=False).to_python() for index in (0, 1))
    start[1][1], start[2][1] = name, "はい"
    for row in rating[1:]:
        if row[4]:
            readability, informativeness = bench.scores_for(row[0])
            row[1:3] = readability, "０１２３４５"[informativeness]
    with new_workbook(target) as workbook:
        for rows in (start, [rating[0], *sorted(rating[1:], key=str)]):
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return target


@pytest.mark.parametrize("channel", [Channel.PACK, Channel.SHEET, Channel.CROWD])
def test_nothing_that_goes_out_names_a_system_a_check_or_the_study(bench, channel):
    done = hand(bench, bench.create(), channel)
    assert "4 sources (92 characters)" in done.exposure
    for path in done.files:
        if path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as archive:
                text = "".join(archive.read(name).decode() for name in archive.namelist())
        else:
            text = path.read_text(encoding="utf-8")
        assert not re.search(
            "leninit|tree-base|reference|参照文|sentei|secret-id|damaged|repeated", path.name + text, re.I
        )


def test_partial_repeated_and_late_files_are_safe(bench):
    study = bench.create()
    rows = pack_answers(bench, hand(bench, study).files[0])
    half_a_task = dict(list(rows[3].items())[:5])
    assert send(bench, study, [*rows[:3], half_a_task]).new_scores == 21
    whole = send(bench, study, rows)
    assert (whole.new_scores, whole.known_scores) == (21, 21)
    before = bench.reload(study)
    for repeated in (rows, rows[:2]):
        late = send(bench, study, repeated)
        assert (late.new_scores, late.problems, late.conflicts) == (0, [], [])
    assert bench.reload(study) == before
    bench.check_export(12)


def test_a_conflicting_answer_is_named_and_both_scores_are_kept(bench):
    study = bench.create(checks=False, practice_items=0)
    row = pack_answers(bench, hand(bench, study).files[0])[0]
    send(bench, study, [row | {"output1_readability": 3}])
    for replacing, standing, aside in ((False, 3, 1), (False, 3, 1), (True, 1, 3)):
        done = send(bench, study, [row | {"output1_readability": 1}], "later.json", replacing=replacing)
        assert done.conflicts[0].startswith(f"later.json: R001 gave {standing} and {aside} for Readability")
        now = bench.reload(study)
        assert (now.answers[0].scores[0], [each.score for each in now.conflicts]) == (standing, [aside])


def test_bad_rows_and_bad_files_are_named_and_the_rest_goes_in(bench):
    study, other = bench.create(name="mine"), bench.create(name="other")
    rows = pack_answers(bench, hand(bench, study).files[0])
    rows[0]["output1_readability"], rows[1]["task"] = 6, "MISTYPED"
    returned = bench.folder / "returned"
    returned.mkdir()
    (returned / "a.json").write_text(json.dumps(rows))
    (returned / "b.json").write_text(json.dumps(pack_answers(bench, hand(bench, other).files[0])))
    (returned / "c.json").write_text('[{"task": ')
    (returned / "d.csv").write_text("見出し,本文\nあ,い\n", encoding="utf-8")
    (returned / "~$lock.xlsx").write_text("")
    done = collect(bench.project, study.id, [returned, bench.folder / "absent.json"])
    assert done.new_scores == 35
    expected = [
        "a.json.*not in the study mine",
        "a.json.*“6” is not a score from 1 to 5",
        "b.json.*study other, not of mine",
        "c.json",
        "d.csv.*task",
        "absent.json",
    ]
    assert all(re.search(*each) for each in zip(expected, done.problems, strict=True))
    assert bench.reload(other).answers == ()


def test_namesakes_and_people_who_share_a_file_are_different_raters(bench):
    study = bench.create()
    first, second, _ = hand(bench, study).files
    for pack, name in ((first, "田中"), (second, "田中"), (second, "佐藤")):
        send(bench, study, pack_answers(bench, pack, name))
    assert {row["rater"] for row in bench.check_export(36)} == {"R001", "R002", "R003"}
    assert {row["rater"] for row in bench.exported(real_ids=True)} == {"田中", "佐藤"}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_workbook_is_read_back_though_sorted_and_named_late(bench, language):
    study = bench.create()
    with speaking(language):
        sheet = hand(bench, study, Channel.SHEET, raters=1).files[0]
    assert "holds no scores" in collect(bench.project, study.id, [sheet]).problems[0]
    for name in ("", "髙橋"):
        assert collect(bench.project, study.id, [fill_workbook(bench, sheet, name)]).problems == []
    bench.check_export(12)
    assert [(r.name, r.screening, r.channel) for r in bench.reload(study).raters.values()] == [
        ("髙橋", (True,), "excel")
    ]


def test_mechanical_turk_results_need_no_mapping(bench):
    study = bench.create()
    rows = []
    for number, task in enumerate(bench.read(hand(bench, study, Channel.CROWD).files[0])):
        scores = cells(bench, [task[f"output{n}"] for n in (1, 2, 3)])
        about = {"WorkerId": f"A{number}X", "AssignmentStatus": "Submitted", "WorkTimeInSeconds": 31}
        rows.append(
            about | {f"Input.{k}": v for k, v in task.items()} | {f"Answer.{k}": v for k, v in scores.items()}
        )
    rows.append(rows[0] | {"WorkerId": "SPAM", "AssignmentStatus": "Rejected"})
    write_table(bench.folder / "Batch_results.csv", list(rows[0]), (list(row.values()) for row in rows))
    done = collect(bench.project, study.id, [bench.folder / "Batch_results.csv"])
    assert len(done.problems) == 1 and "rejected" in done.problems[0]
    assert {(row["rater"][0], row["seconds"]) for row in bench.check_export(36)} == {("R", "31.0")}


def test_another_platforms_results_are_read_through_a_mapping(bench):
    study = bench.create(checks=False)
    results = bench.folder / "結果.tsv"
    with results.open("w", encoding="cp932", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(["設問ID", "回答者", *(f"設問{n}" for n in range(1, 7))])
        for task in bench.read(hand(bench, study, Channel.CROWD).files[0]):
            scores = cells(bench, [task[f"output{n}"] for n in (1, 2, 3)])
            writer.writerow([task["task"], "髙橋①", *(f"{score}：選択肢" for score in scores.values())])
    mapping = {"task": "設問ID"} | {field: f"設問{n}" for n, field in enumerate(scores, 1)}
    assert "no worker's id" in collect(bench.project, study.id, [results], mapping).problems[0]
    with pytest.raises(SenteiError, match="no field worker"):
        collect(bench.project, study.id, [results], {"worker": "回答者"})
    assert collect(bench.project, study.id, [results], mapping | {"rater": "回答者"}).new_scores == 72
    # The one worker took each item three times, and counts once.
    bench.check_export(12)


def test_missing_and_excluded_work_is_handed_out_again(bench):
    study = bench.create()
    packs = hand(bench, study).files
    for pack in packs[:2]:
        send(bench, study, pack_answers(bench, pack))
    set_excluded(bench.project, study.id, 1, True)
    with pytest.raises(SenteiError, match="handed out again"):
        hand(bench, study)
    again = hand(bench, study, again=True).files
    assert len(again) == 2 and not set(again) & set(packs)
    for pack in again:
        send(bench, study, pack_answers(bench, pack))
    assert len({(row["item"], row["system"], row["position"]) for row in bench.check_export(36)}) == 36
    with pytest.raises(SenteiError, match="complete"):
        hand(bench, study, again=True)


def test_work_whose_files_cannot_be_written_stays_to_be_handed_out(bench):
    study = bench.create()
    (bench.folder / "配布 files").write_text("a file, not a folder")
    with pytest.raises(SenteiError, match="cannot be written"):
        hand(bench, study)
    assert bench.reload(study) == study


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("３", 3),
        ("4.0", 4),
        ("5点", 5),
        ("⑤", 5),
        ("文法的に正しく、自然である", 5),
        ("0", None),
        ("3.5", None),
        ("3か4", None),
        ("-1", None),
    ],
)
def test_scores_as_people_type_them(text, score):
    assert parse_score(text, READABILITY) == score


def test_yes_and_no_as_people_type_them():
    assert [parse_score(text, NATURAL) for text in ("はい", "No", "○", "０", "2")] == [1, 0, 1, 0, None]


def test_times_as_platforms_write_them():
    times = ("31", "12.5", "1,250秒", "0:20:50", "12,5", "nan")
    assert list(map(parse_seconds, times)) == [31, 12.5, 1250, 1250, None, None]


def test_an_unreadable_time_is_named_and_the_scores_go_in(bench):
    study = bench.create()
    row = pack_answers(bench, hand(bench, study).files[0])[0]
    done = send(bench, study, [row | {"seconds": "long", "screening1": 0.0}])
    assert done.new_scores == 6 and "“long” cannot be read as seconds" in done.problems[0]
    assert bench.reload(study).raters[1].screening == (False,)


@given(st.text())
def test_no_text_gives_a_score_outside_the_scale(text):
    assert parse_score(text, READABILITY) in (None, 1, 2, 3, 4, 5)
