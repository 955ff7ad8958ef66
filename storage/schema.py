"""Each noun's module declares its own tables on this metadata."""

import importlib
import pkgutil

from sqlalchemy import MetaData

import storage

metadata = MetaData(
    # Alembic can only alter SQLite constraints that have names.
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def full_metadata() -> MetaData:
    for module in pkgutil.walk_packages(storage.__path__, "storage."):
        if not module.name.startswith(("storage.formats", "storage.migrations")):
            importlib.import_module(module.name)
    return metadata
