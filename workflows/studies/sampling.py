"""Drawing a study's items, and getting each system's output for them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from core.compress.base import Limit
from core.errors import SenteiError
from core.evaluate import references
from core.evaluate.references import Reference, Source, authors_of, output_for
from core.evaluate.studies.items import REFERENCE, Item, Output
from core.evaluate.studies.plan import Sampling
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD
from core.progress import Progress
from storage.pairs.listing import PairQuery
from storage.project import Project
from storage.references import find_set, read_outputs, read_sets, read_sources
from workflows.compress.compressing import Length, compress_texts
from workflows.pairs.final import final_ids, read_final_pairs
from workflows.pairs.statistics import pair_statistics, project_threshold
from workflows.processes import batched
from workflows.systems import find_system, list_systems

ITEMS_PER_BATCH = 50


@dataclass(frozen=True)
class Pool:
    """Somewhere to draw items from."""

    # Empty for the project's own pairs.
    reference_set: str
    size: int
    systems: tuple[str, ...]


def list_pools(project: Project) -> list[Pool]:
    """Test sets, then dev sets, then the pairs: the less the systems have seen of it, the earlier."""
    runnable = (REFERENCE, *(system.name for system in list_systems(project) if not system.missing))
    with project.reading() as db:
        sets = sorted(read_sets(db), key=lambda each: each.role is not references.Role.TEST)
    pools = [
        Pool(each.name, each.sources, tuple(dict.fromkeys(runnable + each.imported_systems))) for each in sets
    ]
    pools.append(
        Pool("", pair_statistics(project).pairs(DEFAULT_METHOD, project_threshold(project)), runnable)
    )
    return [pool for pool in pools if pool.size]


def default_reference_set(project: Project) -> str:
    return next((pool.reference_set for pool in list_pools(project)), "")


def draw_items(project: Project, sampling: Sampling, seed: int, progress: Progress) -> tuple[list[Item], str]:
    """The items, and who wrote their references."""
    if not sampling.systems:
        raise SenteiError(tr("Choose at least one system."))
    sources, imported = _sources(project, sampling, seed)
    systems = list(dict.fromkeys(sampling.systems))
    to_run = [name for name in systems if name != REFERENCE and name not in imported]
    for name in to_run:
        find_system(project, name)
    random = Random(seed)
    drawn = (_ready_item(source, sampling, imported, random) for source in sources if source.references)
    items = [item for item in drawn if item][: sampling.items]
    for name in to_run:
        items = _with_outputs(project, name, items, progress)
    in_order = [
        replace(i, outputs=tuple(sorted(i.outputs, key=lambda o: systems.index(o.system)))) for i in items
    ]
    return in_order, ", ".join(authors_of(sources))


# By system and source.
_Imported = dict[str, dict[str, list[references.Output]]]


def _sources(project: Project, sampling: Sampling, seed: int) -> tuple[list[Source], _Imported]:
    """In random order, with the outputs that were imported for them."""
    if not sampling.reference_set:
        return _pairs_as_sources(project, sampling.items, Random(seed)), {}
    imported: _Imported = {}
    with project.reading() as db:
        set_id = find_set(db, sampling.reference_set).id
        sources = read_sources(db, set_id)
        for output in read_outputs(db, set_id):
            if output.system in sampling.systems:
                imported.setdefault(output.system, defaultdict(list))[output.source].append(output)
    return Random(seed).sample(sources, len(sources)), imported


def _pairs_as_sources(project: Project, count: int, random: Random) -> list[Source]:
    query = PairQuery(threshold=project_threshold(project))
    with project.reading() as db:
        ids = final_ids(db, query)
        chosen = [ids[index] for index in random.sample(range(len(ids)), min(count, len(ids)))]
        pairs = read_final_pairs(db, chosen, DEFAULT_METHOD)
    if not pairs:
        raise SenteiError(tr("There is nothing to draw items from. Build pairs or import references first."))
    origins = {False: tr("automatic pairs"), True: tr("reviewed pairs")}
    return [
        Source(pair.source, (Reference(pair.compression, origins[bool(pair.review)]),), pair.automatic.own_id)
        for pair in pairs
    ]


def _ready_item(source: Source, sampling: Sampling, imported: _Imported, random: Random) -> Item | None:
    """With the outputs that need no model; None if an imported system has none for it."""
    reference = random.choice(source.references).text
    fixed = Length(sampling.length, sampling.ratio)
    limit = max(1, len(reference) if fixed == Length() else int(fixed.limit_for(source.text).length))
    outputs = [Output(REFERENCE, reference)] if REFERENCE in sampling.systems else []
    for system, by_source in imported.items():
        if (found := output_for(by_source[source.text], limit)) is None:
            return None
        outputs.append(Output(system, found.text))
    return Item(source.text, tuple(outputs), source.own_id, (reference,), limit)


def _with_outputs(project: Project, system: str, items: Sequence[Item], progress: Progress) -> list[Item]:
    progress.start(tr("Compressing with {system}", system=system), len(items))
    done = []
    for batch in batched(items, ITEMS_PER_BATCH):
        limits = [Limit(item.limit or 0) for item in batch]
        made = compress_texts(project, system, [item.source for item in batch], limits)
        for item, compression in zip(batch, made, strict=True):
            done.append(replace(item, outputs=(*item.outputs, Output(system, compression.text))))
        progress.advance(len(batch))
    return done
