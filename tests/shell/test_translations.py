import ast
import json
import re
from pathlib import Path
from string import Formatter

from core.i18n import catalogue, set_language, tr
from resources import RESOURCES

ROOT = Path(__file__).parents[2]
TEXT_ARGUMENT = {"tr": 0, "translatable": 0, "translate": 1}


def texts_in_source():
    found = {}
    for package in ("cli", "core", "gui", "storage", "workflows"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEXT_ARGUMENT:
                    text = node.args[TEXT_ARGUMENT[node.func.id]]
                    assert not isinstance(text, ast.JoinedStr), (
                        f"{path}:{node.lineno} formats before translating"
                    )
                    if isinstance(text, ast.Constant):
                        found[text.value] = path.relative_to(ROOT).as_posix()
    for path in RESOURCES.rglob("*.jinja"):
        for text in re.findall(r'\btr\(\s*"((?:[^"\\]|\\.)*)"', path.read_text(encoding="utf-8")):
            found[text] = path.name
    return found


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_text_has_a_japanese_translation():
    missing = [f"{path}: {text}" for text, path in texts_in_source().items() if text not in catalogue("ja")]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    assert not catalogue("ja").keys() - texts_in_source().keys()


def test_translations_keep_their_placeholders():
    assert not [
        text for text, japanese in catalogue("ja").items() if placeholders(text) != placeholders(japanese)
    ]


def test_a_text_has_one_translation():
    for path in (RESOURCES / "translations" / "ja").glob("*.json"):
        entries = json.loads(path.read_text(encoding="utf-8"))
        assert not {text for text in entries if entries[text] != catalogue("ja")[text]}, path.name


def test_values_are_not_read_as_templates():
    set_language("ja_JP")
    assert tr("{path} already exists.", path="{x}") == "{x} はすでに存在します。"
