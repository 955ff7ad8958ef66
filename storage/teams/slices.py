"""A slice: a project file that holds one annotator's share of the pairs."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr
from storage.project import Project, Transaction
from storage.settings import read_setting, write_setting

_ANNOTATOR = "slice_annotator"
_NOW = "(julianday('now') - 2440587.5) * 86400"
_REVIEW = f"VALUES (NEW.article_id, NEW.annotator, '', {_NOW})"
_REFERENCE = (
    f"SELECT article_id, {{row}}.author, name, {_NOW} FROM reference_sources AS source"
    " JOIN reference_sets ON reference_sets.id = set_id"
    " WHERE source.id = {row}.source_id AND article_id IS NOT NULL"
)
_EDITS = {
    "INSERT ON reviews": _REVIEW,
    "UPDATE OF in_force ON reviews": _REVIEW,
    "INSERT ON reference_texts": _REFERENCE.format(row="NEW"),
    "DELETE ON reference_texts": _REFERENCE.format(row="OLD"),
}


def mark_as_slice(db: Transaction, annotator: str) -> None:
    """From now on the file fills `edit_times`, with times that rise even if the clock is set back."""
    write_setting(db, _ANNOTATOR, annotator)
    for number, (event, row) in enumerate(_EDITS.items()):
        db.exec_driver_sql(
            f"CREATE TRIGGER time_edit_{number} AFTER {event} BEGIN INSERT INTO edit_times {row}"
            " ON CONFLICT DO UPDATE SET time = max(time + 0.001, excluded.time); END"
        )


def slice_annotator(db: Transaction) -> str:
    """Empty if the project is no slice."""
    return str(read_setting(db, _ANNOTATOR, ""))


@contextmanager
def reading_slice(path: Path) -> Iterator[Transaction]:
    """Reads a copy, since opening a project may migrate it, and leaves files beside it after a crash."""
    _check_is_slice(path)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "slice.sentei").resolve()
        try:
            for ending in ("", "-wal", "-journal"):
                if (part := Path(f"{path}{ending}")).exists():
                    shutil.copyfile(part, f"{copy}{ending}")
            with Project.open(copy) as project, project.reading() as db:
                yield db
        except SenteiError as error:
            raise SenteiError(str(error).replace(str(copy), str(path))) from error


def _check_is_slice(path: Path) -> None:
    if not path.is_file():
        raise SenteiError(tr("There is no project at {path}.", path=path))
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
            file.execute("PRAGMA trusted_schema = OFF")
            marked = file.execute("SELECT 1 FROM settings WHERE name = ?", (_ANNOTATOR,)).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise SenteiError(tr("{path} is damaged or cut short. Ask for it again.", path=path)) from error
        raise SenteiError(tr("{path} is not a Sentei project.", path=path)) from error
    if not marked:
        raise SenteiError(tr("{path} is a whole project, not a slice that was handed out.", path=path))
