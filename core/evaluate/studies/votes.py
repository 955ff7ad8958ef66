"""Yes-or-no judgements by majority: Tables 5 to 7 of the title paper."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from core.evaluate.studies.ratings import Ratings, ShownText
from core.evaluate.studies.study import Study


@dataclass(frozen=True)
class Votes:
    """For one system and criterion, over the articles whose candidates all have their full panel's votes."""

    candidates: int
    # Table 5: candidates with at least 1, 2, ... yes votes.
    at_least: tuple[int, ...]
    articles: int
    # Table 6: articles with a candidate that the majority accepts.
    articles_with_one: int
    # Table 7: the mean share of an article's candidates that the majority accepts.
    mean_share: float | None


def majority_of(raters: int) -> int:
    return raters // 2 + 1


def count_votes(study: Study, ratings: Ratings, texts: Sequence[ShownText]) -> list[Votes]:
    """One per system. Of more votes than planned, the first to arrive count."""
    panel = study.plan.raters_per_item
    given, votes = ratings.as_given, defaultdict[int, list[int]](list)
    for text, score in zip(given.text.tolist(), given.score.tolist(), strict=True):
        votes[text].append(int(score))
    waiting = {text.item for number, text in enumerate(texts) if len(votes[number]) < panel}
    articles = [item for item in range(len(study.items)) if item not in waiting] if len(given.text) else []
    yeses: dict[str, dict[int, list[int]]] = {
        system: {item: [] for item in articles} for system in study.systems
    }
    for number, text in enumerate(texts):
        for output in text.outputs if text.item not in waiting else ():
            yeses[output.system][text.item].append(sum(votes[number][:panel]))
    return [_tally(list(by_article.values()), panel) for by_article in yeses.values()]


def _tally(yeses_by_article: Sequence[Sequence[int]], panel: int) -> Votes:
    yeses = [count for article in yeses_by_article for count in article]
    shares = [
        fmean(count >= majority_of(panel) for count in article) for article in yeses_by_article if article
    ]
    return Votes(
        candidates=len(yeses),
        at_least=tuple(sum(count >= least for count in yeses) for least in range(1, panel + 1)),
        articles=len(yeses_by_article),
        articles_with_one=sum(share > 0 for share in shares),
        mean_share=fmean(shares) if shares else None,
    )
