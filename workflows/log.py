"""Where faults in Sentei itself are written down."""

from pathlib import Path

from platformdirs import user_log_path

from storage.jobs import now


def log_fault(traceback: str) -> Path:
    path = user_log_path("sentei", ensure_exists=True) / "sentei.log"
    with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
        log.write(f"{now()}\n{traceback}\n")
    return path
