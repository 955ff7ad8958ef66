"""The one way in which long work reports and is cancelled."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from core.errors import Cancelled
from core.i18n import tr

T = TypeVar("T")
SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Status:
    stage: str
    done: int
    total: int | None
    seconds_left: float | None

    @property
    def time_left(self) -> str:
        if self.seconds_left is None:
            return ""
        return tr("{time} left", time=timedelta(seconds=round(self.seconds_left)))


@dataclass(frozen=True)
class Message:
    text: str


@dataclass(frozen=True)
class Measurement:
    """A point on live curves, such as the loss and dev score at a training step."""

    step: int
    values: Mapping[str, float]


Report = Status | Message | Measurement


class Progress:
    """`start` and `advance` raise `Cancelled`, so call them only where stopping loses nothing."""

    def __init__(
        self,
        listener: Callable[[Report], None] = lambda report: None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.listener = listener
        self.is_cancelled = is_cancelled
        self._stage = ""
        self._total: int | None = None
        self._done = self._done_at_start = 0
        self._started = self._reported = time.monotonic()

    def start(self, stage: str, total: int | None = None, done: int = 0) -> None:
        self._stage, self._total = stage, total
        self._done = self._done_at_start = done
        self._started = time.monotonic()
        self._report(self._started)

    def advance(self, count: int = 1) -> None:
        self._done += count
        now = time.monotonic()
        if now - self._reported >= SECONDS_BETWEEN_REPORTS or self._done == self._total:
            self._report(now)

    def track(self, items: Iterable[T], stage: str, total: int | None = None) -> Iterator[T]:
        self.start(stage, total)
        for item in items:
            yield item
            self.advance()

    def log(self, text: str) -> None:
        self.listener(Message(text))

    def measure(self, step: int, **values: float) -> None:
        self.listener(Measurement(step, values))

    def _report(self, now: float) -> None:
        if self.is_cancelled():
            raise Cancelled
        self._reported = now
        seconds_left = None
        if self._total and (advanced := self._done - self._done_at_start):
            seconds_left = max(self._total - self._done, 0) * (now - self._started) / advanced
        self.listener(Status(self._stage, self._done, self._total, seconds_left))


SILENT = Progress()
