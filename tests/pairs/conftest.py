import pytest

from core.article import Article
from storage.articles import add_articles
from workflows.pairs.build import build_pairs

TOWNS = ("札幌", "仙台", "横浜", "金沢", "神戸", "広島", "高松", "熊本")
OPENING = "関係者の話によると、長い議論を経て、"
ODD = [
    Article("地震で100%の店が休業", f"{OPENING}地震で100%の店が休業した。", "percent"),
    Article("ＮＨＫが番組 a_b を放送", f'{OPENING}NHKが"<b>"という局で番組a_bを放送した。', "markup"),
    Article("五輪の聖火が到着", f"{OPENING}オリンピックの炎が到着した。", "olympics"),
    Article("新しい駅は開業するか", f"{OPENING}新しい駅は開業すると決まった。", "question"),
    Article("とても長い文の記事", "長い" * 10_000 + "。", "long"),
]


@pytest.fixture
def news(project):
    """Eight good articles with ids 1 to 8, then the odd ones."""
    good = [
        Article(f"{town}市が図書館を建設", f"　{OPENING}{town}市が駅前で図書館を建設した。開館は来年。", town, f"200{n}-01-01", "朝刊" if n % 2 else "夕刊")
        for n, town in enumerate(TOWNS)
    ]  # fmt: skip
    with project.writing() as db:
        add_articles(db, good + ODD)
    return project


@pytest.fixture
def built(news):
    build_pairs(news, jobs=1)
    return news
