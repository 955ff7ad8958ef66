"""The child's side of work that the window hands to another process."""

import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Protocol

from core.errors import Cancelled, SenteiError
from core.progress import Progress
from storage.project import Project
from workflows.processes import follow_parent, use_one_core


class Pipe(Protocol):
    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


@dataclass(frozen=True)
class Succeeded:
    result: Any


@dataclass(frozen=True)
class Failed:
    message: str
    # Only for a fault in Sentei itself.
    traceback: str = ""


@dataclass(frozen=True)
class Stopped:
    """The user cancelled."""


Outcome = Succeeded | Failed | Stopped


def run_job(pipe: Pipe) -> None:
    """Runs one call with a `progress` argument. Any further message cancels it."""
    follow_parent()
    call = pipe.recv()
    pipe.send(_outcome_of(call, progress=Progress(pipe.send, pipe.poll)))


def serve_calls(pipe: Pipe) -> None:
    """Answers calls one after another, so that models stay loaded between them."""
    follow_parent()
    use_one_core()
    try:
        while True:
            pipe.send(_outcome_of(pipe.recv()))
    except (EOFError, ConnectionError):
        return


def failure_of(error: BaseException) -> Failed:
    if isinstance(error, SenteiError):
        return Failed(str(error))
    if isinstance(error, OSError) and error.strerror:
        return Failed(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    return Failed(f"{type(error).__name__}: {error}", "".join(traceback.format_exception(error)))


def _outcome_of(call: Call, **more: Any) -> Outcome:
    try:
        with ExitStack() as projects:
            for argument in (*call.args, *call.kwargs.values()):
                if isinstance(argument, Project):
                    projects.enter_context(argument)
            return Succeeded(call.function(*call.args, **call.kwargs, **more))
    except Cancelled:
        return Stopped()
    except Exception as error:
        return failure_of(error)
