"""A form to fill in Excel: instructions and questions on one sheet, a row per output on the next."""

import math
from pathlib import Path
from typing import Any

from core.evaluate.studies.study import Assignment, Study, Task, TaskKind
from core.i18n import tr
from storage.formats.studies import columns
from storage.formats.studies.pages import instruction_lines
from storage.formats.workbook import new_workbook

TEXT_WIDTH = 90
# Full-width characters in a line of that width, and Excel's measures in points.
CHARACTERS_PER_LINE = 42
LINE_HEIGHT = 17
TALLEST_ROW = 409
LONGEST_HINT = 255
# A longer source takes several rows, since a row cannot grow past the tallest.
CHARACTERS_PER_ROW = 600

_WRAPPED = {"text_wrap": True, "valign": "vcenter"}
_STYLES = {
    "text": _WRAPPED,
    "header": {"bold": True, "bottom": 1},
    "source": _WRAPPED | {"bg_color": "#dcefe3", "top": 1},
    "blank": {"bg_color": "#fcf0d6", "border": 1, "align": "center", "valign": "vcenter"},
    "code": {"font_color": "#9ba69f", "font_size": 8, "valign": "vcenter"},
}


def write_sheet(target: Path, study: Study, assignment: Assignment) -> None:
    with new_workbook(target) as workbook:
        styles = {name: workbook.add_format(style) for name, style in _STYLES.items()}
        _write_start(workbook.add_worksheet(tr("Start here")), styles, study)
        sheet = workbook.add_worksheet(tr("Rating"))
        names = [str(criterion.name) for criterion in study.criteria]
        sheet.set_column(0, 0, TEXT_WIDTH)
        sheet.set_column(1, len(names) + 1, 16)
        sheet.freeze_panes(1, 0)
        header = [tr("Source (green) and outputs"), *names, columns.TASK.name, columns.POSITION.name]
        sheet.write_row(0, 0, header, styles["header"])
        row = 1
        for task in assignment.tasks:
            row = _write_task(sheet, styles, row, task, len(names))
        _restrict_scores(sheet, study, row - 1)


def _write_start(sheet: Any, styles: dict[str, Any], study: Study) -> None:
    sheet.set_column(0, 0, TEXT_WIDTH)
    sheet.set_column(1, 1, 24)
    header = [
        tr("Please fill in the yellow cells of both sheets. Returning the file means that you consent.")
    ]
    sheet.write_row(0, 0, [*header, tr("Answer"), columns.ABOUT_FIELD.name], styles["header"])
    screening = zip(columns.screening_fields(study), study.plan.screening or (), strict=True)
    questions = [
        (columns.RATER, tr("Your name")),
        *((field, str(each.question)) for field, each in screening),
    ]
    for row, (field, question) in enumerate(questions, 1):
        _write_text(sheet, row, question, styles["text"])
        sheet.write_blank(row, 1, None, styles["blank"])
        sheet.write(row, 2, field.name, styles["code"])
        if field is not columns.RATER:
            sheet.data_validation(row, 1, row, 1, {"validate": "list", "source": [tr("Yes"), tr("No")]})
    for row, line in enumerate(instruction_lines(study), len(questions) + 2):
        _write_text(sheet, row, line, styles["text"])


def _write_task(sheet: Any, styles: dict[str, Any], row: int, task: Task, criteria: int) -> int:
    source = tr("(Practice) {source}", source=task.source) if task.kind is TaskKind.PRACTICE else task.source
    for start in range(0, len(source), CHARACTERS_PER_ROW):
        _write_text(sheet, row, source[start : start + CHARACTERS_PER_ROW], styles["source"])
        sheet.write_row(row, 1, [None] * criteria, styles["source"])
        sheet.write(row, criteria + 1, task.code, styles["code"])
        row += 1
    for position, text in enumerate(task.texts, 1):
        _write_text(sheet, row, text or tr("(empty)"), styles["text"])
        sheet.write_row(row, 1, [None] * criteria, styles["blank"])
        sheet.write_row(row, criteria + 1, [task.code, position], styles["code"])
        row += 1
    return row


def _write_text(sheet: Any, row: int, text: str, style: object) -> None:
    lines = sum(math.ceil(len(line) / CHARACTERS_PER_LINE) or 1 for line in text.split("\n"))
    sheet.set_row(row, min(lines * LINE_HEIGHT + 4, TALLEST_ROW))
    sheet.write(row, 0, text, style)


def _restrict_scores(sheet: Any, study: Study, last_row: int) -> None:
    for column, criterion in enumerate(study.criteria, 1):
        hint = "\n".join(criterion.lines[1:])
        rule = {"validate": "list", "source": [score for score, _ in criterion.choices]}
        sheet.data_validation(1, column, last_row, column, rule | {"input_message": hint[:LONGEST_HINT]})
