"""Where faults in Sentei itself are written down."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_log_path

from storage.jobs import now


def log_fault(traceback: str) -> Path:
    path = user_log_path("sentei") / "sentei.log"
    # On a full disk the user must still hear of the fault itself.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{now()}\n{traceback}\n")
    return path
