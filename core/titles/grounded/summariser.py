"""`grounded`, from an article to its ranked candidates."""

from collections.abc import Sequence

from core.compress.base import Compressor
from core.i18n import tr
from core.language.grammar.rules import members
from core.titles.document import Document
from core.titles.grounded.compressions import propose_compressions
from core.titles.grounded.evidence import Evidence, gather_evidence
from core.titles.grounded.proposals import Proposal, propose_fillings
from core.titles.grounded.ranker import score_proposal
from core.titles.model import TitleModel
from core.titles.summary import Candidate, Origin, Summary

MOST_CANDIDATES = 10


def summarise_grounded(
    documents: Sequence[Document], model: TitleModel, length: int, compressor: Compressor | None
) -> list[Summary]:
    evidence = [gather_evidence(document, model) for document in documents]
    return [
        _summary(each, proposals, length)
        for each, proposals in zip(evidence, propose(evidence, length, compressor), strict=True)
    ]


def propose(articles: Sequence[Evidence], length: int, compressor: Compressor | None) -> list[list[Proposal]]:
    """By article. An unsafe compression is proposed only when there is nothing else."""
    compressions = (
        propose_compressions(articles, length, compressor) if compressor else [[] for _ in articles]
    )
    found = []
    for evidence, own in zip(articles, compressions, strict=True):
        sound = propose_fillings(evidence, length) + [each for each in own if each.is_safe]
        found.append(sound or own)
    return found


def _summary(evidence: Evidence, proposals: list[Proposal], length: int) -> Summary:
    is_fallback = not any(proposal.filled for proposal in proposals)
    scored = [(score_proposal(each, evidence), each) for each in proposals]
    # Of proposals with the same words, such as A、Bを… and AがBを…, only the best is shown.
    candidates: dict[object, Candidate] = {}
    for score, proposal in sorted(scored, key=lambda pair: -pair[0]):
        candidate = _candidate(proposal, score, evidence.document, is_fallback)
        if all(candidate.text != other.text for other in candidates.values()):
            candidates.setdefault(candidate.evidence, candidate)
    note = ""
    if is_fallback and candidates:
        note = tr("No pattern could be filled safely, so this is a compression of the first sentence.")
    elif is_fallback:
        note = tr("No pattern could be filled safely within {length} characters.", length=length)
    return Summary(tuple(candidates.values())[:MOST_CANDIDATES], tuple(evidence.key_words), note)


def _candidate(proposal: Proposal, score: float, document: Document, is_fallback: bool) -> Candidate:
    offset = document.starts[proposal.sentence]
    spans = document.sentences[proposal.sentence].spans_of(members(proposal.wording.words))
    evidence = tuple((offset + start, offset + end) for start, end in spans)
    origin = Origin.PATTERN if proposal.filled else Origin.FALLBACK if is_fallback else Origin.COMPRESSOR
    return Candidate(proposal.wording.text, origin, evidence, score, proposal.pattern)
