"""CaboCha's lattice format, as `cabocha -f1` writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from core.i18n import tr
from core.language.sentence import Sentence
from core.language.words import MAX_SENTENCE_LENGTH
from core.pairs.head_words import function_word, head_word
from storage.formats.text import FileError, Line, read_lines

_BUNSETSU = re.compile(r"\* +(\d{1,9}) +(-?\d{1,9})[A-Z]{0,2}(?: .*)?")
_NOT_IN_A_FIELD = re.compile(r"[^\S\u3000]")


@dataclass
class CabochaSentence:
    line: int
    bunsetsu: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    error: str = ""
    length: int = 0

    def read(self, line: Line) -> None:
        surface, tab, _ = line.text.partition("\t")
        opening = _BUNSETSU.fullmatch(line.text.strip())
        self.length += 0 if opening else len(surface)
        if line.error:
            self.error = line.error
        elif max(self.length, len(self.heads)) > MAX_SENTENCE_LENGTH:
            self.error = tr("The sentence is too long, or EOS is missing.")
        elif opening and int(opening[1]) == len(self.heads):
            self.bunsetsu.append("")
            self.heads.append(int(opening[2]))
        elif tab and surface and self.bunsetsu and not opening:
            self.bunsetsu[-1] += surface
        else:
            self.error = tr("Line {line} is neither the next bunsetsu nor a word.", line=line.number)


def read_cabocha(path: Path) -> Iterator[CabochaSentence]:
    """A sentence with a bad line comes with its `error`, and reading goes on after its EOS."""
    sentence, has_trees = None, False
    for line in read_lines(path):
        text = line.text.rstrip().lstrip("\ufeff")
        if text == "EOS":
            if sentence:
                yield sentence
            sentence = None
        elif text and not _is_comment(text, inside=sentence is not None):
            if text.startswith("* 0 ") and sentence and not sentence.heads:
                # What stood before it was a title, or the tree that `cabocha -f2` draws.
                sentence = None
            sentence = sentence or CabochaSentence(line.number)
            if not sentence.error:
                sentence.read(Line(line.number, line.text.lstrip("\ufeff"), line.error))
            has_trees = has_trees or bool(sentence.heads)
    if not has_trees:
        raise FileError(path, tr("It holds no trees in the format of cabocha -f1."))
    if sentence:
        yield sentence


def cabocha_text(sentence: Sentence) -> str:
    """The features are Sudachi's six for the part of speech, then the dictionary form."""
    lines = []
    for index, bunsetsu in enumerate(sentence.bunsetsu):
        head, function = (find(sentence, index) - bunsetsu.first for find in (head_word, function_word))
        lines.append(f"* {index} {bunsetsu.head}D {head}/{function} 0.000000")
        for word in sentence.words[bunsetsu.first : bunsetsu.stop]:
            lemma = "*" if "," in word.lemma else word.lemma.strip() or "*"
            fields = word.surface, ",".join([*word.pos, lemma])
            lines.append("\t".join([_NOT_IN_A_FIELD.sub(" ", each) for each in fields]))
    return "\n".join([*lines, "EOS\n"])


def _is_comment(text: str, *, inside: bool) -> bool:
    return text.startswith("#! ") or (text.startswith("#") and not (inside and "\t" in text))
