"""What Linux may lack for a Qt window. Qt aborts without a useful message, so this runs first, without Qt."""

import ctypes
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr


class Package(NamedTuple):
    apt: str
    dnf: str
    pacman: str


INSTALL = Package("apt-get update && apt-get install -y", "dnf install -y", "pacman -S --needed --noconfirm")
JAPANESE_FONT = Package("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")
FOR_QT = {
    "libEGL.so.1": Package("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": Package("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Package("fontconfig", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": Package("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
FOR_X11 = {
    "libX11-xcb.so.1": Package("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": Package("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": Package("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": Package("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": Package("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": Package("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": Package("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": Package("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


def check_system() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise SenteiError(
            tr("There is no display to open the window on. `sentei --help` lists the commands.")
        )
    if command := install_command(FOR_QT | FOR_X11 if platform == "xcb" else FOR_QT):
        raise SenteiError(
            tr("Sentei needs some system packages. Run: sudo sh -c '{command}'", command=command)
        )


def install_command(libraries: dict[str, Package]) -> str:
    """Empty if nothing is missing."""
    missing = [package for library, package in libraries.items() if not _has_library(library)]
    if not _has_japanese_font():
        missing.append(JAPANESE_FONT)
    manager = next((n for n, name in enumerate(Package._fields) if shutil.which(name)), 0)
    return " ".join([INSTALL[manager], *sorted({package[manager] for package in missing})]) if missing else ""


def _has_library(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _has_japanese_font() -> bool:
    if not shutil.which("fc-list"):
        return False
    return bool(subprocess.run(["fc-list", ":lang=ja", "family"], capture_output=True, check=False).stdout)


if __name__ == "__main__" and sys.platform == "linux":
    print(install_command(FOR_QT | FOR_X11))
