"""Table 2, for the window, the terminal, a spreadsheet or a paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean

from core.errors import SenteiError
from core.evaluate.bootstrap import RESAMPLES, Interval
from core.evaluate.cases import Case, Scoring
from core.evaluate.scores import signature
from core.evaluate.summary import Runs, Summary, summarise
from core.i18n import tr, translatable
from storage.formats.results import RESULT_SUFFIXES, ResultTable
from storage.formats.writing import TABLE_SUFFIXES, unknown_extension

_DETAILS = {
    "method": translatable("Pairs"),
    "threshold": translatable("Threshold"),
    "dev_rouge_2": translatable("Dev R-2"),
}


@dataclass(frozen=True)
class Scored:
    system: str
    runs: Runs
    # How a sweep trained it. Those in `_DETAILS` get a column; exports have them all.
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class ScoreRow:
    system: str
    details: Mapping[str, object]
    summary: Summary

    @property
    def name(self) -> str:
        return f"{self.system} ({method})" if (method := self.details.get("method")) else self.system


@dataclass(frozen=True)
class ScoreTable:
    scores: tuple[ScoreRow, ...]
    baseline: str
    cases: int
    authors: tuple[str, ...]
    notes: tuple[str, ...]
    signature: str

    @property
    def header(self) -> list[str]:
        return [name for name, _ in self._columns()]

    @property
    def rows(self) -> list[list[str]]:
        return [[_text(cell) for cell in row] for row in self._cells()]

    def records(self) -> list[dict[str, object]]:
        """Unrounded, under names that do not depend on the language."""
        common = {
            "baseline": self.baseline,
            "cases": self.cases,
            "references_by": ", ".join(self.authors),
            "signature": self.signature,
        }
        details = dict.fromkeys(name for row in self.scores for name in row.details)
        return [
            {"system": row.system, **details, **row.details, **_flat(row.summary), **common}
            for row in self.scores
        ]

    def write(self, target: Path) -> None:
        if target.suffix.lower() in TABLE_SUFFIXES:
            records = self.records()
            ResultTable(list(records[0]), [list(record.values()) for record in records]).write(target)
        else:
            ResultTable(self.header, self._cells(), " ".join([*self.notes, self.signature]), 1).write(target)

    def _cells(self) -> list[tuple[object, ...]]:
        return list(zip(*(cells for _, cells in self._columns()), strict=True))

    def _columns(self) -> list[tuple[str, Sequence[object]]]:
        """Without those that have nothing to say."""
        each = [row.summary for row in self.scores]
        columns: list[tuple[str, Sequence[object]]] = [
            (tr("System"), [row.system for row in self.scores]),
            *(
                (tr(label), [row.details.get(name) for row in self.scores])
                for name, label in _DETAILS.items()
            ),
            ("R-1", [s.rouge_1 for s in each]),
            ("R-2", [s.rouge_2 for s in each]),
            ("R-L", [s.rouge_l for s in each]),
            (tr("Ratio %"), [s.ratio for s in each]),
            (tr("Faults %"), [s.faulty for s in each]),
            (tr("Broken endings %"), [s.broken_ending for s in each]),
            (tr("R-2 interval"), [_bracketed(s.rouge_2_interval) or None for s in each]),
            (tr("R-2 SD"), [s.seed_deviation for s in each]),
            (tr("R-2 vs {system}", system=self.baseline), [_gain(s) for s in each]),
        ]
        return [(name, cells) for name, cells in columns if any(cell is not None for cell in cells)]


def score_table(
    scored: Sequence[Scored],
    baseline: Scored,
    cases: Sequence[Case],
    scoring: Scoring,
    authors: tuple[str, ...],
    notes: Sequence[str] = (),
) -> ScoreTable:
    rows = tuple(
        ScoreRow(
            each.system,
            each.details,
            summarise(each.runs, cases, None if each is baseline else baseline.runs, scoring.seed),
        )
        for each in scored
    )
    about_cases = tr(
        "{cases:,} cases from {sources:,} sentences; the limit averages {ratio:.1f}% of the source. "
        "References: {authors}.",
        cases=len(cases),
        sources=len({case.sentence.text for case in cases}),
        ratio=fmean(100 * case.limit / len(case.sentence.text) for case in cases),
        authors=", ".join(authors) or tr("author not stated"),
    )
    about_method = tr(
        "Faults and broken endings are rule-detected, and sentei obeys those rules by construction. "
        "Intervals: 95%, paired bootstrap over sentences, {resamples:,} resamples.",
        resamples=RESAMPLES,
    )
    all_notes = (about_cases, about_method, *(note for row in rows for note in _cautions(row)), *notes)
    name = next(row.name for row in rows if row.summary.gain is None)
    return ScoreTable(rows, name, len(cases), authors, all_notes, signature(scoring))


def check_targets(targets: Sequence[Path]) -> None:
    """Before the work, so that a slip in a name does not show only at the end."""
    for target in targets:
        if target.suffix.lower() not in RESULT_SUFFIXES:
            raise unknown_extension(target, RESULT_SUFFIXES)
        if not target.parent.is_dir():
            raise SenteiError(tr("There is no folder {path}.", path=target.parent))


def _cautions(row: ScoreRow) -> Iterator[str]:
    if share := row.summary.over_limit:
        yield tr("{system}: {share:.1f}% of the outputs are over the limit.", system=row.name, share=share)
    if share := row.summary.empty:
        yield tr("{system}: {share:.1f}% of the outputs are empty.", system=row.name, share=share)
    if share := row.summary.rewritten:
        yield tr(
            "{system}: {share:.1f}% of the outputs are not deletions, so the rules could not check them.",
            system=row.name,
            share=share,
        )


def _flat(summary: Summary) -> dict[str, object]:
    values = asdict(summary)
    for name in ("rouge_2", "gain"):
        values[f"{name}_low"], values[f"{name}_high"] = values.pop(f"{name}_interval") or (None, None)
    return values


def _gain(summary: Summary) -> str | None:
    if summary.gain is None:
        return None
    return f"{summary.gain:+.1f} {_bracketed(summary.gain_interval)}".strip()


def _bracketed(interval: Interval | None) -> str:
    return f"[{interval.low:.1f}, {interval.high:.1f}]" if interval else ""


def _text(cell: object) -> str:
    return f"{cell:.1f}" if isinstance(cell, float) else "" if cell is None else str(cell)
