"""The rating page and the crowd sheet. They hold texts and random codes, and nothing else of the design."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from core.evaluate.studies.criteria import Wording
from core.evaluate.studies.study import Assignment, Study, Task, TaskKind
from core.i18n import tr, translate
from storage.formats.atomic import write_text
from storage.formats.studies import columns
from storage.formats.studies.templates import render
from storage.formats.writing import write_table


def write_pack(target: Path, study: Study, assignment: Assignment) -> None:
    """One page that needs no other file and no network."""
    tasks = [
        {"code": task.code, "practice": task.kind is TaskKind.PRACTICE, **_shown(task)}
        for task in assignment.tasks
    ]
    work = {"code": assignment.code, "file": f"{target.stem}-answers.json", "tasks": tasks}
    write_text(target, _render_page("pack.html.jinja", study, work=work))


def crowd_tasks(assignments: Sequence[Assignment]) -> list[Task]:
    """Workers take any rows they like, so practice and repeats cannot be aimed at them."""
    kinds = (TaskKind.RATED, TaskKind.DAMAGED)
    return [task for assignment in assignments for task in assignment.tasks if task.kind in kinds]


def write_crowd_sheet(target: Path, tasks: Sequence[Task]) -> None:
    """`data` is for the template: Mechanical Turk pastes cells into the page unescaped, so it is Base64."""
    most = max(len(task.texts) for task in tasks)
    # The row number comes first, to take the byte order mark that platforms read as part of the name.
    header = ["row", columns.TASK.name, "source", *(f"output{n}" for n in range(1, most + 1)), "data"]
    rows = (
        [number, task.code, task.source, *task.texts, *[""] * (most - len(task.texts)), _encoded(task)]
        for number, task in enumerate(sorted(tasks, key=lambda task: task.code), 1)
    )
    write_table(target, header, rows)


def write_turk_template(target: Path, study: Study) -> None:
    # Only the template's own ${...} may be taken for a column.
    page = _render_page("turk.html.jinja", study).replace("${", "&#36;{")
    write_text(
        target,
        page.replace('data-column="data"', 'value="${data}"').replace(
            'data-column="task"', 'value="${task}"'
        ),
    )


def write_instructions(target: Path, study: Study) -> None:
    """To paste into a platform's own form."""
    write_text(target, "\n".join(instruction_lines(study)) + "\n")


def instruction_lines(study: Study) -> list[str]:
    lines = [tr("What to do"), str(study.plan.instructions), ""]
    for criterion in study.criteria:
        lines += [*criterion.lines, ""]
    return [*lines, tr("Consent"), str(study.plan.consent)]


def _shown(task: Task) -> dict[str, object]:
    return {"source": task.source, "texts": task.texts}


def _encoded(task: Task) -> str:
    return base64.b64encode(json.dumps(_shown(task), ensure_ascii=False).encode()).decode()


def _render_page(template: str, study: Study, **values: object) -> str:
    criteria = zip(columns.criterion_names(study.criteria), study.criteria, strict=True)
    return render(
        template, plan=study.plan, criteria=list(criteria), tr=_shipped, say=_in_both_languages, **values
    )


def _shipped(english: str) -> Markup:
    return _in_both_languages(Wording(english, translate("ja", english)))


def _in_both_languages(wording: Wording) -> Markup:
    """The style sheet shows the one that the rater reads."""
    return Markup('<span class="en">{}</span><span class="ja">{}</span>').format(wording.en, wording.ja)
