import sys

import pytest

from gui import system_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")


@pytest.fixture
def machine(monkeypatch):
    """A desktop that has everything but what is named."""

    def without(*missing, manager="apt", display=":0"):
        for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setattr(system_check, "_has_library", lambda name: name not in missing)
        monkeypatch.setattr(system_check, "_has_japanese_font", lambda: "font" not in missing)
        monkeypatch.setattr(system_check.shutil, "which", lambda name: name == manager)

    return without


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt", "apt-get install -y fonts-noto-cjk libxcb-cursor0'"),
        ("dnf", "dnf install -y google-noto-sans-cjk-fonts xcb-util-cursor'"),
        ("pacman", "--noconfirm noto-fonts-cjk xcb-util-cursor'"),
    ],
)
def test_one_command_installs_the_missing_library_and_font(machine, sentei, manager, command):
    machine("libxcb-cursor.so.0", "font", manager=manager)
    ran = sentei()
    assert ran.code == 1 and ran.err.endswith(f"{command}\n") and ran.err.count("\n") == 1


def test_without_a_display_the_commands_are_pointed_to(machine, sentei):
    machine(display="")
    ran = sentei("open")
    assert ran.code == 1 and "no display" in ran.err and ran.err.count("\n") == 1


def test_wayland_needs_no_x11_library(machine, monkeypatch):
    machine("libxcb-cursor.so.0", display="")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert system_check.check_system() is None


def test_a_library_is_looked_for_by_loading_it():
    assert system_check._has_library("libfontconfig.so.1")
    assert not system_check._has_library("libsentei-absent.so.0")
