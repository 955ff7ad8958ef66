"""Random samples of pairs. Their results are the ordinary reviews of those pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Column, Float, ForeignKey, Integer, Table, insert, select

from core.evaluate.audit import AuditedPair
from core.i18n import tr
from core.pairs.correction import ReviewStatus
from storage.articles import articles
from storage.conditions import is_among
from storage.corrections.reviews import reviews, verdicts
from storage.pairs.stored import pairs
from storage.project import Transaction
from storage.schema import metadata

audits = Table(
    "audits",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("threshold", Float, nullable=False),
)

audit_items = Table(
    "audit_items",
    metadata,
    Column("audit_id", ForeignKey(audits.c.id), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("article_id", ForeignKey(articles.c.id), nullable=False),
    # As it was when the sample was drawn.
    Column("ratio", Float, nullable=False),
)


@dataclass(frozen=True)
class Audit:
    id: int
    size: int
    seed: int
    # The sample was drawn from the pairs that pass it.
    threshold: float

    @property
    def title(self) -> str:
        return tr("Audit {id}: {size} pairs, seed {seed}", **vars(self))


def add_audit(db: Transaction, article_ids: Sequence[int], seed: int, threshold: float) -> Audit:
    added = insert(audits).values(size=len(article_ids), seed=seed, threshold=threshold)
    audit = Audit(db.execute(added.returning(audits.c.id)).scalar_one(), len(article_ids), seed, threshold)
    query = select(pairs.c.article_id, pairs.c.ratio).where(is_among(pairs.c.article_id, article_ids))
    ratios = {row.article_id: row.ratio for row in db.execute(query)}
    items = [
        {"audit_id": audit.id, "position": position, "article_id": article_id, "ratio": ratios[article_id]}
        for position, article_id in enumerate(article_ids)
    ]
    db.execute(insert(audit_items), items)
    return audit


def read_audits(db: Transaction) -> list[Audit]:
    return [Audit(*row) for row in db.execute(select(audits).order_by(audits.c.id))]


def read_sample(db: Transaction, audit_id: int) -> list[AuditedPair]:
    """In the order drawn. A pair that was decided in bulk is unreviewed here, as nobody has read it."""
    item = audit_items.c
    query = (
        select(item.article_id, item.ratio, verdicts.c.status, reviews.c.in_bulk)
        .outerjoin_from(audit_items, verdicts, verdicts.c.article_id == item.article_id)
        .outerjoin(reviews, reviews.c.id == verdicts.c.review_id)
        .where(item.audit_id == audit_id)
        .order_by(item.position)
    )
    return [
        AuditedPair(
            article_id, ratio, ReviewStatus(status) if status and not in_bulk else ReviewStatus.UNREVIEWED
        )
        for article_id, ratio, status, in_bulk in db.execute(query)
    ]
