"""An article's body as analysed sentences, less its captions and citation lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from core.language.sentence import Sentence, Word
from core.language.splitting import sentence_spans
from core.language.words import MAX_SENTENCE_LENGTH, split_words
from core.spans import Span

if TYPE_CHECKING:
    from core.language.parser import Parser

# Only this much of a body is read, which bounds the time and memory that one article can take.
MOST_CHARACTERS = 20_000
LONGEST_SOURCE = 120

_ASIDES = r"(?:[(（\[［【][^()（）]*[)）\]］】])*"
# Running text ends in a predicate, or in a verbal noun after its argument: 新工場を建設。
_PROSE_ENDING = re.compile(
    rf"(?:[たるいだすうくむぶつぐぬずん]|[をがにでと、][一-鿿]{{2,4}}(?={_ASIDES}[。．])|予定|見通し|見込み|方針|疑い)"
    rf"{_ASIDES}[。．.！!]?{_ASIDES}$"
)
_CAPTION = re.compile(
    r"^[(（【]?(?:写真|画像|図|資料写真)[)）】:：=＝は]|[(（](?:資料|参考)(?:写真|画像)?[)）]。?$"
)
_POLITE = re.compile(r"(?:ます|です|ました|ください)[。．]?$")
_SOURCE = re.compile("によ(?:ると|れば)、(?=.{20})")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Document:
    # By sentence: its offset in the body, and its words.
    starts: tuple[int, ...]
    words: tuple[tuple[Word, ...], ...]
    # The sentences that were parsed: all of them, or the first few.
    sentences: tuple[Sentence, ...]

    @cached_property
    def frequencies(self) -> Counter[str]:
        return Counter(word.normal for words in self.words for word in words)


def read_documents(bodies: Sequence[str], parser: "Parser", parsed: int | None = None) -> list[Document]:
    """Parses the first `parsed` sentences of each body, or all, and only splits the rest into words."""
    spans = [prose_spans(body) for body in bodies]
    texts = [[body[start:end] for start, end in own] for body, own in zip(bodies, spans, strict=True)]
    parses: Iterator[Sentence] = iter(parser.parse([text for own in texts for text in own[:parsed]]))
    documents = []
    for own_spans, own in zip(spans, texts, strict=True):
        sentences = tuple(islice(parses, len(own[:parsed])))
        rest = (split_words(text, parser.user_dictionary) for text in own[len(sentences) :])
        words = (*(sentence.words for sentence in sentences), *rest)
        documents.append(Document(tuple(start for start, _ in own_spans), words, sentences))
    return documents


def prose_spans(body: str) -> list[Span]:
    """The sentences of running text; where there is none, whatever can be analysed."""
    readable = [
        (_past_run_in_lines(body, start, end), end)
        for start, end in sentence_spans(body[:MOST_CHARACTERS])
        if end - start <= MAX_SENTENCE_LENGTH and not _SURROGATE.search(body, start, end)
    ]
    prose = [(start, end) for start, end in readable if _is_prose(body[start:end])]
    # Among plain sentences, a polite one is the site's notice to its readers.
    plain = [(start, end) for start, end in prose if not _POLITE.search(body, start, end)]
    return (plain if 2 * len(plain) > len(prose) else prose) or readable


def _past_run_in_lines(body: str, start: int, end: int) -> int:
    """Headings saved without line breaks run into the first sentence, which then cites its source late."""
    source = _SOURCE.search(body, start, end)
    return source.end() if source and source.start() - start > LONGEST_SOURCE else start


def _is_prose(text: str) -> bool:
    return bool(_PROSE_ENDING.search(text[-80:])) and not _CAPTION.search(text)
