"""What the built pairs amount to, and the project's threshold."""

from core.pairs.filters import DEFAULT_THRESHOLD, check_threshold
from core.pairs.statistics import PairStatistics
from storage.pairs.counts import count_other_versions, read_statistics
from storage.pairs.stored import read_unanalysed
from storage.project import Project
from storage.settings import read_setting, write_setting
from workflows.language.analyser import project_analyser

THRESHOLD = "threshold"
MOST_UNANALYSED_LISTED = 1000


def pair_statistics(project: Project) -> PairStatistics:
    with project.reading() as db:
        return read_statistics(db)


def project_threshold(project: Project, instead: float | None = None) -> float:
    """The threshold that export and training use, unless they are given one `instead`."""
    if instead is not None:
        check_threshold(instead)
        return instead
    with project.reading() as db:
        return float(read_setting(db, THRESHOLD, DEFAULT_THRESHOLD))


def set_threshold(project: Project, threshold: float) -> None:
    check_threshold(threshold)
    with project.writing() as db:
        write_setting(db, THRESHOLD, threshold)


def list_unanalysed(project: Project) -> list[tuple[str, str, str]]:
    """The own id, the headline and the reason."""
    with project.reading() as db:
        return read_unanalysed(db, MOST_UNANALYSED_LISTED)


def count_stale(project: Project) -> int:
    """Pairs that another parser, dictionary or list of abbreviations made."""
    version = project_analyser(project).version
    with project.reading() as db:
        return count_other_versions(db, version)
