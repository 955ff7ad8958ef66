"""The model-labelled compressions, joined again to the text that their spans point into."""

import json
from pathlib import Path

from core.compress.base import Example
from core.language.parser import Parser
from recipes.data import PublicData

LABELS = Path(__file__).parent / "labels" / "compressions.jsonl"


def labelled_examples(data: PublicData, parser: Parser) -> list[Example]:
    texts = {article["id"]: article["body"] for article in data.training_articles}
    for row in data.treebank("wikipedia-train") + data.training_blogs:
        texts[row["id"]] = "".join(row["bunsetsu"])
    rows = [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]
    sentences = parser.parse([texts[row["id"]][slice(*row["sentence"])] for row in rows])
    return [
        Example(sentence, sentence.words_in(spans))
        for row, sentence in zip(rows, sentences, strict=True)
        for spans in row["kept"]
    ]
