"""The sample project. Its trees and systems' outputs are shipped with it, so making it loads no model."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_data_path

from core.article import Article
from core.evaluate.references import MODEL_LABELLED, Reference, Role, Source
from core.evaluate.studies.items import Item, Output
from core.evaluate.studies.plan import Plan
from core.i18n import tr
from core.language.sentence import Tree
from core.language.splitting import first_sentence
from resources import RESOURCES
from storage.articles import add_articles
from storage.pairs.building import ImportedTree, WaitingArticle, add_build, save_batch
from storage.pairs.vocabulary import add_word_counts
from storage.project import SUFFIX, Project
from storage.references import add_sources, ensure_set
from workflows.corpus.overview import FICTIONAL_PUBLISHER
from workflows.language.analyser import project_analyser
from workflows.pairs.batch import BatchBuilder
from workflows.studies.creation import create_study

NAME = "Sample (fictional news)"
ARTICLES = RESOURCES / "sample" / "articles.jsonl"
ANALYSES = RESOURCES / "sample" / "analyses.jsonl"
# Which of an article's references, shortest first, is rated and sets the systems' limit.
RATED_REFERENCE = 1

Row = dict[str, Any]


def sample_project() -> Path:
    """The user's own copy, made on first use."""
    target = user_data_path("sentei", ensure_exists=True) / f"{NAME}{SUFFIX}"
    if not target.exists():
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / target.name
            create_sample(draft)
            # Another window may have made one meanwhile.
            if not target.exists():
                draft.rename(target)
    return target


def create_sample(path: Path) -> None:
    rows = [
        article | analysis for article, analysis in zip(read_rows(ARTICLES), read_rows(ANALYSES), strict=True)
    ]
    with Project.create(path) as project:
        _add_articles_and_pairs(project, rows)
        _add_references(project, rows)
        _add_study(project, rows)


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def source_of(row: Row) -> str:
    return str(row["body"][slice(*first_sentence(row["body"]))])


def _add_articles_and_pairs(project: Project, rows: list[Row]) -> None:
    analyser = project_analyser(project)
    waiting = [
        WaitingArticle(
            number,
            row["headline"],
            row["body"],
            ImportedTree(first_sentence(row["body"]), Tree(tuple(row["ends"]), tuple(row["heads"]))),
        )
        for number, row in enumerate(rows, 1)
    ]
    articles = [
        Article(row["headline"], row["body"], row["id"], row["date"], FICTIONAL_PUBLISHER, row["section"])
        for row in rows
    ]
    with project.writing() as db:
        add_articles(db, articles)
        batch, word_counts = BatchBuilder(analyser, add_build(db, analyser.version))(waiting)
        save_batch(db, batch)
        add_word_counts(db, word_counts)


def _add_references(project: Project, rows: list[Row]) -> None:
    sources = [
        Source(
            source_of(row), tuple(Reference(t, MODEL_LABELLED) for t in row["references"]), row["id"], number
        )
        for number, row in enumerate(rows, 1)
        if "references" in row
    ]
    with project.writing() as db:
        for role, share in ((Role.TEST, sources[::2]), (Role.DEV, sources[1::2])):
            add_sources(db, ensure_set(db, f"sample-{role}", role), share)


def _add_study(project: Project, rows: list[Row]) -> None:
    items = [
        Item(
            source_of(row),
            tuple(
                Output(each["system"], each["text"], rouge=tuple(each["rouge"])) for each in row["outputs"]
            ),
            row["id"],
            tuple(row["references"]),
            len(row["references"][RATED_REFERENCE]),
        )
        for row in rows
        if "outputs" in row
    ]
    plan = Plan(
        tr("Sample study"),
        practice_items=0,
        checks=False,
        origin=tr("the fictional, model-written sample articles"),
        reference_authors=MODEL_LABELLED,
    )
    create_study(project, plan, items)
