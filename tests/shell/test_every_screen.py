"""What must hold on every screen and dialog, in Japanese, for the sample and for an empty project."""

import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from core.compress.systems import SYSTEMS
from core.i18n import LANGUAGE_VARIABLE, LANGUAGES, catalogue, speaking
from core.pairs.methods import Method
from storage.project import Project
from workflows.corpus.importing import import_articles
from workflows.sample import ARTICLES, create_sample

ROOT = Path(__file__).parents[2]
KEYS = "Enter Delete Space Esc Ctrl Shift PgUp PgDn"
FORMATS = "csv CSV TSV Excel JSON Lines Markdown LaTeX HTML SVG PNG CaboCha CoNLL UTF EUC Shift_JIS"
# As they are written in files and commands.
IDENTIFIERS = "sample dev test parser titles task seconds screening output readability informativeness"


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walk")
    (folder / "記事.csv").write_text(
        "見出し,本文\n新駅が開業,新しい駅が開業した。\n本文のない記事,\n", encoding="utf-8"
    )
    Project.create(folder / "空.sentei").close()
    with speaking("ja"):
        create_sample(folder / "見本.sentei")
        with Project.open(folder / "見本.sentei") as sample:
            import_articles(sample, [folder / "記事.csv"])
    homes = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "tests.shell.walk",
            *(folder / name for name in ("記事.csv", "見本.sentei", "空.sentei")),
        ],
        env=os.environ | homes | {LANGUAGE_VARIABLE: "ja", "USER": "作業者", "LOGNAME": "作業者"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout.replace(json.dumps(str(folder))[1:-1], ""))


def english_words(text):
    return set(re.findall(r"[A-Za-z]{3,}", html.unescape(re.sub(r"<[^>]*>|\{[^}]*\}", " ", text))))


def test_every_dialog_is_reached_and_no_button_ends_in_a_fault(seen):
    assert not seen["unvisited"]
    assert not seen["faults"], "\n".join(seen["faults"])


def test_no_english_is_left(seen):
    """But for names, and the words that the Japanese itself uses, such as ROUGE."""
    names = (
        KEYS,
        FORMATS,
        IDENTIFIERS,
        *SYSTEMS,
        *Method,
        *LANGUAGES.values(),
        ARTICLES.read_text(encoding="utf-8"),
    )
    allowed = english_words(" ".join((*names, *catalogue("ja").values())))
    untranslated = {text for text, japanese in catalogue("ja").items() if text != japanese} - set(
        KEYS.split()
    )
    assert len(seen["texts"]) > 400
    english = [text for text in seen["texts"] if english_words(text) - allowed or text in untranslated]
    assert not english, "\n".join(english)


def test_every_input_and_wordless_button_has_an_accessible_name(seen):
    assert not seen["unnamed"]


def test_everything_fits_1280_by_720(seen):
    assert not {place: size for place, size in seen["sizes"].items() if size[0] > 1280 or size[1] > 720}


def test_the_window_never_imports_torch(seen):
    assert "gui.train.screen" in seen["modules"] and "torch" not in seen["modules"]
