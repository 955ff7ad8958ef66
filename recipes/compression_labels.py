"""Compressions stored as an id and spans, and the text that those point into."""

import gzip
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.compress.base import Example
from core.language.parser import Parser
from core.spans import Span, Spans
from recipes.data import PublicData

# Written by a language model that followed labels/guide.md.
MODEL_LABELS = Path(__file__).parent / "labels" / "compressions.jsonl"
# Written by the teacher that was fine-tuned on those.
TEACHER_LABELS = MODEL_LABELS.with_name("teacher-compressions.jsonl.gz")


@dataclass(frozen=True)
class Label:
    id: str
    sentence: Span
    kept: Sequence[Spans]


def training_texts(data: PublicData) -> dict[str, str]:
    texts = {article["id"]: article["body"] for article in data.training_articles}
    for row in data.treebank("wikipedia-train") + data.training_blogs:
        texts[row["id"]] = "".join(row["bunsetsu"])
    return texts


def read_labels(path: Path) -> list[Label]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [Label(**json.loads(line)) for line in content.splitlines()]


def write_teacher_labels(labels: Iterable[Label]) -> None:
    lines = (json.dumps(vars(label), separators=(",", ":")) for label in labels)
    TEACHER_LABELS.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def examples_in(path: Path, data: PublicData, parser: Parser) -> list[Example]:
    texts, labels = training_texts(data), read_labels(path)
    sentences = parser.parse([texts[label.id][slice(*label.sentence)] for label in labels])
    return [
        Example(sentence, sentence.words_in(spans))
        for label, sentence in zip(labels, sentences, strict=True)
        for spans in label.kept
    ]
