"""Child processes: one core each, and never outliving their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from core.errors import SenteiError
from core.i18n import tr

T = TypeVar("T")
R = TypeVar("R")

# Forking a process that has started Qt's or torch's threads is unsafe.
SPAWN = multiprocessing.get_context("spawn")
# Starting workers costs seconds, which fewer batches than this do not repay.
BATCHES_WORTH_WORKERS = 8
# Each worker holds its own models, so this bounds memory on machines with many cores.
MOST_WORKERS_BY_DEFAULT = 4


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def map_batches(work: Callable[[T], R], batches: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """`map` on `jobs` cores, in order, reading only a few batches ahead. `work` must pickle."""
    jobs = jobs or min(os.cpu_count() or 1, MOST_WORKERS_BY_DEFAULT)
    use_one_core()
    remaining = iter(batches)
    first = list(islice(remaining, BATCHES_WORTH_WORKERS if jobs > 1 else 0))
    if len(first) < BATCHES_WORTH_WORKERS:
        yield from map(work, chain(first, remaining))
        return
    pool = ProcessPoolExecutor(jobs, mp_context=SPAWN, initializer=follow_parent)
    pending: deque[Future[R]] = deque()
    try:
        for batch in chain(first, remaining):
            with _interrupts_held_back():
                pending.append(pool.submit(work, batch))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise SenteiError(stopped_unexpectedly()) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """A worker started meanwhile inherits this, and so prints no traceback on Ctrl+C while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def use_one_core() -> None:
    for library in ("OMP", "MKL", "OPENBLAS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    bound_kernel_cache()
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


def bound_kernel_cache() -> None:
    """torch keeps a kernel for each batch shape, which costs hundreds of megabytes and gains no time."""
    os.environ.update(ONEDNN_PRIMITIVE_CACHE_CAPACITY="16", LRU_CACHE_CAPACITY="16")


def follow_parent() -> None:
    """Leaves Ctrl+C to the parent, and ends this process when the parent ends."""

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()


def stopped_unexpectedly() -> str:
    return tr("A background process stopped unexpectedly, perhaps for lack of memory. Saved work is safe.")
