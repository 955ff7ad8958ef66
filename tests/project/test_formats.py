"""What users stored with any released format must open, whole."""

import csv
import gzip
import importlib
import json
import pkgutil
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import storage
from core.errors import SenteiError
from storage import migrations
from storage.pairs.search import SEARCH_TABLE
from storage.project import Project
from storage.schema import metadata

STORED = Path(__file__).parent / "formats"
MIGRATIONS = Path(migrations.__file__).parent
REVISIONS = sorted(int(script.revision) for script in ScriptDirectory(MIGRATIONS).walk_revisions())


def stored_project(number, folder):
    path = folder / "stored.sentei"
    path.write_bytes(gzip.decompress((STORED / str(number) / "project.sentei.gz").read_bytes()))
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [json.loads(line) for line in file] if path.suffix == ".jsonl" else list(csv.DictReader(file))


def test_every_migration_has_a_stored_project():
    assert list(range(1, migrations.FORMAT + 1)) == REVISIONS
    assert sorted(int(folder.name) for folder in STORED.iterdir()) == REVISIONS


@pytest.mark.parametrize("number", REVISIONS)
@pytest.mark.parametrize("export", ["pairs.jsonl", "ratings.csv"])
def test_a_stored_project_gives_what_it_gave_then(number, export, tmp_path, sentei):
    kind = Path(export).stem
    ran = sentei(
        "export", stored_project(number, tmp_path), kind, tmp_path / export, *["--all"] * (kind == "pairs")
    )
    assert ran.code == 0, ran.err
    then, now = rows_of(STORED / str(number) / export), rows_of(tmp_path / export)
    assert then and [{name: row[name] for name in then[0]} for row in now] == then


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_the_tables_in_the_code_are_those_that_the_migrations_make(project):
    for module in pkgutil.walk_packages(storage.__path__, "storage."):
        if not module.name.startswith("storage.migrations"):
            importlib.import_module(module.name)
    options = {"include_name": lambda name, kind, _: kind != "table" or not name.startswith(SEARCH_TABLE)}
    with project.reading() as db:
        assert compare_metadata(MigrationContext.configure(db, opts=options), metadata) == []


def test_a_project_from_a_newer_sentei_is_refused_and_untouched(project):
    with project.writing() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = ?", (str(migrations.FORMAT + 1),))
    project.close()
    before = project.path.read_bytes()
    with pytest.raises(SenteiError, match="newer Sentei"):
        Project.open(project.path)
    assert project.path.read_bytes() == before


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_is_whole_or_nothing_and_leaves_a_backup(tmp_path, monkeypatch, fails):
    path, last = stored_project(REVISIONS[-1], tmp_path), migrations.FORMAT
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (scripts / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '{last + 1}', '{last}'\n"
        f"def upgrade():\n    op.execute('DROP TABLE settings')\n    1 / {int(not fails)}\n"
    )
    with monkeypatch.context() as later:
        later.setattr(migrations, "__file__", str(scripts / "__init__.py"))
        later.setattr(migrations, "FORMAT", last + 1)
        if fails:
            with pytest.raises(ZeroDivisionError):
                Project.open(path)
        else:
            with Project.open(path) as migrated, migrated.reading() as db:
                assert migrations.format_of(db) == last + 1
    (backup,) = tmp_path.glob("*.backup")
    for unchanged in [backup, path] if fails else [backup]:
        with Project.open(unchanged) as old, old.reading() as db:
            assert db.exec_driver_sql("SELECT count(*) FROM settings").scalar() >= 0
            assert db.exec_driver_sql("SELECT count(*) FROM reviews").scalar() > 0
