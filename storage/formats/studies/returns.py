"""Reads what comes back: a rating page's file, a filled Excel form, or a platform's results."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.studies.collection import About, Returned
from core.evaluate.studies.criteria import Criterion
from core.evaluate.studies.study import Channel, Study
from core.i18n import tr
from storage.formats.columns import Columns, Field
from storage.formats.studies import columns
from storage.formats.tables import Row, read_header, read_table

# A number, alone or before the words of the choice: 4, 4.0, 4点, 4: Grammatical.
_SCORE = re.compile(r"(\d{1,3})(?:\.0+)?(?:\D*)")
# 1250.5, 1,250秒 or 0:20:50.
_SECONDS = re.compile(r"((?:\d{1,3}:){0,2}\d{1,9}(?:,\d{3}){0,2}(?:\.\d*)?) ?[s秒]?")
_YES_NO = dict.fromkeys(("1", "yes", "y", "true", "はい", "○", "〇", "◯"), True) | dict.fromkeys(
    ("0", "no", "n", "false", "いいえ", "×", "✕"), False
)


@dataclass(frozen=True)
class Problem:
    line: int
    reason: str


@dataclass(frozen=True)
class ForeignTask:
    line: int
    code: str


def mappable_fields(study: Study) -> list[Field]:
    """What a platform's columns can be mapped to."""
    about = [columns.TASK, columns.RATER, columns.SECONDS]
    return [*about, *columns.score_fields(study), *columns.screening_fields(study)]


def guess_columns(path: Path, study: Study) -> tuple[Sequence[str], dict[str, str]]:
    """The file's columns, and those that are known by their names."""
    header = read_header(path, [columns.TASK])
    found = Columns(_all_fields(study), {}).match(header)
    return header, {name: header[indices[0]] for name, indices in found.items()}


def needs_mapping(known: Mapping[str, str], study: Study) -> bool:
    """`known` is from `guess_columns`."""
    in_form = columns.POSITION.name in known
    needed = columns.criterion_fields(study) if in_form else [columns.RATER, columns.score_fields(study)[0]]
    return any(field.name not in known for field in (columns.TASK, *needed))


def read_returns(
    path: Path, study: Study, chosen: Mapping[str, str]
) -> Iterator[Returned | Problem | ForeignTask]:
    fields = _all_fields(study)
    if unknown := set(chosen) - {field.name for field in fields}:
        names = ", ".join(field.name for field in mappable_fields(study))
        raise SenteiError(
            tr("There is no field {name}. The fields are: {names}", name=min(unknown), names=names)
        )
    reader = _RowReader(study, _about_in_form(path, study))
    for row in read_table(path, fields, chosen=chosen):
        if row.error:
            yield Problem(row.line, row.error)
        else:
            yield from reader.read(row)


def parse_score(text: str, criterion: Criterion) -> int | None:
    """None if it is no score of this criterion."""
    if criterion.is_yes_no and (answer := _yes_or_no(text)) is not None:
        return int(answer)
    if number := _SCORE.fullmatch(_folded(text)):
        return int(number[1]) if int(number[1]) in criterion.scores else None
    return next((score for score, each in criterion.choices if text in (each.en, each.ja)), None)


def parse_seconds(text: str) -> float | None:
    if (time := _SECONDS.fullmatch(_folded(text))) is None:
        return None
    parts = reversed(time[1].replace(",", "").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))


class _RowReader:
    def __init__(self, study: Study, about: About | None) -> None:
        self._study, self._about = study, about
        self._by_cell, self._by_criterion = columns.score_fields(study), columns.criterion_fields(study)
        self._screening = columns.screening_fields(study)

    def read(self, row: Row) -> Iterator[Returned | Problem | ForeignTask]:
        code = _folded(row[columns.TASK.name]).upper()
        if code not in self._study.tasks:
            yield ForeignTask(row.line, code)
        elif reason := self._reason_to_pass_over(row, code):
            yield Problem(row.line, reason)
        else:
            scores, problems = self._scores(row, code)
            yield from (Problem(row.line, reason) for reason in problems)
            if scores:
                yield from self._unreadable_details(row)
                about = self._about or _about(row.values, self._screening)
                yield Returned(code, about, scores, parse_seconds(row[columns.SECONDS.name]))

    def _unreadable_details(self, row: Row) -> Iterator[Problem]:
        readers = {columns.SECONDS: parse_seconds} | dict.fromkeys(self._screening, _yes_or_no)
        for field, read in readers.items():
            if (text := row[field.name]) and read(text) is None:
                reason = tr(
                    "“{text}” cannot be read as {field}, and was left out.", text=text[:20], field=field.name
                )
                yield Problem(row.line, reason)

    def _reason_to_pass_over(self, row: Row, code: str) -> str:
        if row[columns.STATUS.name] == "Rejected":
            return tr("The work was rejected on the platform.")
        if self._study.assignment_of[code].channel is Channel.CROWD and not row[columns.RATER.name]:
            return tr("There is no worker's id. Map its column to “rater”.")
        return ""

    def _scores(self, row: Row, code: str) -> tuple[dict[int, int], list[str]]:
        criteria, position = self._study.criteria, _folded(row[columns.POSITION.name])
        cells = len(self._study.tasks[code].texts) * len(criteria)
        if re.fullmatch(r"[1-9]\d{0,3}", position):
            given = enumerate(self._by_criterion, (int(position) - 1) * len(criteria))
        else:
            # The form's columns come past the last cell, so a score typed beside a source is reported.
            given = enumerate([*self._by_cell, *self._by_criterion])
        scores, problems = {}, []
        for cell, field in given:
            criterion, text = criteria[cell % len(criteria)], row[field.name]
            if not text:
                continue
            if cell >= cells:
                problems.append(tr("“{text}” is a score for an output that was not shown.", text=text[:20]))
            elif (score := parse_score(text, criterion)) is None:
                scale = {"least": criterion.scores[0], "most": criterion.scores[-1], "name": criterion.name}
                problems.append(
                    tr("“{text}” is not a score from {least} to {most} for {name}.", text=text[:20], **scale)
                )
            else:
                scores[cell] = score
        return scores, problems


def _all_fields(study: Study) -> list[Field]:
    rest = (columns.COMPLETION, columns.STATUS, columns.POSITION, *columns.criterion_fields(study))
    return [*mappable_fields(study), *rest]


def _about_in_form(path: Path, study: Study) -> About | None:
    """From the Excel form's first sheet, if the file has one."""
    fields = [columns.ABOUT_FIELD, columns.ABOUT_ANSWER]
    if path.suffix.lower() != ".xlsx" or Columns(fields, {}).missing(read_header(path, fields)):
        return None
    answers = {
        row[columns.ABOUT_FIELD.name]: row[columns.ABOUT_ANSWER.name] for row in read_table(path, fields)
    }
    return _about(answers, columns.screening_fields(study))


def _about(values: Mapping[str, str], screening: Sequence[Field]) -> About:
    answers = tuple(_yes_or_no(values.get(field.name, "")) for field in screening)
    return About(values.get(columns.RATER.name, ""), answers, values.get(columns.COMPLETION.name, ""))


def _yes_or_no(text: str) -> bool | None:
    return _YES_NO.get(_folded(text).removesuffix(".0"))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
