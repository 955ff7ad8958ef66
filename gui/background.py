"""The window's side of work in other processes, where a crash cannot take the window down."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from workflows.calls import Call, Failed, Outcome, Pipe, Succeeded, run_job, serve_calls
from workflows.processes import SPAWN, stopped_unexpectedly

SECONDS_TO_STOP_POLITELY = 2


class _Child(QObject):
    """A process and the thread that turns what it sends into signals."""

    received = Signal(object)
    exited = Signal()

    def __init__(self, target: Callable[[Pipe], None]) -> None:
        super().__init__()
        self._pipe, other_end = SPAWN.Pipe()
        self._process = SPAWN.Process(target=target, args=(other_end,))
        self._process.start()
        other_end.close()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._sender = threading.Thread()

    def listen(self) -> None:
        self._reader.start()

    def send(self, message: object) -> None:
        """From a thread, as a large message blocks until the process has started and read it."""
        earlier = self._sender

        def deliver() -> None:
            if earlier.is_alive():
                earlier.join()
            with suppress(OSError):
                self._pipe.send(message)

        self._sender = threading.Thread(target=deliver, daemon=True)
        self._sender.start()

    def end(self, grace: float = 0) -> None:
        self.blockSignals(True)
        self._process.join(grace)
        self._process.kill()
        self._process.join()
        self._reader.join()
        self._pipe.close()

    def _read(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.received.emit(self._pipe.recv())
        self.exited.emit()


class Job(QObject):
    """One long call in a process of its own. It always ends in one `Outcome`."""

    reported = Signal(object)
    succeeded = Signal(object)
    ended = Signal(object)

    def __init__(self, title: str, call: Call) -> None:
        super().__init__()
        self.title = title
        self.outcome: Outcome | None = None
        self._child = _Child(run_job)
        self._child.received.connect(self._receive)
        self._child.exited.connect(self._reap)
        self._child.listen()
        self._child.send(call)

    def cancel(self) -> None:
        self._child.send("cancel")

    def abandon(self) -> None:
        """For closing the window: no signal follows, and the job can be resumed later."""
        self.blockSignals(True)
        self.cancel()
        self._child.end(SECONDS_TO_STOP_POLITELY)

    def _receive(self, message: object) -> None:
        if isinstance(message, Outcome):
            self.outcome = message
        else:
            self.reported.emit(message)

    def _reap(self) -> None:
        self._child.end(SECONDS_TO_STOP_POLITELY)
        self.outcome = self.outcome or Failed(stopped_unexpectedly())
        if isinstance(self.outcome, Succeeded):
            self.succeeded.emit(self.outcome.result)
        self.ended.emit(self.outcome)


class Worker(QObject):
    """The long-lived process that holds the models for live screens."""

    def __init__(self) -> None:
        super().__init__()
        self._child: _Child | None = None
        self._waiting: dict[Hashable, tuple[Call, Callable[[Outcome], None]]] = {}
        self._current: tuple[Hashable, Callable[[Outcome], None]] | None = None

    @property
    def is_idle(self) -> bool:
        return self._current is None

    def submit(self, topic: Hashable, call: Call, answer: Callable[[Outcome], None]) -> None:
        """A newer call on the same topic replaces an older one, whose answer is never given."""
        self._waiting[topic] = (call, answer)
        self._send_next()

    def stop(self) -> None:
        self._waiting.clear()
        self._current = None
        if self._child:
            self._child.end()
            self._child = None

    def _send_next(self) -> None:
        if self._current or not self._waiting:
            return
        if self._child is None:
            self._child = _Child(serve_calls)
            self._child.received.connect(self._answer)
            self._child.exited.connect(self._recover)
            self._child.listen()
        topic = next(iter(self._waiting))
        call, answer = self._waiting.pop(topic)
        self._current = (topic, answer)
        self._child.send(call)

    def _answer(self, outcome: Outcome) -> None:
        if self._current is None:
            return
        (topic, answer), self._current = self._current, None
        superseded = topic in self._waiting
        self._send_next()
        if not superseded:
            answer(outcome)

    def _recover(self) -> None:
        if self._child:
            self._child.end()
            self._child = None
        self._answer(Failed(stopped_unexpectedly()))
