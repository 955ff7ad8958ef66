"""A training's curves and log, kept in its model's folder so that they outlast the window."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from core.i18n import tr
from core.progress import Measurement, Message, Progress, Report
from storage.formats.atomic import make_folder, writing_to

_HISTORY_FILE = "history.jsonl"


@dataclass
class History:
    # By name and step.
    curves: dict[str, dict[int, float]] = field(default_factory=dict)
    log: list[str] = field(default_factory=list)


def recording(progress: Progress, folder: Path) -> Progress:
    """Reports as `progress` does, logs each new measurement, and keeps both."""
    path = folder / _HISTORY_FILE
    # A resumed training reports its earlier steps again.
    logged = {step for curve in read_history(folder).curves.values() for step in curve}

    def listen(report: Report) -> None:
        if isinstance(report, Message):
            _append(path, {"text": report.text})
        elif isinstance(report, Measurement) and report.step not in logged:
            logged.add(report.step)
            _append(path, {"step": report.step, "values": dict(report.values)})
            listen(Message(_in_words(report)))
        progress.listener(report)

    return Progress(listen, progress.is_cancelled)


def read_history(folder: Path) -> History:
    history, path = History(), folder / _HISTORY_FILE
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        # A kill can cut the last line short.
        with suppress(ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            entry = json.loads(line)
            if "text" in entry:
                history.log.append(str(entry["text"]))
            else:
                for name, value in entry["values"].items():
                    if math.isfinite(value):
                        history.curves.setdefault(name, {})[int(entry["step"])] = float(value)
    return history


def _in_words(measurement: Measurement) -> str:
    formats = {"loss": tr("loss {value:.3f}"), "rouge_2": "ROUGE-2 {value:.1f}", "f1": "F1 {value:.1f}"}
    values = (
        text.format(value=measurement.values[n]) for n, text in formats.items() if n in measurement.values
    )
    return tr("Step {step:,}: {values}", step=measurement.step, values=", ".join(values))


def _append(path: Path, entry: dict[str, object]) -> None:
    make_folder(path.parent)
    with writing_to(path), path.open("a", encoding="ascii") as file:
        file.write(f"\n{json.dumps(entry)}")
