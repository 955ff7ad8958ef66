"""Each noun's module declares its own tables on this metadata. Only migrations create them."""

from sqlalchemy import MetaData

metadata = MetaData(
    # Alembic can only alter SQLite constraints that have names.
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)
