"""Noun clusters from a thesaurus and from the corpus (paper, 3.1.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_LEAVES = 150
MOST_CORPUS_CLUSTERS = 300
FEWEST_ARTICLES_PER_NOUN = 3
NOUNS_PER_CLUSTER = 20
DIMENSIONS = 64


class ClusterIds(NamedTuple):
    thesaurus: tuple[str, ...]
    corpus: tuple[str, ...]


@dataclass(frozen=True)
class NounClusters:
    # A noun's cluster ids, separated by spaces.
    thesaurus: Mapping[str, str]
    corpus: Mapping[str, str]

    def ids_of(self, text: str, representative: str) -> ClusterIds:
        """A compound that is not listed takes the ids of its representative noun."""
        tables = (self.thesaurus, self.corpus)
        return ClusterIds(*(tuple((t.get(text) or t.get(representative, "")).split()) for t in tables))


def cluster_thesaurus(
    senses: Iterable[tuple[str, str]], hypernyms: Iterable[tuple[str, str]], most_leaves: int = MOST_LEAVES
) -> dict[str, str]:
    """The largest subtrees of at most `most_leaves` leaves. A concept keeps only its first parent."""
    parents: dict[str, str] = {}
    for concept, parent in hypernyms:
        parents.setdefault(concept, parent)
    leaves = Counter(
        ancestor for leaf in parents.keys() - set(parents.values()) for ancestor in _upwards(leaf, parents)
    )
    clusters: defaultdict[str, set[str]] = defaultdict(set)
    for noun, concept in senses:
        small = [ancestor for ancestor in _upwards(concept, parents) if leaves[ancestor] <= most_leaves]
        clusters[noun].add(f"{int(small[-1] if small else concept):x}")
    return {noun: " ".join(sorted(ids)) for noun, ids in clusters.items()}


def cluster_corpus(articles: Sequence[Mapping[str, int]]) -> dict[str, str]:
    """Groups nouns by how often each article uses them."""
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    spread = Counter(noun for counts in articles for noun in counts)
    common = {noun for noun, count in spread.items() if count >= FEWEST_ARTICLES_PER_NOUN}
    if not common:
        return {}
    vectorizer = DictVectorizer()
    counts = vectorizer.fit_transform({n: c for n, c in own.items() if n in common} for own in articles)
    directions, weights, _ = randomized_svd(normalize(counts.T.log1p()), DIMENSIONS, random_state=0)
    vectors = normalize(directions * weights)
    distinct = len({row.round(4).tobytes() for row in vectors})
    size = min(max(distinct // NOUNS_PER_CLUSTER, 1), MOST_CORPUS_CLUSTERS)
    labels = MiniBatchKMeans(size, random_state=0, n_init=1).fit_predict(vectors)
    return dict(zip(vectorizer.feature_names_, map(str, labels), strict=True))


def _upwards(concept: str, parents: Mapping[str, str]) -> list[str]:
    path = [concept]
    while (parent := parents.get(path[-1])) and parent not in path:
        path.append(parent)
    return path
