"""Rebuilds the shipped title model from Wikinews and Japanese WordNet: python -m recipes.titles"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from core.compress.model_files import write_whole
from core.compress.systems import DEFAULT_SYSTEM, load_compressor
from core.language.parser import Parser
from core.titles.clusters import cluster_thesaurus
from core.titles.document import read_documents
from core.titles.learning import ARTICLES_PER_BATCH, TitledArticle, learn_title_model
from core.titles.model import SHIPPED_FOLDER, THESAURUS_FILE
from core.titles.patterns import is_factual
from core.titles.statistics import Tally
from recipes.data import PublicData
from workflows.processes import batched, use_one_core


def build_thesaurus(data: PublicData) -> None:
    folder = data.folder / "wordnet"
    clusters = cluster_thesaurus(
        _pairs(folder / "noun-senses.tsv.gz"), _pairs(folder / "noun-hypernyms.tsv.gz")
    )
    text = json.dumps(clusters, ensure_ascii=False, separators=(",", ":"))
    write_whole(THESAURUS_FILE, f"{text}\n".encode())


def build_model(data: PublicData) -> None:
    parser, tally = Parser.load(), Tally()
    articles = [
        TitledArticle(a["headline"], a["body"], is_factual(a["headline"])) for a in data.training_articles
    ]
    for batch in batched(articles, ARTICLES_PER_BATCH):
        tally.add(Tally.of(read_documents([article.body for article in batch], parser)))
    learn_title_model(tally, articles, parser, load_compressor(DEFAULT_SYSTEM)).save(SHIPPED_FOLDER)


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            first, second = line.rstrip("\n").split("\t")
            yield first, second


if __name__ == "__main__":
    use_one_core()
    build_thesaurus(PublicData())
    build_model(PublicData())
