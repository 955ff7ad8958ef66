"""A random audit: the share of pairs that need no correction, per threshold."""

from dataclasses import dataclass

from core.errors import SenteiError
from core.evaluate.audit import AuditedPair, Quality, quality_by_threshold
from core.i18n import tr
from core.pairs.correction import DECIDED
from core.pairs.filters import check_threshold
from core.pairs.methods import DEFAULT_METHOD
from storage.corrections.audits import Audit, add_audit, read_audits, read_sample
from storage.formats.results import ResultTable
from storage.pairs.counts import read_statistics
from storage.pairs.listing import PairQuery
from storage.project import Project
from workflows.corrections.review import Sample, draw_pairs

LARGEST_SAMPLE = 10_000


@dataclass(frozen=True)
class AuditReport:
    audit: Audit
    sample: list[AuditedPair]
    qualities: list[Quality]
    # How many pairs the project has at each quality's threshold.
    pairs: list[int]

    @property
    def waiting(self) -> list[int]:
        return [pair.article_id for pair in self.sample if pair.status not in DECIDED]

    @property
    def table(self) -> ResultTable:
        counts = tr("Threshold"), tr("Pairs"), tr("Sampled"), tr("Reviewed")
        rows = [
            (f"{quality.threshold:g}", pairs, quality.sampled, quality.reviewed, *_estimate(quality))
            for quality, pairs in zip(self.qualities, self.pairs, strict=True)
        ]
        return ResultTable(
            (*counts, tr("Needed no correction"), tr("95% interval (Wilson)")), rows, self.audit.title
        )


def draw_audit(project: Project, size: int, seed: int, threshold: float) -> Audit:
    """Reviewed pairs are drawn too: leaving out those that the queue put first would flatter the rest."""
    check_threshold(threshold)
    if not 1 <= size <= LARGEST_SAMPLE:
        raise SenteiError(tr("An audit samples from 1 to {most:,} pairs.", most=LARGEST_SAMPLE))
    sample = draw_pairs(project, PairQuery(threshold=threshold), size, seed)
    with project.writing() as db:
        return add_audit(db, sample, seed, threshold)


def list_audits(project: Project) -> list[Audit]:
    with project.reading() as db:
        return read_audits(db)


def report_audit(project: Project, audit_id: int | None = None) -> AuditReport:
    """By default, of the latest."""
    audit = next((each for each in reversed(list_audits(project)) if audit_id in (None, each.id)), None)
    if audit is None:
        raise SenteiError(tr("The project has no such audit. Draw a sample first."))
    with project.reading() as db:
        sample, statistics = read_sample(db, audit.id), read_statistics(db)
    qualities = quality_by_threshold(sample, audit.threshold)
    pairs = [statistics.pairs(DEFAULT_METHOD, quality.threshold) for quality in qualities]
    return AuditReport(audit, sample, qualities, pairs)


def sample_of(project: Project, report: AuditReport) -> Sample:
    ids = [pair.article_id for pair in report.sample]
    return Sample(report.audit.title, ids, lambda: report_audit(project, report.audit.id).waiting)


def _estimate(quality: Quality) -> tuple[str, str]:
    if quality.interval is None:
        return "–", "–"
    low, high = quality.interval
    return f"{quality.share:.0%} ({quality.accepted})", f"{low:.0%} – {high:.0%}"
