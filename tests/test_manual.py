"""What the manual names exists."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest
import typer

from cli.app import app

ROOT = Path(__file__).parents[1]
READMES = [ROOT / "README.md", ROOT / "README.ja.md"]
PAGES = [*READMES, *sorted((ROOT / "docs").glob("*.md")), ROOT / "resources/licences/CREDITS.md"]
FOLDERS = (
    "benchmarks",
    "cli",
    "core",
    "gui",
    "recipes",
    "resources",
    "scripts",
    "storage",
    "tests",
    "workflows",
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def text_of(path):
    return path.read_text(encoding="utf-8")


@cache
def source_files():
    return [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def defines(path, name):
    return bool(re.search(rf"^ *(def|class) {name}\b|^{name} =", text_of(path), re.MULTILINE))


def is_importable(dotted):
    path = ROOT.joinpath(*dotted.split("."))
    module = path.parent.with_suffix(".py")
    return (
        path.is_dir()
        or path.with_suffix(".py").is_file()
        or (module.is_file() and defines(module, path.name))
    )


def commands(command=None, words=("sentei",)):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        yield words, command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, (*words, name))


@each_page
def test_links_resolve(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


@each_page
def test_paths_and_modules_exist(page):
    folder = "|".join(FOLDERS)
    for path in re.findall(rf"`((?:{folder})/[\w./-]*)`", text_of(page)):
        assert "NAME" in path or (ROOT / path).exists(), path
    for dotted in re.findall(rf"(?:`|-m )((?:{folder})(?:\.\w+)+)", text_of(page)):
        assert is_importable(dotted), dotted


@each_page
def test_functions_are_in_the_file_named_before_them(page):
    for file, rest in re.findall(r"`([\w/]+\.py)`((?:(?::|,| \|) `\w+`)*)", text_of(page)):
        paths = [path for path in source_files() if path.match(file)]
        assert paths or "NAME" in file, file
        for name in re.findall(r"\w+", rest):
            assert any(defines(path, name) for path in paths), f"{file}: {name}"


@each_page
def test_examples_use_options_that_their_command_has(page):
    for words, command in commands():
        options = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        for line in re.findall(rf"{' '.join(words)} ([^`#&\n]*)", text_of(page)):
            assert set(re.findall(r"--[\w-]+", line)) <= options, f"{words}: {line}"


def test_every_command_and_page_is_listed():
    rows = [
        set(re.findall(r"[\w-]+", row))
        for row in re.findall(r"`(sentei .*?)`", text_of(ROOT / "docs/commands.md"))
    ]
    for words, _ in commands():
        assert any(row.issuperset(words) for row in rows), words
    for readme in READMES:
        for page in (ROOT / "docs").glob("*.md"):
            assert f"(docs/{page.name})" in text_of(readme)


@pytest.mark.slow
@pytest.mark.parametrize("readme", READMES, ids=lambda page: page.name)
def test_the_readme_shows_a_real_output(sentei, readme):
    source, arguments, shown = re.search(
        r"\$ echo '(.+)' \| \S*sentei (.+)\n(.+\n)", text_of(readme)
    ).groups()
    assert sentei(*shlex.split(arguments), stdin=source).out == shown
