"""How a command starts and ends, whatever the terminal, the locale or the fault."""

import os
import re
import sys
from pathlib import Path

from core.i18n import tr

_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_UNDECODED = re.compile("[\udc80-\udcff]")


def restart_in_utf8() -> None:
    """Under another locale Python would misread Japanese arguments, and could not name Japanese files.

    The locale is left alone only if the arguments are Japanese in its own encoding, such as EUC-JP.
    """
    if sys.platform != "linux" or sys.getfilesystemencoding() == "utf-8":
        return
    typed = "".join(sys.argv[1:])
    if _UNDECODED.search(typed) or not _JAPANESE.search(typed):
        # Misread arguments cannot always be turned back into their bytes.
        arguments = Path("/proc/self/cmdline").read_bytes().split(b"\0")[1:-1]
        os.execv(sys.executable, (sys.executable, "-X", "utf8", *arguments))


def flush_output() -> None:
    """Left to Python's exit, a closed pipe or a full disk would be reported as an ignored exception."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def one_line_about(error: Exception) -> str:
    from workflows.calls import failure_of
    from workflows.log import log_fault

    failure = failure_of(error)
    if not failure.traceback:
        return failure.message
    return tr(
        "Unexpected error ({error}). The details are in {log}",
        error=failure.message.splitlines()[0],
        log=log_fault(failure.traceback),
    )
