"""Takes another parser's trees in the place of Sentei's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from core.article import content_key
from core.errors import SenteiError
from core.i18n import tr
from core.pairs.outside import fit_tree
from core.progress import SILENT, Progress
from storage.formats.cabocha import CabochaSentence, read_cabocha
from storage.formats.text import FileError
from storage.pairs.building import ImportedTree, save_imported_trees
from storage.pairs.matching import SourceIndex
from storage.pairs.stored import StoredPair, read_pairs
from storage.project import Project
from workflows.paging import ARTICLES_PER_PAGE
from workflows.pairs.build import build_pairs
from workflows.processes import batched

MOST_PROBLEMS_LISTED = 10


@dataclass
class Taken:
    """What came of a file of trees or offsets."""

    path: Path
    pairs: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)

    def skip(self, line: int, reason: str) -> None:
        self.skipped += 1
        if len(self.problems) < MOST_PROBLEMS_LISTED:
            self.problems.append(tr("Line {line}: {reason}", line=line, reason=reason))

    def check_any(self) -> None:
        if not self.pairs:
            raise FileError(self.path, " ".join([tr("Nothing in it fits this project."), *self.problems[:1]]))

    @property
    def report(self) -> str:
        counts = {"name": self.path.name, "pairs": self.pairs, "skipped": self.skipped}
        return "\n".join(
            [tr("{name}: {pairs:,} pairs taken, {skipped:,} skipped.", **counts), *self.problems]
        )


def import_trees(project: Project, path: Path, jobs: int | None = None, progress: Progress = SILENT) -> Taken:
    """Each tree goes to every pair with that source, which is then built again. Corrections stand."""
    with project.reading() as db:
        index = SourceIndex(db)
    if not index:
        raise SenteiError(tr("The project has no pairs yet. Build them first."))
    taken = Taken(path)
    for page in batched(progress.track(read_cabocha(path), tr("Reading trees")), ARTICLES_PER_PAGE):
        trees = _fitted(project, index, page, taken)
        with project.writing() as db:
            save_imported_trees(db, trees)
    taken.check_any()
    build_pairs(project, jobs=jobs, progress=progress)
    return taken


def _fitted(
    project: Project, index: SourceIndex, page: Sequence[CabochaSentence], taken: Taken
) -> dict[int, ImportedTree]:
    keys = [content_key("".join(sentence.bunsetsu)) for sentence in page]
    found = {key: index.article_ids(key) for key in set(keys)}
    with project.reading() as db:
        stored = {pair.article_id: pair for pair in read_pairs(db, list(chain(*found.values())))}
    trees: dict[int, ImportedTree] = {}
    for sentence, key in zip(page, keys, strict=True):
        if sentence.error or not found[key]:
            taken.skip(sentence.line, sentence.error or tr("No pair has this sentence as its source."))
            continue
        try:
            if found[key][-1] not in trees:
                trees |= {each: _tree_for(stored[each], sentence) for each in found[key]}
            taken.pairs += 1
        except SenteiError as error:
            taken.skip(sentence.line, str(error))
    return trees


def _tree_for(pair: StoredPair, sentence: CabochaSentence) -> ImportedTree:
    return ImportedTree(pair.span, fit_tree(pair.source, sentence.bunsetsu, sentence.heads))
