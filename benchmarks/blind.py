"""Sheets of shuffled, unnamed outputs for a judge to read, and the count of the verdicts."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import ascii_lowercase
from typing import Any

SEED = 6


def write_blind_sheet(items: Iterable[tuple[str, Mapping[str, str]]], sheet: Path, key: Path) -> None:
    """Each item is a source and its outputs by system. Equal outputs are judged once."""
    generator = random.Random(SEED)
    shuffled = list(items)
    generator.shuffle(shuffled)
    rows, entries = [], []
    for number, (source, outputs) in enumerate(shuffled, 1):
        texts = sorted(set(outputs.values()) - {""})
        generator.shuffle(texts)
        names = {text: f"{number}{letter}" for text, letter in zip(texts, ascii_lowercase, strict=False)}
        rows.append({"source": source, "outputs": {name: text for text, name in names.items()}})
        entries += [{"system": system, "item": names.get(text)} for system, text in outputs.items()]
    for path, records in ((sheet, rows), (key, entries)):
        lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        path.write_text("".join(lines), encoding="utf-8")


def print_counts(verdicts: Path, key: Path) -> None:
    """A verdict is {"item": "12a", ...} with true or false for each of its criteria."""
    judged = {verdict.pop("item"): verdict for verdict in _records(verdicts)}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in _records(key):
        verdict = judged[entry["item"]] if entry["item"] else {"empty": True}
        counts[entry["system"]].update(
            ["outputs", *(name for name, holds in verdict.items() if holds is True)]
        )
    for system, own in sorted(counts.items()):
        print(system, dict(own))


def _records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
