"""`python -m recipes.sample` refreshes the sample's trees and rated outputs from the shipped models."""

import json

from core.compress.base import Limit
from core.evaluate.cases import Against, Scoring
from core.evaluate.rouge import rouge
from core.evaluate.studies.items import REFERENCE
from storage.formats.atomic import write_text
from workflows.compress.compressing import compress_texts
from workflows.language.analyser import parse_texts
from workflows.sample import ANALYSES, ARTICLES, RATED_REFERENCE, Row, read_rows, source_of

RATED_SYSTEMS = ("sentei", "leninit", "tree-base")
RATED_ARTICLES = slice(2, 14, 2)


def analyses() -> list[Row]:
    articles = read_rows(ARTICLES)
    sources = [source_of(article) for article in articles]
    rows: list[Row] = [
        {"id": article["id"], **sentence.tree._asdict()}
        for article, sentence in zip(articles, parse_texts(None, sources), strict=True)
    ]
    rated = articles[RATED_ARTICLES]
    texts = {REFERENCE: [article["references"][RATED_REFERENCE] for article in rated]}
    limits = [Limit(len(reference)) for reference in texts[REFERENCE]]
    for system in RATED_SYSTEMS:
        texts[system] = [each.text for each in compress_texts(None, system, sources[RATED_ARTICLES], limits)]
    for index, (row, article) in enumerate(zip(rows[RATED_ARTICLES], rated, strict=True)):
        row["outputs"] = [
            _output(system, each[index], article["references"]) for system, each in texts.items()
        ]
    return rows


def _output(system: str, text: str, references: list[str]) -> Row:
    """Scored here, because importing the scorer would double the time of a first start."""
    return {"system": system, "text": text, "rouge": rouge(text, references, Scoring(against=Against.MEAN))}


if __name__ == "__main__":
    write_text(ANALYSES, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in analyses()))
