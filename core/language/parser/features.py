"""What the network sees of a sentence: the words outside asides, each as a row of numbers."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from core.language.brackets import CLOSING, OPENING, aside_spans
from core.language.sentence import Word

UNKNOWN = 0
# Scripts by code point: Latin, symbols, hiragana, katakana, symbols, kanji, and the rest.
_SCRIPT_STARTS = np.array([0x250, 0x3041, 0x30A1, 0x3100, 0x3400, 0xA000])
_LONGEST_SHAPE = 4
SHAPES = (len(_SCRIPT_STARTS) + 1) * _LONGEST_SHAPE
QUOTE_DEPTHS = 3
_BRACKET_STEP = dict.fromkeys(OPENING, 1) | dict.fromkeys(CLOSING, -1)
_PUNCTUATION = ("補助記号", "空白")
_START, _END = attrgetter("start"), attrgetter("end")

# One row a word: form, first character, last character, part of speech, shape, depth in quotes.
Features = NDArray[np.int32]


def visible_words(text: str, words: Sequence[Word]) -> list[int]:
    """The indices of the words to parse. Treebanks have no parentheses or spaces, so those are set aside."""
    indices = list(range(len(words)))
    for start, end in reversed(aside_spans(text)):
        del indices[bisect_left(words, start, key=_START) : bisect_right(words, end, key=_END)]
    if all(words[index].pos[0] in _PUNCTUATION for index in indices):
        indices = list(range(len(words)))
    return [index for index in indices if words[index].pos[0] != "空白"] or indices


@dataclass(frozen=True)
class Vocabulary:
    forms: tuple[str, ...]
    characters: str
    parts_of_speech: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, words: Iterable[Word], forms: int, characters: int) -> "Vocabulary":
        form_counts: Counter[str] = Counter()
        character_counts: Counter[str] = Counter()
        tag_counts: Counter[tuple[str, ...]] = Counter()
        for word in words:
            form_counts[word.normal] += 1
            character_counts.update(word.normal[:1] + word.normal[-1:])
            tag_counts[word.pos] += 1
        return cls(
            tuple(sorted(form for form, _ in form_counts.most_common(forms))),
            "".join(sorted(character for character, _ in character_counts.most_common(characters))),
            tuple(sorted(tag for tag, count in tag_counts.items() if count > 1)),
        )

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many values each feature can take."""
        characters = len(self.characters) + 1
        return (
            len(self.forms) + 1,
            characters,
            characters,
            len(self.parts_of_speech) + 1,
            SHAPES,
            QUOTE_DEPTHS,
        )

    def features(self, sentences: Sequence[Sequence[Word]]) -> Features:
        """The rows of all the sentences' words, end to end. No sentence may be empty."""
        words = [word for sentence in sentences for word in sentence]
        normals = [word.normal or word.surface for word in words]
        lengths = np.array(list(map(len, normals)))
        code_points = np.frombuffer("".join(normals).encode("utf-32-le"), dtype=np.uint32)
        ends = lengths.cumsum()
        first, last = code_points[ends - lengths].clip(max=0xFFFF), code_points[ends - 1].clip(max=0xFFFF)
        form_id, tag_id = self._form_ids.get, self._tag_ids.get
        columns = (
            [form_id(normal, UNKNOWN) for normal in normals],
            self._character_ids[first],
            self._character_ids[last],
            [tag_id(word.pos, UNKNOWN) for word in words],
            _SCRIPT_STARTS.searchsorted(first, "right") * _LONGEST_SHAPE
            + lengths.clip(max=_LONGEST_SHAPE)
            - 1,
            _quote_depths(self._bracket_steps[first], [len(sentence) for sentence in sentences]),
        )
        return np.array(columns, dtype=np.int32).T

    @cached_property
    def _form_ids(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.forms, 1)}

    @cached_property
    def _tag_ids(self) -> dict[tuple[str, ...], int]:
        return {tag: number for number, tag in enumerate(self.parts_of_speech, 1)}

    @cached_property
    def _character_ids(self) -> NDArray[np.int32]:
        return _by_code_point({character: number for number, character in enumerate(self.characters, 1)})

    @cached_property
    def _bracket_steps(self) -> NDArray[np.int32]:
        return _by_code_point(_BRACKET_STEP)


def _by_code_point(values: dict[str, int]) -> NDArray[np.int32]:
    table = np.zeros(0x10000, dtype=np.int32)
    for character, value in values.items():
        if ord(character) < len(table):
            table[ord(character)] = value
    return table


def _quote_depths(steps: NDArray[np.int32], lengths: list[int]) -> NDArray[np.int64]:
    depths = steps.cumsum()
    before_each_sentence = (depths - steps)[np.cumsum(lengths) - lengths]
    return np.asarray(depths - before_each_sentence.repeat(lengths)).clip(0, QUOTE_DEPTHS - 1)
