"""Pairs with trees given here, so that no test depends on the parser's weights."""

import shutil
from itertools import accumulate

import pytest

from core.article import Article
from core.language.sentence import Tree
from storage.articles import add_articles, count_articles
from storage.pairs.building import ImportedTree, save_imported_trees
from storage.project import Project
from workflows.corrections import editing as corrections
from workflows.corrections.review import Queue, queue_page
from workflows.pairs.build import build_pairs

TOWNS = ["札幌", "仙台", "横浜", "金沢", "神戸", "広島", "高松", "熊本", "那覇", "函館"]
BUILDINGS = ["図書館", "体育館", "病院"]
SOURCE = "地元の|関係者の|話に|よると、|{town}市は|3日、|駅前の|広場で|新しい|{building}を|建設した。"
HEADS = (1, 2, 3, 10, 10, 10, 7, 10, 9, 10, -1)
NEWS = [
    (f"{town}市が{building}を建設", SOURCE.format(town=town, building=building), HEADS)
    for building in BUILDINGS
    for town in TOWNS
]


def add_news(project, news, before="", build=True):
    """Each is a headline, the source's bunsetsu and their heads."""
    with project.writing() as db:
        first, trees = count_articles(db) + 1, {}
        for number, (headline, text, heads) in enumerate(news, first):
            source, ends = text.replace("|", ""), tuple(accumulate(map(len, text.split("|"))))
            add_articles(
                db,
                [
                    Article(
                        headline, f"{before}{source}来春に開く。", f"記事{number}", f"{2000 + number}-04-01"
                    )
                ],
            )
            trees[number] = ImportedTree((len(before), len(before) + len(source)), Tree(ends, heads))
        if build:
            save_imported_trees(db, trees)
    if build:
        build_pairs(project, jobs=1)


class Annotator:
    def __init__(self, project, name):
        self.project, self.name = project, name

    @property
    def ids(self):
        """By own id, which is the same in every file."""
        return {self.open(each).stored.own_id: each for each in queue_page(self.project, Queue())}

    def open(self, article_id):
        return corrections.open_pair(self.project, self.name, article_id)

    def accept(self, article_id):
        corrections.accept_pair(self.project, self.open(article_id))

    def reject(self, article_id):
        corrections.reject_pair(self.project, self.open(article_id))

    def toggle(self, article_id, bunsetsu):
        pair = self.open(article_id)
        corrections.correct_pair(self.project, pair, pair.draft.toggle_bunsetsu(bunsetsu))

    def mark(self, article_id, note):
        corrections.mark_pair(self.project, self.open(article_id), note=note, flagged=True)

    def undo(self):
        step = corrections.find_step(self.project, self.name, undo=True)
        corrections.replay_step(self.project, step, undo=True)


@pytest.fixture(scope="session")
def built_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "news.sentei"
    with pytest.MonkeyPatch.context() as patch, Project.create(path) as project:
        patch.setenv("XDG_CACHE_HOME", str(path.parent))
        add_news(project, NEWS)
    return path


@pytest.fixture
def built(built_file, tmp_path):
    with Project.open(shutil.copy(built_file, tmp_path / "記事 news.sentei")) as copy:
        yield copy


@pytest.fixture
def add():
    return add_news


@pytest.fixture
def news():
    return NEWS


@pytest.fixture
def person():
    return Annotator


@pytest.fixture
def team(built, tmp_path):
    """Two annotators, each with an open slice of all the pairs, under the project's own ids."""
    from workflows.teams.slices import HandOut, hand_out

    first, second = hand_out(built, tmp_path / "配布", HandOut(("青木", "井上"), overlap_percent=100))
    with Project.open(first.path) as one, Project.open(second.path) as other:
        yield Annotator(one, first.annotator), Annotator(other, second.annotator)
