"""Scoring systems, and other programs' outputs, against references."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.compress.base import Compressor
from core.errors import SenteiError
from core.evaluate.cases import DEFAULT_SCORING, Case, Scoring, cases_of
from core.evaluate.references import Output, Source, authors_of, output_for
from core.evaluate.scores import CaseScore, score_compressor, score_text
from core.i18n import tr
from core.progress import SILENT, Progress
from storage.formats.records import SkippedRow
from storage.formats.references import read_outputs_file, read_references
from storage.models import Model, ModelState
from storage.project import Project
from workflows.evaluation.references import imported_name, read_reference_set
from workflows.evaluation.table import Scored, ScoreTable, score_table
from workflows.language.analyser import parse_texts
from workflows.processes import batched
from workflows.systems import SystemChoice, find_system, list_systems

# The strongest of the systems that learn nothing.
USUAL_BASELINE = "tail"
CASES_PER_BATCH = 200


@dataclass(frozen=True)
class Material:
    """References, with the outputs that came with them."""

    sources: Sequence[Source]
    outputs: Sequence[Output] = ()
    skipped: Sequence[SkippedRow] = ()
    # Since when the project has kept all of its sentences out of training. None for a file.
    withheld_since: str | None = None


def open_references(project: Project | None, name: str, author: str = "") -> Material:
    """`name` is a file, or else one of the project's sets."""
    if project is None or Path(name).is_file():
        sources, skipped = read_references(Path(name), author)
        return Material(sources, skipped=skipped)
    return _stored(project, name)


def with_outputs_from(material: Material, path: Path) -> Material:
    outputs, skipped = read_outputs_file(path, material.sources)
    outputs = [replace(output, system=imported_name(output.system)) for output in outputs]
    if taken := {output.system for output in outputs} & {output.system for output in material.outputs}:
        raise SenteiError(tr("There are two sets of outputs named {name}. Rename a file.", name=min(taken)))
    return replace(material, outputs=[*material.outputs, *outputs], skipped=[*material.skipped, *skipped])


def evaluate_set(
    project: Project,
    set_name: str,
    systems: Sequence[str] | None = None,
    scoring: Scoring = DEFAULT_SCORING,
    progress: Progress = SILENT,
) -> ScoreTable:
    return evaluate(project, _stored(project, set_name), systems, scoring, progress=progress)


def evaluate(
    project: Project | None,
    material: Material,
    systems: Sequence[str] | None = None,
    scoring: Scoring = DEFAULT_SCORING,
    baseline: str | None = None,
    progress: Progress = SILENT,
) -> ScoreTable:
    """Without `systems`, every one there is. Imported outputs are always scored."""
    imported: dict[str, list[Output]] = defaultdict(list)
    for output in material.outputs:
        imported[output.system].append(output)
    if systems is None:
        chosen = [system for system in list_systems(project) if not system.missing]
    else:
        chosen = [find_system(project, name) for name in dict.fromkeys(systems) if name not in imported]
    names = [*(system.name for system in chosen), *imported]
    baseline_index = _baseline_among(names, baseline)

    cases = parsed_cases(project, material.sources, scoring)
    progress.start(tr("Scoring"), len(names) * len(cases))
    scored = [Scored(each.name, [score_cases(each.load(), cases, scoring, progress)]) for each in chosen]
    notes = list(_cautions(material, chosen))
    for name, outputs in imported.items():
        texts = _texts_for(cases, outputs)
        scores = [score_text(case, text or "", scoring) for case, text in zip(cases, texts, strict=True)]
        scored.append(Scored(name, [scores]))
        if missing := texts.count(None):
            notes.append(
                tr("{system} has no output for {count:,} cases, which score 0.", system=name, count=missing)
            )
        progress.advance(len(cases))
    return score_table(scored, scored[baseline_index], cases, scoring, authors_of(material.sources), notes)


def parsed_cases(project: Project | None, sources: Sequence[Source], scoring: Scoring) -> list[Case]:
    return cases_of(sources, parse_texts(project, [source.text for source in sources]), scoring)


def score_cases(
    compressor: Compressor, cases: Sequence[Case], scoring: Scoring, progress: Progress
) -> list[CaseScore]:
    scores = []
    for batch in batched(cases, CASES_PER_BATCH):
        scores += score_compressor(compressor, batch, scoring)
        progress.advance(len(batch))
    return scores


def _stored(project: Project, name: str) -> Material:
    found, sources, outputs = read_reference_set(project, name)
    return Material(sources, outputs, withheld_since=found.last_added)


def _baseline_among(names: Sequence[str], wanted: str | None) -> int:
    if not names:
        raise SenteiError(tr("Choose at least one system."))
    if wanted is not None and wanted not in names:
        raise SenteiError(tr("The baseline {name} is not among the systems scored.", name=wanted))
    name = wanted or USUAL_BASELINE
    return names.index(name) if name in names else 0


def _texts_for(cases: Sequence[Case], outputs: Sequence[Output]) -> list[str | None]:
    by_source: dict[str, list[Output]] = defaultdict(list)
    for output in outputs:
        by_source[output.source].append(output)
    found = (output_for(by_source[case.sentence.text], case.limit) for case in cases)
    return [output.text if output else None for output in found]


def _cautions(material: Material, systems: Sequence[SystemChoice]) -> Iterator[str]:
    if material.skipped:
        yield tr("{count:,} rows could not be read and were left out.", count=len(material.skipped))
    since = material.withheld_since
    if exposed := [s.name for s in systems if s.model and _may_have_seen(s.model, since)]:
        yield tr(
            "{systems} may have been trained on these sentences: only references that are in the project "
            "at the time are kept out of training.",
            systems=", ".join(exposed),
        )


def _may_have_seen(model: Model, withheld_since: str | None) -> bool:
    """An imported model was trained in another project, which withheld nothing of this one's."""
    return withheld_since is None or model.state is ModelState.IMPORTED or model.created < withheld_since
