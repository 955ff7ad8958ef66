"""Translation of everything a user reads. The English text is the key."""

import json
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from resources import RESOURCES

LANGUAGES = {"en": "English", "ja": "日本語"}
# In the environment, so that child processes speak the window's language.
LANGUAGE_VARIABLE = "SENTEI_LANGUAGE"


def language() -> str:
    chosen = os.environ.get(LANGUAGE_VARIABLE) or _system_language()
    return "ja" if chosen.lower().startswith("ja") else "en"


def set_language(code: str) -> None:
    os.environ[LANGUAGE_VARIABLE] = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For a text that is written in a language of its own, whatever the user's."""
    usual = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(usual)


def tr(text: str, /, **values: object) -> str:
    """`text` in the user's language, with its {placeholders} filled."""
    return translate(language(), text, **values)


def translate(code: str, text: str, /, **values: object) -> str:
    translated = catalogue(code).get(text, text)
    return translated.format(**values) if values else translated


def translatable(text: str) -> str:
    """Marks a constant that is passed to `tr` later, once the language is known."""
    return text


@cache
def catalogue(code: str) -> dict[str, str]:
    entries: dict[str, str] = {}
    for path in sorted((RESOURCES / "translations" / code).glob("*.json")):
        entries |= json.loads(path.read_text(encoding="utf-8"))
    return entries


@cache
def _system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, names), None) or locale.getlocale()[0] or "en"
