"""A project: one SQLite file, with a folder beside it for trained models."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakSet

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from core.errors import SenteiError
from core.i18n import tr, translatable
from storage import migrations
from storage.formats.atomic import replacing
from storage.sharing import claim, is_shared

# Storage functions take one of these, so a workflow can put several in one transaction.
Transaction = Connection

SUFFIX = ".sentei"
APPLICATION_ID = int.from_bytes(b"SNTI")
SECONDS_TO_WAIT_FOR_WRITER = 30

_CAUSES = {
    sqlite3.SQLITE_FULL: translatable("The disk is full, so nothing was written to {path}."),
    sqlite3.SQLITE_READONLY: translatable("{path} is read-only. Copy it to a folder that you can write to."),
    sqlite3.SQLITE_BUSY: translatable("Another program keeps {path} locked. Try again when it has finished."),
    sqlite3.SQLITE_CORRUPT: translatable("{path} is damaged. Restore it from a backup."),
    sqlite3.SQLITE_NOTADB: translatable("{path} is not a Sentei project."),
    sqlite3.SQLITE_CANTOPEN: translatable("{path} cannot be opened. Check that you may write to its folder."),
    sqlite3.SQLITE_IOERR: translatable("The disk failed or ran out of space while using {path}."),
}


class Project:
    """Pickles as its path, so it can be an argument of a job in another process."""

    _every: ClassVar[WeakSet["Project"]] = WeakSet()
    _stays_connected: ClassVar[bool] = True

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._marker: Path | None = None
        self._every.add(self)

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise SenteiError(tr("There is no project at {path}.", path=path))
        # The journal, and in a shared folder the marker, are written beside the file.
        if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
            raise SenteiError(tr(_CAUSES[sqlite3.SQLITE_READONLY], path=path))
        project = cls(path)
        try:
            project._prepare()
        except BaseException:
            project.close()
            raise
        return project

    @classmethod
    def create(cls, path: Path) -> Self:
        if path.exists():
            raise SenteiError(tr("{path} already exists.", path=path))
        with replacing(path) as draft, cls(draft) as project, project.writing() as db:
            db.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            migrations.migrate(db)
        return cls.open(path)

    @classmethod
    def open_or_create(cls, path: Path) -> Self:
        return cls.open(path) if path.exists() else cls.create(path)

    @classmethod
    @contextmanager
    def all_disconnected(cls) -> Iterator[None]:
        """For while other code may open any file. Projects still work, connecting for each transaction.

        Closing any handle on a file drops the whole process's locks on it. Another process would then take
        itself for the last user, and delete the log from under a connection that was kept.
        """
        before, cls._stays_connected = cls._stays_connected, False
        try:
            for project in cls._every:
                project._engine.dispose()
            yield
        finally:
            cls._stays_connected = before

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def models_folder(self) -> Path:
        return self.path.with_name(f"{self.name}.models")

    def reading(self) -> AbstractContextManager[Transaction]:
        """One consistent view. Keep it short: an open one stops the log from shrinking."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Transaction]:
        """On disk when the block ends, or not at all. Compute outside it: it shuts other writers out."""
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        self._engine.dispose()
        if self._marker:
            self._marker.unlink(missing_ok=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Project, (self.path,)

    def _prepare(self) -> None:
        """Changes nothing until the file is known to be a project that this Sentei can use."""
        shared = is_shared(self.path)
        if shared:
            self._marker = claim(self.path)
        with self.reading() as db:
            if db.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise SenteiError(tr(_CAUSES[sqlite3.SQLITE_NOTADB], path=self.path))
            found = migrations.format_of(db)
        if found > migrations.FORMAT:
            raise SenteiError(tr("{path} was saved by a newer Sentei. Upgrade to open it.", path=self.path))
        with self._connection() as db:
            db.exec_driver_sql(f"PRAGMA journal_mode = {'DELETE' if shared else 'WAL'}").close()
        if found < migrations.FORMAT:
            self._back_up(
                self.path.with_name(f"{self.name}.format-{found}.{time.strftime('%Y%m%d-%H%M%S')}.backup")
            )
            with self.writing() as db:
                migrations.migrate(db)

    def _back_up(self, target: Path) -> None:
        with replacing(target) as draft, self._connection() as db:
            db.exec_driver_sql("VACUUM INTO ?", (str(draft),))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with self._connection() as db:
            db.exec_driver_sql(begin)
            yield db
            db.commit()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as db:
                yield db
        except DBAPIError as error:
            cause = _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise SenteiError(tr(cause, path=self.path)) from error
        finally:
            if not self._stays_connected:
                self._engine.dispose()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=SECONDS_TO_WAIT_FOR_WRITER, isolation_level=None, check_same_thread=False
        )
        try:
            # A project may come from someone else, so its schema is not trusted to call functions.
            for pragma in ("trusted_schema = OFF", "foreign_keys = ON", "synchronous = FULL"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection
