"""`sentei` from text to text: in bulk on one core, one sentence at a time, and from the shell."""

import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.parse import first_sentences
from benchmarks.timing import Timing, run_command, seconds_of
from core.compress.base import Limit
from recipes.data import PublicData
from storage.formats.sentence_files import SentenceLine
from workflows.compress.compressing import Length, Task
from workflows.compress.lines import LineCompressor, Wishes
from workflows.compress.live import answer_task
from workflows.systems import find_system

WARM_UP = 50


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    texts = first_sentences(data)
    lines = [SentenceLine(number, text) for number, text in enumerate(texts, 1)]
    warm_up, timed = lines[:WARM_UP], lines[WARM_UP : WARM_UP + max(round(len(lines) * scale), WARM_UP)]
    system = find_system(None)
    compressor = LineCompressor(None, system, Wishes(Length(ratio=0.5)))
    list(compressor.stream(warm_up, jobs=1))

    seconds = seconds_of(lambda: list(compressor.stream(timed, jobs=1)))
    yield Timing("Compress with sentei, one core", len(timed) / seconds, "/s", beside_ginza=True, target=5)

    singles = cycle(timed)
    seconds = seconds_of(lambda: compressor.compress_batch([next(singles)]), repeats=WARM_UP)
    yield Timing("Compress one sentence", 1000 * seconds, "ms", target=15)

    tasks = (Task(line.source, Limit(len(line.source) // 2)) for line in timed)
    seconds = seconds_of(lambda: answer_task(None, system, next(tasks), every_length=True), repeats=11)
    yield Timing("Compress one sentence to every length, for the slider", 1000 * seconds, "ms")

    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.txt"), Path(folder, "many.txt")
        one.write_text(timed[0].source, encoding="utf-8")
        many.write_text("\n".join(line.source for line in timed), encoding="utf-8")
        seconds, peak = run_command("compress", one)
        yield Timing("Compress one sentence from the shell", seconds, "s", target=2, peak_megabytes=peak)
        seconds, peak = run_command("compress", many, "--json", "--jobs", 1)
        work = f"Compress {len(timed):,} sentences from the shell, one core"
        yield Timing(work, seconds, "s", peak_megabytes=peak)
