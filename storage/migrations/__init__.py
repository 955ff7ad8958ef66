"""The project file's formats. Revision "N" makes format N; tests/project has a stored project of each."""

from pathlib import Path

from sqlalchemy import Connection

FORMAT = 1


def format_of(db: Connection) -> int:
    """Without Alembic, whose import would slow every start."""
    return int(db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one())


def migrate(db: Connection) -> None:
    """Brings an empty or older file to the current format, within the caller's transaction."""
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    upgrade(config, "head")
