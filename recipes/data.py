"""The public data that the shipped models are made from, and the part of it that is never trained on."""

import gzip
import json
import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

DEFAULT_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
HELD_OUT_SEED = 2027
HELD_OUT_SIZE = 300

Row = dict[str, Any]


@dataclass(frozen=True)
class PublicData:
    folder: Path = DEFAULT_FOLDER

    def rows(self, name: str) -> list[Row]:
        opener = gzip.open if name.endswith(".gz") else open
        with opener(self.folder / name, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def references(self, split: str) -> list[Row]:
        return self.rows(f"references/{split}.jsonl")

    def treebank(self, name: str) -> list[Row]:
        return self.rows(f"treebank/{name}.jsonl.gz")

    @cached_property
    def articles(self) -> list[Row]:
        return self.rows("wikinews/articles.jsonl.gz")

    @cached_property
    def held_out_articles(self) -> list[Row]:
        return _held_out(self._articles_without_references)

    @cached_property
    def training_articles(self) -> list[Row]:
        """Compared by opening, since a few articles stand twice under different ids."""
        held_out = {_opening(article["body"]) for article in self.held_out_articles}
        return [a for a in self._articles_without_references if _opening(a["body"]) not in held_out]

    @cached_property
    def held_out_blogs(self) -> list[Row]:
        return _held_out(self.treebank("blogs-train"))

    @cached_property
    def training_blogs(self) -> list[Row]:
        held_out = {"".join(row["bunsetsu"]) for row in self.held_out_blogs}
        return [row for row in self.treebank("blogs-train") if "".join(row["bunsetsu"]) not in held_out]

    @cached_property
    def _articles_without_references(self) -> list[Row]:
        references = self.references("dev") + self.references("test")
        ids = {row["id"] for row in references}
        return [
            article
            for article in self.articles
            if article["id"] not in ids and not any(row["source"] in article["body"] for row in references)
        ]


def _held_out(rows: list[Row]) -> list[Row]:
    return random.Random(HELD_OUT_SEED).sample(rows, HELD_OUT_SIZE)


def _opening(body: str) -> str:
    return body[:60]
