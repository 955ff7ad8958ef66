"""`grounded`, from an article to its ranked candidates."""

from collections.abc import Sequence

from core.compress.base import Compression, Compressor, Limit, Request
from core.i18n import tr
from core.language.grammar.rules import members
from core.titles.document import Document
from core.titles.grounded.frames import pattern_name
from core.titles.grounded.proposals import Evidence, Proposal, propose_compression, propose_fillings
from core.titles.grounded.ranker import score_proposal
from core.titles.grounded.salience import Salience
from core.titles.key_words import document_nouns, rank_by_svm, rank_nouns, score_evenly
from core.titles.model import TitleModel
from core.titles.summary import Candidate, Origin, Summary

MOST_CANDIDATES = 10


def compress_openings(
    documents: Sequence[Document], compressor: Compressor, length: int
) -> list[Compression]:
    """Of each first sentence. Its full stop is taken off afterwards, so it gets one character more."""
    sentences = [document.sentences[0] for document in documents]
    return compressor.compress([Request(s, Limit(length + s.text.endswith("。"))) for s in sentences])


def gather_evidence(document: Document, model: TitleModel) -> Evidence:
    salience = Salience(document, model.statistics)
    chances = [salience.chances(number, model.salience) for number in range(len(salience.outlines))]
    nouns = rank_nouns(document_nouns(document), model.statistics, rank_by_svm(document, model.svm))
    return Evidence(
        salience.outlines, chances, score_evenly(nouns), model.statistics, model.headline_patterns
    )


def propose(evidence: Evidence, compression: Compression | None, length: int) -> list[Proposal]:
    """A fragment is proposed only when there is nothing else."""
    proposals = propose_fillings(evidence, length)
    if compression and not (compression.fragment and proposals):
        compressed = propose_compression(evidence.outlines[0], compression)
        if 0 < len(compressed.wording.text) <= length:
            proposals.append(compressed)
    return proposals


def summarise_grounded(
    document: Document, model: TitleModel, length: int, compression: Compression | None
) -> Summary:
    evidence = gather_evidence(document, model)
    proposals = propose(evidence, compression, length)
    is_fallback = not any(proposal.filled for proposal in proposals)
    scored = [(score_proposal(each, evidence, model.ranker), each) for each in proposals]
    # Of proposals with the same words, such as A、Bを… and AがBを…, only the best is shown.
    candidates: dict[object, Candidate] = {}
    for score, proposal in sorted(scored, key=lambda pair: -pair[0]):
        candidate = _candidate(proposal, score, document, is_fallback)
        if all(candidate.text != other.text for other in candidates.values()):
            candidates.setdefault(candidate.evidence, candidate)
    note = ""
    if is_fallback and candidates:
        note = tr("No pattern could be filled safely, so this is a compression of the first sentence.")
    elif is_fallback:
        note = tr("No pattern could be filled safely within {length} characters.", length=length)
    return Summary(tuple(candidates.values())[:MOST_CANDIDATES], tuple(evidence.key_words), note)


def _candidate(proposal: Proposal, score: float, document: Document, is_fallback: bool) -> Candidate:
    offset, filled = document.starts[proposal.sentence], proposal.filled
    spans = document.sentences[proposal.sentence].spans_of(members(proposal.wording.words))
    evidence = tuple((offset + start, offset + end) for start, end in spans)
    if filled is None:
        return Candidate(
            proposal.wording.text, Origin.FALLBACK if is_fallback else Origin.COMPRESSOR, evidence, score
        )
    return Candidate(
        proposal.wording.text, Origin.PATTERN, evidence, score, pattern_name(filled.frame, filled.ending)
    )
