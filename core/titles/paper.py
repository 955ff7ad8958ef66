"""The paper's method from an article to its candidates (3.2 and 3.3), faults included."""

from collections.abc import Sequence
from itertools import islice

from core.i18n import tr
from core.spans import merged
from core.titles.document import Document
from core.titles.filling import (
    Choices,
    Filling,
    SupportingWords,
    all_fillings,
    count_fillings,
    fill_slots,
    fillings_best_first,
)
from core.titles.key_words import (
    better_half_by_idf,
    document_nouns,
    rank_by_svm,
    rank_nouns,
    score_by_formula_1,
)
from core.titles.model import TitleModel
from core.titles.readability import rank_fillings
from core.titles.summary import Candidate, Origin, Summary

KEY_WORDS = 3
CANDIDATES_PER_KEY_WORD = 10
MOST_FILLINGS = 2000


def summarise_by_paper(document: Document, model: TitleModel, length: int | None = None) -> Summary:
    """The paper has no length limit; with one, longer candidates are left out after ranking."""
    nouns = {noun.text: noun for noun in document_nouns(document)}
    ranked = rank_nouns(nouns.values(), model.statistics, rank_by_svm(document, model.svm))
    key_words = score_by_formula_1(better_half_by_idf(ranked))
    words = SupportingWords(document, nouns.values(), model.clusters)
    groups: list[list[Candidate]] = []
    note = ""
    for key_word in key_words:
        key = nouns[key_word.text]
        choices = fill_slots(key, model.clusters.ids_of(key.text, key.representative), model.patterns, words)
        if count_fillings(choices) > MOST_FILLINGS:
            note = tr(
                "A key word had over {count} fillings, so they were searched best-first.", count=MOST_FILLINGS
            )
        if candidates := _best_candidates(key.text, _list_fillings(choices, model), model, length):
            groups.append(candidates)
        if len(groups) == KEY_WORDS:
            break
    if not groups:
        note = tr("No title pattern could be filled with this article's words.")
    return Summary(tuple(candidate for group in groups for candidate in group), tuple(key_words), note)


def _list_fillings(choices: Sequence[Choices], model: TitleModel) -> list[Filling]:
    if count_fillings(choices) <= MOST_FILLINGS:
        return list(all_fillings(choices))
    bigrams = model.statistics.bigrams
    return list(islice(fillings_best_first(choices, lambda f: bigrams.cost_of(f.words)), MOST_FILLINGS))


def _best_candidates(
    key_word: str, fillings: Sequence[Filling], model: TitleModel, length: int | None
) -> list[Candidate]:
    best: dict[str, Candidate] = {}
    for cost, filling in rank_fillings(fillings, model.statistics):
        text = filling.text
        if text not in best and (length is None or len(text) <= length):
            evidence = merged(filler.span for filler in filling.fillers)
            best[text] = Candidate(text, Origin.PATTERN, evidence, cost, filling.pattern.outline, key_word)
        if len(best) == CANDIDATES_PER_KEY_WORD:
            break
    return list(best.values())
