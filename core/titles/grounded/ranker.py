"""Ranks proposals by their expected overlap with the real headline, less their cost.

Every feature is a share, a mean or a yes/no, so that nothing adds up with length as the paper's costs do.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from core.language.grammar.rules import members
from core.titles.grounded.evidence import Evidence
from core.titles.grounded.frames import TOPIC
from core.titles.grounded.proposals import Proposal
from core.titles.linear import Weights
from core.titles.statistics import EDGE

Features = dict[str, float]
KEY_WORDS = 3
USUAL_HEADLINE_WORDS = 13
# What one of a wording's cost units is worth in overlap. Overlap cannot see vagueness, so it is not learned.
WEIGHT_OF_COST = 0.08
# Until headlines have taught anything, the word model's own estimate ranks.
UNTRAINED: Weights = {"expected overlap": 1.0}


def features_of(proposal: Proposal, evidence: Evidence) -> Features:
    outline, chances = evidence.outlines[proposal.sentence], evidence.chances[proposal.sentence]
    kept = [index for index in members(proposal.wording.words) if chances[index]]
    distinct = {outline.words[index].normal: chances[index] for index in kept}
    hits, surfaces, text = sum(distinct.values()), proposal.surfaces, proposal.wording.text
    features = {
        "expected overlap": 2 * hits / (len(surfaces) + USUAL_HEADLINE_WORDS),
        "precision": hits / len(surfaces),
        "coverage": hits / (sum(chances) or 1),
        "repeats": 1 - len(distinct) / max(len(kept), 1),
        "key words": sum(word.text in text for word in evidence.key_words[:KEY_WORDS]) / KEY_WORDS,
        "bigram cost": evidence.model.statistics.bigrams.cost_of([EDGE, *surfaces]) / len(surfaces) / 10,
        **{f"has {mark}": 1.0 for mark in ("、", "の") if mark in surfaces},
    }
    if (filled := proposal.filled) is None:
        return features | {"compression": 1.0}
    predicate = filled.event.predicate
    return features | {
        "frame frequency": math.log(evidence.model.headline_patterns.frames.get(filled.frame, 1)) / 10,
        "predicate": chances[predicate.core],
        "subject": float(not {TOPIC, "が", "は", "も"}.isdisjoint(filled.frame)),
    }


def score_proposal(proposal: Proposal, evidence: Evidence) -> float:
    ranker, features = evidence.model.ranker, features_of(proposal, evidence)
    overlap = sum(ranker.get(name, 0.0) * value for name, value in features.items())
    return overlap - WEIGHT_OF_COST * proposal.wording.cost


def word_overlap(first: Iterable[str], second: Iterable[str]) -> float:
    """F1 over words."""
    own, other = Counter(first), Counter(second)
    return 2 * (own & other).total() / max(own.total() + other.total(), 1)


def learn_ranker(articles: Iterable[Sequence[tuple[Features, float]]]) -> dict[str, float]:
    """Ridge regression on how each proposal's overlap with the headline differs from its rivals'."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import Ridge

    groups = [group for group in articles if len(group) > 1]
    if not groups:
        return dict(UNTRAINED)
    vectorizer = DictVectorizer(sparse=False)
    rows = vectorizer.fit_transform(features for group in groups for features, _ in group)
    names = vectorizer.feature_names_
    prior = np.array([UNTRAINED.get(name, 0.0) for name in names])
    # Learning the difference from the untrained ranker keeps a small corpus from unlearning it.
    table = np.column_stack([rows, [overlap for group in groups for _, overlap in group] - rows @ prior])
    parts = np.split(table, np.cumsum([len(group) for group in groups])[:-1])
    centred = np.concatenate([part - part.mean(0) for part in parts])
    learned = Ridge(alpha=3.0, fit_intercept=False).fit(centred[:, :-1], centred[:, -1]).coef_ + prior
    return dict(zip(names, learned.round(4).tolist(), strict=True))
