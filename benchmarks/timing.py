"""What every benchmark reports."""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

from recipes.data import PublicData

MAIN = Path(__file__).parents[1] / "main.py"


@dataclass(frozen=True)
class Timing:
    work: str
    value: float
    # "/s" for a rate, "s" or "ms" for a duration.
    unit: str
    # The same work by the plain baseline, in the same unit.
    baseline: float | None = None
    # The rate is to be set beside tuned GiNZA's parsing rate.
    beside_ginza: bool = False
    # A ratio to the baseline if there is one, otherwise a bound on the value.
    target: float | None = None
    peak_megabytes: float | None = None

    def table_row(self, baseline: float | None) -> str:
        beside, target, is_met = "", "", True
        if baseline:
            ratio = self.value / baseline if self.unit == "/s" else baseline / self.value
            beside = f"{ratio:.1f}× ({self._amount(baseline)})"
            if self.target:
                target, is_met = f"{self.target:g}×", ratio >= self.target
        elif self.target and not self.beside_ginza:
            target = self._amount(self.target)
            is_met = self.value >= self.target if self.unit == "/s" else self.value <= self.target
        memory = f"{self.peak_megabytes:,.0f} MB" if self.peak_megabytes else ""
        cells = (
            self.work,
            self._amount(self.value),
            beside,
            target + ("" if is_met else ", **missed**"),
            memory,
        )
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        number = f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
        return f"{number}/s" if self.unit == "/s" else f"{number} {self.unit}"


def seconds_of(work: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return sorted(times)[repeats // 2]


def run_command(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak megabytes summed over the command's processes."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, MAIN, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
            code = process.wait(timeout=0.05)
            break
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            continue
    if code:
        raise subprocess.CalledProcessError(code, [str(argument) for argument in arguments])
    return time.perf_counter() - started, peak / 2**20


def measure_area(area: str, scale: float) -> list[Timing]:
    return list(importlib.import_module(f"benchmarks.{area}").measure(PublicData(), scale))
