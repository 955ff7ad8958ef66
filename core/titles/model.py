"""All that both methods learn, and its files."""

import json
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from core.compress.model_files import DESCRIPTION_FILE, reading_model, write_description
from core.titles.clusters import NounClusters
from core.titles.grounded.frames import Ending, HeadlinePatterns
from core.titles.linear import Weights
from core.titles.nouns import Tag
from core.titles.patterns import Slot, TitlePattern
from core.titles.statistics import CorpusStatistics, Transitions
from resources import SHIPPED_MODELS

SYSTEM = "titles"
SHIPPED_FOLDER = SHIPPED_MODELS / SYSTEM
# Every model shares the shipped one.
THESAURUS_FILE = SHIPPED_FOLDER / "thesaurus.json"


@dataclass(frozen=True)
class TitleModel:
    statistics: CorpusStatistics
    clusters: NounClusters
    svm: Weights
    # With the number of titles that gave each.
    patterns: dict[TitlePattern, int]
    headline_patterns: HeadlinePatterns
    salience: Weights
    ranker: Weights

    def without(self, names: frozenset[str]) -> "TitleModel":
        """Less the patterns that the user has switched off."""
        if not names:
            return self
        patterns = {
            pattern: count for pattern, count in self.patterns.items() if pattern.notation not in names
        }
        return replace(self, patterns=patterns, headline_patterns=self.headline_patterns.without(names))

    def save(self, folder: Path) -> None:
        statistics = self.statistics
        description = {
            "articles": statistics.articles,
            "nouns": statistics.nouns,
            "bigrams": statistics.bigrams.counts,
            "connections": statistics.connections.counts,
            "clusters": self.clusters.corpus,
            "svm": self.svm,
            "patterns": [(pattern.slots, count) for pattern, count in self.patterns.items()],
            "frames": list(self.headline_patterns.frames.items()),
            "endings": {ending.name: count for ending, count in self.headline_patterns.endings.items()},
            "salience": self.salience,
            "ranker": self.ranker,
        }
        write_description(folder, SYSTEM, description)


def load_title_model(folder: Path | None = None) -> TitleModel:
    """The shipped model, or the one in `folder`. It stays loaded until its file changes."""
    folder = folder or SHIPPED_FOLDER
    path = folder / DESCRIPTION_FILE
    return _load(folder, path.stat().st_mtime_ns if path.is_file() else 0)


@cache
def load_thesaurus() -> dict[str, str]:
    thesaurus: dict[str, str] = json.loads(THESAURUS_FILE.read_text(encoding="utf-8"))
    return thesaurus


@lru_cache(maxsize=2)
def _load(folder: Path, _modified: int) -> TitleModel:
    with reading_model(folder) as stored:
        nouns, bigrams, connections = (_counts(stored[name]) for name in ("nouns", "bigrams", "connections"))
        svm, salience, ranker = (_weights(stored[name]) for name in ("svm", "salience", "ranker"))
        frames = {_texts(frame): max(int(count), 1) for frame, count in stored["frames"]}
        endings = {Ending[name]: count for name, count in _counts(stored["endings"]).items()}
        return TitleModel(
            CorpusStatistics(
                max(int(stored["articles"]), 1), nouns, Transitions(bigrams), Transitions(connections)
            ),
            NounClusters(load_thesaurus(), {noun: str(ids) for noun, ids in stored["clusters"].items()}),
            svm,
            {_pattern(slots): int(count) for slots, count in stored["patterns"]},
            HeadlinePatterns(frames, endings),
            salience,
            ranker,
        )


def _counts(stored: dict[str, int]) -> dict[str, int]:
    if min(stored.values(), default=1) < 1:
        raise ValueError("count")
    return stored


def _weights(stored: dict[str, float]) -> dict[str, float]:
    return {name: float(weight) for name, weight in stored.items()}


def _pattern(stored: list[tuple[str, int, list[str], list[str], list[str], bool]]) -> TitlePattern:
    slots = tuple(
        Slot(Tag(tag), int(head), _texts(ending), _texts(thesaurus), _texts(corpus), bool(is_key))
        for tag, head, ending, thesaurus, corpus, is_key in stored
    )
    if not any(slot.is_key for slot in slots) or not all(-1 <= slot.head < len(slots) for slot in slots):
        raise ValueError("pattern")
    return TitlePattern(slots)


def _texts(stored: list[str]) -> tuple[str, ...]:
    return tuple(map(str, stored))
