"""Bringing references and other systems' outputs into a project, and out again."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from core.compress.systems import SYSTEMS
from core.errors import SenteiError
from core.evaluate.references import Output, Role, Source
from core.i18n import tr
from core.progress import SILENT, Progress
from storage import references as stored
from storage.formats.records import SkippedRow
from storage.formats.references import read_outputs_file, read_references, write_references
from storage.project import Project
from storage.references import ReferenceSet

MOST_SKIPPED_SHOWN = 10


@dataclass(frozen=True)
class Imported:
    set_name: str
    summary: str
    skipped: tuple[SkippedRow, ...]

    @property
    def report(self) -> str:
        """The summary, then the first skipped rows, a line each."""
        return "\n".join([self.summary, *(row.notice for row in self.skipped[:MOST_SKIPPED_SHOWN])])


def list_reference_sets(project: Project) -> list[ReferenceSet]:
    with project.reading() as db:
        return stored.read_sets(db)


def read_reference_set(project: Project, name: str) -> tuple[ReferenceSet, list[Source], list[Output]]:
    with project.reading() as db:
        found = stored.find_set(db, name)
        if not found.sources:
            raise SenteiError(tr("The reference set {name} is empty.", name=name))
        return found, stored.read_sources(db, found.id), stored.read_outputs(db, found.id)


def largest_set(project: Project, role: Role) -> ReferenceSet:
    sets = [each for each in list_reference_sets(project) if each.role is role and each.sources]
    if not sets:
        raise SenteiError(
            tr(
                "The project has no {role} references. Import some in Compare, or run references import.",
                role=role,
            )
        )
    return max(sets, key=lambda each: each.sources)


def import_references(
    project: Project,
    path: Path,
    name: str | None = None,
    role: Role | None = None,
    author: str = "",
    progress: Progress = SILENT,
) -> Imported:
    """Into the set `name`, by default the file's. A new set is a test set unless its name says dev."""
    progress.start(tr("Reading {file}", file=path.name))
    sources, skipped = read_references(path, author.strip())
    name = (name or path.name.split(".")[0]).strip()
    suggested = Role.DEV if any(hint in name.lower() for hint in ("dev", "valid", "開発")) else Role.TEST
    with project.writing() as db:
        set_id = stored.ensure_set(db, name, role or suggested)
        if role:
            stored.set_role(db, set_id, role)
        added = stored.add_sources(db, set_id, sources)
        now = stored.find_set(db, name)
    summary = tr(
        "Added {added:,} references to the {role} set {name}; {known:,} were there already, "
        "and {skipped:,} rows were skipped.",
        added=added,
        role=now.role,
        name=name,
        known=sum(len(source.references) for source in sources) - added,
        skipped=len(skipped),
    )
    return Imported(name, summary, tuple(skipped))


def import_outputs(
    project: Project, path: Path, set_name: str, system: str | None = None, progress: Progress = SILENT
) -> Imported:
    """They take the place of any that were imported for the same system and set."""
    progress.start(tr("Reading {file}", file=path.name))
    found, sources, _ = read_reference_set(project, set_name)
    outputs, skipped = read_outputs_file(path, sources, system)
    by_system: dict[str, list[Output]] = defaultdict(list)
    for output in outputs:
        by_system[imported_name(output.system)].append(output)
    with project.writing() as db:
        for name, own in by_system.items():
            stored.replace_outputs(db, found.id, name, own)
    summary = tr(
        "Imported {count:,} outputs of {systems} for {covered:,} of {sources:,} sources; "
        "{skipped:,} rows were skipped.",
        count=len(outputs),
        systems=", ".join(by_system),
        covered=len({output.source for output in outputs}),
        sources=len(sources),
        skipped=len(skipped),
    )
    return Imported(set_name, summary, tuple(skipped))


def imported_name(system: str) -> str:
    """Someone else's `lstm` must never pass for ours."""
    return f"{system} (imported)" if system in SYSTEMS or system == "reference" else system


def export_references(project: Project, name: str, target: Path) -> int:
    return write_references(target, read_reference_set(project, name)[1])


def change_role(project: Project, name: str, role: Role) -> None:
    with project.writing() as db:
        stored.set_role(db, stored.find_set(db, name).id, role)


def remove_references(project: Project, name: str, system: str | None = None) -> None:
    """The whole set, or with `system` only that system's imported outputs."""
    with project.writing() as db:
        found = stored.find_set(db, name)
        if system is None:
            stored.delete_set(db, found.id)
        elif system in found.imported_systems:
            stored.replace_outputs(db, found.id, system, [])
        else:
            raise SenteiError(tr("{name} has no outputs of {system}.", name=name, system=system))
