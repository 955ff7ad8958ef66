"""Every speed figure in one run, as a Markdown table: python -m benchmarks [--scale 0.1] [AREA...]"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.timing import Timing, measure_area
from workflows.processes import SPAWN

# The first measures GiNZA, beside which others are set.
AREAS = (
    "parse",
    "build",
    "compress",
    "lstm",
    "evaluate",
    "summaries",
    "importing",
    "workbench",
    "teams",
    "studies",
    "scale",
    "start",
)


def all_timings(areas: list[str], scale: float) -> Iterator[Timing]:
    for area in areas:
        # A process each, so that no area inherits another's caches or threads.
        with ProcessPoolExecutor(1, mp_context=SPAWN) as process:
            yield from process.submit(measure_area, area, scale).result()


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("areas", nargs="*", default=list(AREAS))
    arguments.add_argument("--scale", type=float, default=1.0, help="shrinks or grows the inputs")
    chosen = arguments.parse_args()
    print("| Work | Measured | Beside | Target | Peak memory |\n| --- | --- | --- | --- | --- |")
    ginza = None
    for timing in all_timings(chosen.areas, chosen.scale):
        if timing.beside_ginza:
            ginza = timing.baseline or ginza
        print(timing.table_row(ginza if timing.beside_ginza else timing.baseline), flush=True)


if __name__ == "__main__":
    main()
