"""Retraining the shipped parser on a project's corrected trees."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import SenteiError
from core.i18n import tr
from core.language.parser.examples import example_from_tree
from core.language.parser.fitting import Schedule, fit
from core.language.parser.model_files import load_network, save_network
from core.language.parser.parser import Parser
from core.language.parser.scoring import dependency_f1
from core.language.parser_folder import SHIPPED_FOLDER
from core.language.sentence import Sentence
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.progress import SILENT, Progress

FEWEST_TREES = 10
HELD_BACK_SHARE = 0.2
MOST_HELD_BACK = 500
# Gentle, because the treebanks are not at hand to keep the parser from forgetting them.
SCHEDULE = Schedule(epochs=8, learning_rate=2e-4, dropout=0.2, words_per_batch=300)


@dataclass(frozen=True)
class Retraining:
    trained_trees: int
    held_back_trees: int
    # Dependency F1 from raw text on the held-back trees, 0 to 100.
    f1_before: float
    f1_after: float


def retrain_parser(
    corrected: Sequence[Sentence],
    folder: Path,
    progress: Progress = SILENT,
    user_dictionary: UserDictionary = NO_USER_WORDS,
) -> Retraining:
    """Saves to `folder`, for `Parser.load`. Each epoch measures `loss` and `f1`."""
    trees = list({sentence.text: sentence for sentence in corrected if sentence.words}.values())
    if len(trees) < FEWEST_TREES:
        raise SenteiError(
            tr(
                "Retraining the parser needs {needed} corrected trees; there are {count}",
                needed=FEWEST_TREES,
                count=len(trees),
            )
        )
    random.Random(SCHEDULE.seed).shuffle(trees)
    cut = min(round(HELD_BACK_SHARE * len(trees)), MOST_HELD_BACK)
    held_back, examples = trees[:cut], [example_from_tree(sentence) for sentence in trees[cut:]]

    parser = Parser(load_network(SHIPPED_FOLDER), "", user_dictionary)
    before = after = _f1(parser, held_back)
    for epoch, loss in enumerate(fit(parser.network, examples, SCHEDULE, progress), 1):
        after = _f1(parser, held_back)
        progress.measure(epoch, loss=loss, f1=after)
    save_network(parser.network, folder)
    return Retraining(len(examples), len(held_back), before, after)


def _f1(parser: Parser, expected: Sequence[Sentence]) -> float:
    found = parser.parse([sentence.text for sentence in expected])
    return dependency_f1((s.tree for s in found), (s.tree for s in expected))
