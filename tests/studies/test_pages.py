"""The rating page and the Mechanical Turk template, in real Chromium."""

import shutil
from string import Template

import pytest
from playwright.sync_api import sync_playwright

from core.evaluate.studies.criteria import Wording
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Protocol
from core.evaluate.studies.study import Channel
from storage.formats.writing import write_table
from workflows.studies.collecting import collect
from workflows.studies.handing_out import HandOut, hand_out

MARKUP = '</script><b>"𠮷" & ${x}'
DESKTOP = {"viewport": {"width": 1280, "height": 720}, "locale": "en-US"}
PHONE = {"viewport": {"width": 375, "height": 667}, "locale": "ja-JP", "has_touch": True, "is_mobile": True}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def open_page(path, device):
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def start(page):
    page.fill("#rater", "<b>山田</b>")
    page.check("[name=screening1][value='1']")
    page.press("#rater", "Enter")


def wanted(bench, page):
    return [
        score
        for text in page.locator("#outputs .text").all_text_contents()
        for score in bench.scores_for(text)
    ]


def checked(page):
    return page.eval_on_selector_all(
        "#outputs :checked", "inputs => inputs.map(input => Number(input.value))"
    )


def give(page, device, cell, score):
    if device is PHONE:
        page.locator("#outputs .scale").nth(cell).locator(f"[value='{score}']").tap()
    else:
        page.keyboard.press(str(score))


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_pack_is_rated_across_a_reload_and_collected(bench, visit, device):
    study = bench.create(bench.items(2, MARKUP), practice_items=0, checks=device is DESKTOP)
    page = visit(hand_out(bench.project, study.id, bench.folder, HandOut()).files[0], device)
    assert ("同意して開始" if device is PHONE else "I agree") in page.inner_text("#start")
    start(page)
    for number, task in enumerate(study.assignments[0].tasks):
        assert page.text_content("#source") == task.source
        scores = wanted(bench, page)
        for cell, score in enumerate(scores):
            give(page, device, cell, score)
            if (number, cell) == (1, 2):
                page.reload()
                assert checked(page) == scores[:3]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.tap("#next") if device is PHONE else page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.tap("#save") if device is PHONE else page.keyboard.press("Enter")
    download.value.save_as(returned := bench.folder / download.value.suggested_filename)
    assert collect(bench.project, study.id, [returned]).problems == []
    assert all(float(row["seconds"]) >= 0 for row in bench.check_export(6))
    rater = bench.reload(study).raters[1]
    assert (rater.name, rater.screening) == ("<b>山田</b>", (True,))
    assert rater.completion_code == page.text_content("#completion") != ""


def test_an_input_method_the_keypad_and_going_back(bench, visit):
    page = visit(hand_out(bench.project, bench.create().id, bench.folder, HandOut()).files[0], DESKTOP)
    start(page)
    for key, code in (
        ("Process", "Digit1"),
        ("２", ""),
        ("PageDown", "Numpad3"),
        ("9", "Digit9"),
        ("う", "Digit4"),
    ):
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    page.keyboard.press("Enter")
    assert (page.text_content("#place"), checked(page)) == ("1 / 7", [1, 2, 3, 4])
    for key in ("Backspace", "5", "5", "5", "1", "Enter", "Backspace"):
        page.keyboard.press(key)
    assert checked(page) == [1, 2, 3, 5, 5, 5]


def test_the_turk_template_shows_a_row_and_submits_its_scores(bench, visit):
    items = [Item(MARKUP, (Output("a", MARKUP + "甲"), Output("b", "乙")))]
    study = bench.create(items, protocol=Protocol.TITLES, checks=False, instructions=Wording.typed(MARKUP))
    sheet, template, _ = hand_out(bench.project, study.id, bench.folder, HandOut(Channel.CROWD)).files
    row, shown = bench.read(sheet)[0], bench.folder / "hit.html"
    pasted = Template(template.read_text(encoding="utf-8"))
    assert sorted(pasted.get_identifiers()) == ["data", "task"]
    shown.write_text(f"<!DOCTYPE html><form>{pasted.safe_substitute(row)}</form>", encoding="utf-8")
    page = visit(shown, DESKTOP)
    assert page.text_content("#source") == MARKUP
    page.check("[name=consent]")
    page.check("[name=screening1][value='1']")
    assert not page.evaluate("document.forms[0].checkValidity()")
    for text in page.locator("#outputs .text").all_text_contents():
        page.keyboard.type("y0" if text == "乙" else "n1")
    assert page.evaluate("document.forms[0].checkValidity()")
    answers = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    write_table(
        bench.folder / "results.csv",
        ["WorkerId", *(f"Answer.{k}" for k in answers)],
        [["A1", *answers.values()]],
    )
    assert collect(bench.project, study.id, [bench.folder / "results.csv"]).problems == []
    assert {(r["system"], r["natural"], r["fitting"]) for r in bench.exported()} == {
        ("a", "0", "1"),
        ("b", "1", "0"),
    }
