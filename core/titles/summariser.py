"""Articles to summaries, by any of the methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.compress.base import Compressor
from core.i18n import tr
from core.language.words import MAX_SENTENCE_LENGTH
from core.titles.document import Document, read_documents
from core.titles.grounded.salience import OPENING_SENTENCES
from core.titles.grounded.summariser import summarise_grounded
from core.titles.model import TitleModel
from core.titles.nouns import FUNCTION, MARKS
from core.titles.paper import summarise_by_paper
from core.titles.summary import DEFAULT_LENGTH, Summary, SummaryMethod

if TYPE_CHECKING:
    from core.language.parser import Parser


@dataclass(frozen=True)
class Summariser:
    model: TitleModel
    parser: "Parser"
    compressor: Compressor

    def summarise(
        self, bodies: Sequence[str], method: SummaryMethod, length: int | None = None
    ) -> list[Summary]:
        """One summary per body; where none can be made, its note says why."""
        parsed = None if method is SummaryMethod.PAPER else OPENING_SENTENCES
        documents = read_documents(bodies, self.parser, parsed)
        faults = [_fault_of(body, document) for body, document in zip(bodies, documents, strict=True)]
        readable = [document for document, fault in zip(documents, faults, strict=True) if not fault]
        summaries = iter(self._summarise(readable, method, length))
        return [Summary(note=fault) if fault else next(summaries) for fault in faults]

    def _summarise(
        self, documents: list[Document], method: SummaryMethod, length: int | None
    ) -> list[Summary]:
        if method is SummaryMethod.PAPER:
            return [summarise_by_paper(document, self.model, length) for document in documents]
        compressor = None if method is SummaryMethod.PATTERNS else self.compressor
        return summarise_grounded(documents, self.model, length or DEFAULT_LENGTH, compressor)


def _fault_of(body: str, document: Document) -> str:
    if not body.strip():
        return tr("The article is empty.")
    if not document.words:
        return tr(
            "The article has no readable sentence of up to {limit} characters.", limit=MAX_SENTENCE_LENGTH
        )
    content = (word for words in document.words for word in words if word.pos[0] not in MARKS | FUNCTION)
    if next(content, None) is None or next(content, None) is None:
        return tr("The article is too short to summarise.")
    return ""
