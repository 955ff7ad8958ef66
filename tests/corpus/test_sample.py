import subprocess
import sys
from functools import reduce
from operator import or_
from pathlib import Path

import pytest

from core.language.alignment import align
from core.pairs.filters import Filter
from core.pairs.methods import DEFAULT_METHOD
from core.pairs.shared_words import MatchKind
from storage.pairs.stored import read_pairs
from storage.references import read_sets
from workflows.pairs.examples import ExampleChoice, PairExamples
from workflows.sample import ANALYSES, ARTICLES, read_rows, sample_project, source_of


def test_sixty_articles_have_three_deletion_only_references():
    rows = [row for row in read_rows(ARTICLES) if "references" in row]
    assert len(rows) >= 60
    for row in rows:
        short, middle, long = row["references"]
        assert len(short) < len(middle) < len(long) < len(source_of(row))
        assert all(align(source_of(row), reference) for reference in row["references"])


def test_it_shows_every_kind_of_match_and_every_filter(sample):
    with sample.reading() as db:
        pairs = read_pairs(db, range(1, 200))
    assert len(pairs) == len(read_rows(ARTICLES))
    assert {kind for pair in pairs for kind in pair.match_kinds} == set(MatchKind) - {MatchKind.MANUAL}
    assert set(reduce(or_, (pair.failed[DEFAULT_METHOD] for pair in pairs))) == set(Filter)


def test_it_has_sets_to_score_on_and_pairs_left_to_train_on(sample):
    with sample.reading() as db:
        assert {(each.role, each.sources) for each in read_sets(db)} == {("dev", 30), ("test", 30)}
    assert len(PairExamples(sample, ExampleChoice())) >= 40


def test_the_users_copy_is_made_once_as_one_file_and_without_models():
    script = (
        "import sys, workflows.sample as s; s.sample_project(); print({'torch', 'nltk'} & set(sys.modules))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert ran.stdout == "set()\n", ran.stderr
    made = sample_project().stat()
    assert list(sample_project().parent.iterdir()) == [sample_project()]
    assert sample_project().stat().st_ino == made.st_ino


@pytest.mark.slow
def test_its_trees_are_the_shipped_parsers(parser):
    parsed = parser.parse([source_of(row) for row in read_rows(ARTICLES)])
    stored = [(tuple(row["ends"]), tuple(row["heads"])) for row in read_rows(ANALYSES)]
    assert [sentence.tree for sentence in parsed] == stored, "run `python -m recipes.sample`"
