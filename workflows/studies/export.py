"""Ratings as tables for Excel, R and pandas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from core.evaluate.studies.items import Output
from core.evaluate.studies.study import Answer, Channel, Study
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.writing import write_table
from storage.project import Project
from workflows.studies.management import find_study, list_studies, load_study

_SITTING_COLUMNS = ("study", "rater", "item", "id", "source", "limit", "seconds")
_UNCOUNTED_COLUMNS = ("task", "counted", "excluded")
_OUTPUT_COLUMNS = ("system", "rank", "position", "output")


@dataclass(frozen=True)
class _Rated:
    """One rater's answer on one item."""

    cells: list[object]
    # Each output with its position and its scores, which are in the order of the export's criteria.
    outputs: list[tuple[Output, int, list[int | None]]]


def export_ratings(
    project: Project,
    target: Path,
    study: str | None = None,
    *,
    everything: bool = False,
    wide: bool = False,
    real_ids: bool = False,
    progress: Progress = SILENT,
) -> int:
    """A row per rater, item and system; or, if `wide`, per rater and item. Without a name, all studies."""
    named = find_study(project, study)
    studies = [load_study(project, each) for each in (list_studies(project) if study is None else [named])]
    keys = list(dict.fromkeys(criterion.key for each in studies for criterion in each.criteria))
    fixed = (*_SITTING_COLUMNS, *_UNCOUNTED_COLUMNS, *_OUTPUT_COLUMNS)
    columns = [f"{key}_score" if key in fixed else key for key in keys]
    header = [*_SITTING_COLUMNS, *(_UNCOUNTED_COLUMNS if everything else ())]
    total = sum(len(each.answers if everything else each.counted_answers) for each in studies)
    answers = (rated for each in studies for rated in _rated(each, keys, everything, real_ids))
    tracked = progress.track(answers, tr("Exporting ratings"), total)
    if wide:
        return _write_wide(target, header, columns, list(tracked))
    rows = (
        [*rated.cells, output.system, output.rank, position, output.text, *scores]
        for rated in tracked
        for output, position, scores in rated.outputs
    )
    return write_table(target, [*header, *_OUTPUT_COLUMNS, *columns], rows)


def _write_wide(target: Path, header: list[str], columns: list[str], answers: list[_Rated]) -> int:
    def name_of(output: Output) -> str:
        return output.system if output.rank == 1 else f"{output.system}#{output.rank}"

    names = sorted({name_of(output) for rated in answers for output, _, _ in rated.outputs})
    parts = [*columns, "position", "output"]

    def row_of(rated: _Rated) -> list[object]:
        cells = {
            name_of(output): [*scores, position, output.text] for output, position, scores in rated.outputs
        }
        return [*rated.cells, *(cell for name in names for cell in cells.get(name, [None] * len(parts)))]

    wide_columns = (f"{name}_{part}" for name, part in product(names, parts))
    return write_table(target, [*header, *wide_columns], map(row_of, answers))


def _rated(study: Study, keys: Sequence[str], everything: bool, real_ids: bool) -> Iterator[_Rated]:
    own_keys = [criterion.key for criterion in study.criteria]
    places = [own_keys.index(key) if key in own_keys else None for key in keys]
    outputs = [item.outputs_by_text for item in study.items]
    counted = {(answer.task, answer.rater) for answer in study.counted_answers}
    for answer in study.answers if everything else study.counted_answers:
        task = study.tasks[answer.task]
        cells = _sitting_cells(study, answer, real_ids)
        if everything:
            is_counted = (answer.task, answer.rater) in counted
            cells += [task.kind.value, int(is_counted), int(study.raters[answer.rater].excluded)]
        by_text = {} if task.item is None else outputs[task.item]
        yield _Rated(
            cells,
            [
                (output, position, [None if place is None else scores[place] for place in places])
                for position, (text, scores) in enumerate(study.scores_by_text(answer).items(), 1)
                if any(score is not None for score in scores)
                for output in by_text.get(text) or [Output(task.kind.value, text, position)]
            ],
        )


def _sitting_cells(study: Study, answer: Answer, real_ids: bool) -> list[object]:
    rater, task = study.raters[answer.rater], study.tasks[answer.task]
    # People who rated at this window are the researcher's colleagues; the rest may be crowd workers.
    named = rater.name and (real_ids or rater.channel is Channel.WINDOW)
    number, own_id, limit = None, "", None
    if task.item is not None:
        number, own_id, limit = task.item + 1, study.items[task.item].own_id, study.items[task.item].limit
    seconds = None if answer.seconds is None else round(answer.seconds, 1)
    return [
        study.plan.name,
        rater.name if named else rater.pseudonym,
        number,
        own_id,
        task.source,
        limit,
        seconds,
    ]
