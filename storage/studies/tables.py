from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text, UniqueConstraint

from storage.schema import metadata


def _study_column(*, primary_key: bool = False) -> Column[int]:
    reference = ForeignKey("studies.id", ondelete="CASCADE")
    return Column("study_id", reference, primary_key=primary_key, nullable=False, index=not primary_key)


studies = Table(
    "studies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False, unique=True),
    Column("plan", JSON, nullable=False),
)

items = Table(
    "study_items",
    metadata,
    _study_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("source", Text, nullable=False),
    Column("outputs", JSON, nullable=False),
    Column("own_id", Text, nullable=False),
    Column("reference_texts", JSON, nullable=False),
    Column("length_limit", Integer),
)

assignments = Table(
    "study_assignments",
    metadata,
    _study_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("channel", Text),
)

tasks = Table(
    "study_tasks",
    metadata,
    Column("id", Integer, primary_key=True),
    _study_column(),
    Column("assignment", Integer, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("item", Integer),
    # Only for practice, which has no item.
    Column("source", Text),
    Column("texts", JSON, nullable=False),
    Column("damaged", Integer),
    Column("redoes", Text, nullable=False),
)

raters = Table(
    "study_raters",
    metadata,
    _study_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("assignment", Text, nullable=False),
    Column("screening", JSON, nullable=False),
    Column("completion_code", Text, nullable=False),
    Column("excluded", Boolean, nullable=False),
    Column("exclusion_reason", Text, nullable=False),
)

answers = Table(
    "study_answers",
    metadata,
    Column("id", Integer, primary_key=True),
    _study_column(),
    Column("task", Text, nullable=False),
    Column("rater", Integer, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("seconds", Float),
    UniqueConstraint("task", "rater"),
)

conflicts = Table(
    "study_conflicts",
    metadata,
    _study_column(primary_key=True),
    Column("task", Text, primary_key=True),
    Column("rater", Integer, primary_key=True),
    Column("cell", Integer, primary_key=True),
    Column("score", Integer, primary_key=True),
    Column("file", Text, nullable=False),
)
