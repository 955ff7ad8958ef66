import json
import shutil
import zipfile
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.compress.systems import SYSTEMS
from core.errors import SenteiError
from storage.formats.model_archive import RECORD_FILE
from storage.models import DevKind, Model, ModelState, Scores, model_folder, new_folder_name, save_model
from storage.project import Project
from workflows.models import (
    delete_model,
    doubt_about,
    export_model,
    find_model,
    import_model,
    list_models,
    make_default,
    rename_model,
)
from workflows.systems import find_system, list_systems

LEAD = "政府は5日、来年度から全国の公立小学校で給食費を無償にする方針を固めた。"
WORSE = Scores(DevKind.REFERENCES, 90, "sentei", 70.0, 50.0)


@pytest.fixture
def model(project):
    made = Model("mine", "tree-base", new_folder_name(), {"pairs": 3}, {"seconds": 2}, WORSE, "parser/1")
    shutil.copytree(SYSTEMS["tree-base"].shipped_folder, model_folder(project, made.folder))
    with project.writing() as db:
        save_model(db, made)
    return made


@pytest.fixture
def members(project, model, tmp_path):
    export_model(project, "mine", tmp_path / "good.sentei-model")
    with zipfile.ZipFile(tmp_path / "good.sentei-model") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=None) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_model_travels_as_one_file_and_gives_the_same_output(sentei, project, model, tmp_path):
    private = model_folder(project, model.folder) / "training"
    private.mkdir()
    (private / "dev.json").write_text("[]")
    archive = tmp_path / "モデル 1.sentei-model"
    sentei("models", "export", project.path, "mine", archive)
    with Project.create(tmp_path / "other.sentei") as other:
        assert [sentei("models", "import", other.path, archive).out for _ in "12"] == ["mine\n", "mine-1\n"]
        imported = find_model(other, "mine")
        assert imported.model == replace(model, folder=imported.model.folder, state=ModelState.IMPORTED)
        assert not imported.is_default and not list(other.models_folder.rglob("dev.json"))
    here, there = (
        sentei("compress", "--project", p.path, "--system", "mine", stdin=LEAD) for p in (project, other)
    )
    assert here.out == there.out != "\n"


def test_choosing_a_worse_default_warns_and_it_survives_renaming_but_not_deleting(sentei, project, model):
    assert "50.0, against 70.0" in sentei("models", "default", project.path, "mine").err
    rename_model(project, "mine", "<b>私の & 100%")
    assert find_system(project).name == "<b>私の & 100%"
    assert (
        sentei("compress", "--project", project.path, stdin=LEAD).out
        == sentei("compress", "--system", "tree-base", stdin=LEAD).out
    )
    assert "<b>私の & 100%" in sentei("models", "list", project.path).out
    delete_model(project, "<b>私の & 100%")
    assert find_system(project).name == "sentei" and not list(project.models_folder.iterdir())


@pytest.mark.parametrize("name", ["", "sentei", "reference", "a,b", "a\nb", "x" * 61])
def test_unusable_names_are_refused(project, model, name):
    with pytest.raises(SenteiError):
        rename_model(project, "mine", name)


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({}, ""),
        ({"dev": DevKind.CORRECTED}, ""),
        ({"dev": DevKind.AUTOMATIC}, "proves nothing"),
        ({"cases": 19}, "fewer than 20"),
        ({"is_significant": False}, "may be chance"),
        ({"after": 70.0}, "no better"),
    ],
)
def test_only_a_clear_gain_on_peoples_work_leaves_no_doubt(changes, doubt):
    scores = replace(WORSE, **{"after": 75.0, "is_significant": True} | changes)
    found = doubt_about(Model("m", "sentei", "f", {}, {}, scores, ""))
    assert doubt in found and bool(found) == bool(doubt)


def test_without_its_folder_a_project_opens_and_marks_the_model_missing(sentei, project, model):
    make_default(project, "mine")
    shutil.rmtree(project.models_folder)
    assert [system.name for system in list_systems(project) if system.missing] == ["mine"]
    assert sentei("models", "list", project.path, "--json").records[0]["missing"]
    fallback = sentei("compress", "--project", project.path, stdin=LEAD)
    assert fallback.out == sentei("compress", stdin=LEAD).out and "mine" in fallback.err
    refused = sentei("compress", "--project", project.path, "--system", "mine", stdin=LEAD)
    assert refused.code == 1 and "files of mine are missing" in refused.err


@pytest.mark.parametrize("folder", ["../precious", "{precious}", "..", "", ".", "link", "a\\..\\.."])
def test_a_strangers_folder_name_never_reaches_outside(project, model, tmp_path, folder):
    precious = shutil.copytree(model_folder(project, model.folder), tmp_path / "precious")
    (project.models_folder / "link").symlink_to(precious)
    with project.writing() as db:
        save_model(db, replace(model, name="theirs", folder=folder.format(precious=precious)))
    assert find_system(project, "theirs").missing
    with pytest.raises(SenteiError):
        export_model(project, "theirs", tmp_path / "leak.sentei-model")
    delete_model(project, "theirs")
    assert (precious / "model.json").exists() and find_model(project, "mine").folder


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"../outside.json": "{}"}, "no part of a model"),
        ({"/outside.json": "{}"}, "no part of a model"),
        ({"weights.pkl": ""}, "no part of a model"),
        ({"model.json": "{}"}, "damaged"),
        ({RECORD_FILE: "[" * 100_000}, "damaged"),
        ({RECORD_FILE: '{"format": 2}'}, "newer Sentei"),
        ({"weights.safetensors": bytes(2_000_000)}, "expands"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(project, members, tmp_path, monkeypatch, changes, cause):
    monkeypatch.setattr("storage.formats.text.FREE_EXPANSION", 0)
    monkeypatch.setattr("storage.formats.text.MAX_EXPANSION", 400)
    small = members | {"model.json": "{}"} if "weights.safetensors" in changes else members
    with pytest.raises(SenteiError, match=cause):
        import_model(project, zipped(tmp_path / "bad.zip", small | changes))
    assert len(list_models(project)) == len(list(project.models_folder.iterdir())) == 1
    assert not list(tmp_path.rglob("outside.json"))


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.sampled_from(["name", "kind", "data", "settings", "scores", "analyser", "created", "format"]), JSON)
def test_any_record_is_imported_whole_or_refused(project, members, tmp_path, field, value):
    record = json.dumps(json.loads(members[RECORD_FILE]) | {field: value})
    before = len(list_models(project))
    try:
        name = import_model(
            project, zipped(tmp_path / "odd.zip", members | {RECORD_FILE: record}, zipfile.ZIP_STORED)
        ).name
    except SenteiError:
        assert len(list_models(project)) == before
    else:
        assert find_system(project, name).load()
    assert len(list_models(project)) == len(list(project.models_folder.iterdir()))
