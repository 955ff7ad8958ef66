"""`python -m recipes.sample` refreshes the sample's trees and rated outputs from the shipped models."""

import json

from core.compress.base import Limit
from storage.formats.atomic import write_text
from workflows.compress import compress_texts
from workflows.pairs_analyser import parse_texts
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
    limits = [Limit(len(article["references"][RATED_REFERENCE])) for article in articles[RATED_ARTICLES]]
    for system in RATED_SYSTEMS:
        compressions = compress_texts(None, system, sources[RATED_ARTICLES], limits)
        for row, compression in zip(rows[RATED_ARTICLES], compressions, strict=True):
            row.setdefault("outputs", {})[system] = compression.text
    return rows


if __name__ == "__main__":
    write_text(ANALYSES, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in analyses()))
