"""What is known about one article before anything is proposed."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.titles.document import Document
from core.titles.grounded.outline import Outline
from core.titles.grounded.salience import Salience
from core.titles.key_words import document_nouns, rank_by_svm, rank_nouns, score_evenly
from core.titles.model import TitleModel
from core.titles.summary import KeyWord


@dataclass(frozen=True)
class Evidence:
    document: Document
    model: TitleModel
    # Of its opening sentences; and each of their words' chance of being in the headline.
    outlines: Sequence[Outline]
    chances: Sequence[Sequence[float]]
    key_words: Sequence[KeyWord]


def gather_evidence(document: Document, model: TitleModel) -> Evidence:
    salience = Salience(document, model.statistics)
    chances = [salience.chances(number, model.salience) for number in range(len(salience.outlines))]
    nouns = rank_nouns(document_nouns(document), model.statistics, rank_by_svm(document, model.svm))
    return Evidence(document, model, salience.outlines, chances, score_evenly(nouns))
