"""Who is at the keyboard. It is a preference, so that it follows the person from project to project."""

import getpass

from core.i18n import tr
from gui.preferences import preferences

_ANNOTATOR = "annotator"


def annotator_name() -> str:
    if name := str(preferences().value(_ANNOTATOR, "")):
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        # A container's user may have no name.
        return tr("Annotator")


def remember_annotator(name: str) -> None:
    preferences().setValue(_ANNOTATOR, name)
