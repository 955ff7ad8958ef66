"""Sudachi mode A words, with offsets into the untouched text."""

import hashlib
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise

import regex
from sudachipy import Config, Dictionary, SplitMode, Tokenizer

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Bunsetsu, Sentence, Tree, Word
from core.language.trees import check_tree
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.spans import Span

MAX_SENTENCE_LENGTH = 1000

# Sudachi's defaults, less the plugin that would swallow a reading such as 徳島(とくしま) into its word.
_INPUT_PLUGINS = [
    {"class": "com.worksap.nlp.sudachi.DefaultInputTextPlugin"},
    {
        "class": "com.worksap.nlp.sudachi.ProlongedSoundMarkPlugin",
        "prolongedSoundMarks": ["ー", "-", "⁓", "〜", "〰"],
        "replacementSymbol": "ー",
    },
]
_NAME = ("固有名詞", "一般")
_GRAPHEME = regex.compile(r"\X")
# Forms used in names. Sudachi knows few words spelt with them, and would cut 𠮷田 in two.
_USUAL_KANJI = {"𠮷": "吉", "𡈽": "土", "𣘺": "橋", "𠀋": "丈", "𥔎": "碕"}
_HAS_A_PLAINER_FORM = regex.compile(rf"[\P{{Grapheme_Cluster_Break=Other}}{''.join(_USUAL_KANJI)}]")
_VARIATION_SELECTOR = regex.compile(r"(?<=.)\p{Variation_Selector}")
_per_thread = threading.local()


def split_words(text: str, user_dictionary: UserDictionary = NO_USER_WORDS) -> tuple[Word, ...]:
    check_sentence(text)
    words = _words_by_grapheme(text) if _HAS_A_PLAINER_FORM.search(text) else _sudachi_words(text)
    if user_dictionary.words:
        words = _with_user_words(text, words, user_dictionary)
    return tuple(words)


def check_sentence(text: str) -> None:
    """Raises the error that analysing `text` would, so that a batch can leave it out."""
    if len(text) > MAX_SENTENCE_LENGTH:
        raise SenteiError(
            tr(
                "The sentence has {length} characters; the limit is {limit}",
                length=len(text),
                limit=MAX_SENTENCE_LENGTH,
            )
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise SenteiError(
            tr("The sentence has a broken character at position {position}", position=error.start + 1)
        ) from error


def sentence_from_tree(text: str, tree: Tree, user_dictionary: UserDictionary = NO_USER_WORDS) -> Sentence:
    """The sentence with exactly these bunsetsu: a word is split where a boundary falls inside it."""
    check_tree(tree, len(text))
    words: Sequence[Word] = split_words(text, user_dictionary)
    stop_at = {word.end: stop for stop, word in enumerate(words, 1)}
    if missing := [end for end in tree.ends if end not in stop_at]:
        if not grapheme_ends(text).issuperset(missing):
            raise SenteiError(tr("A bunsetsu boundary falls inside a character."))
        words = _cut_at(words, missing)
        stop_at = {word.end: stop for stop, word in enumerate(words, 1)}
    stops = [stop_at[end] for end in tree.ends]
    return Sentence(text, tuple(words), tuple(map(Bunsetsu, [0, *stops], stops, tree.heads)))


@lru_cache(maxsize=20_000)
def name_spans(text: str) -> list[Span]:
    """The proper nouns, other than people and places, among Sudachi's longest units."""
    units = _tokenizer().tokenize(text, SplitMode.C)
    return [(unit.begin(), unit.end()) for unit in units if unit.part_of_speech()[1:3] == _NAME]


def grapheme_ends(text: str) -> set[int]:
    """The offsets at which `text` may be cut."""
    return {match.end() for match in _GRAPHEME.finditer(text)}


def dictionary_version(user_dictionary: UserDictionary = NO_USER_WORDS) -> str:
    if not user_dictionary.words:
        return _system_dictionary_version()
    digest = hashlib.sha256(repr(sorted(user_dictionary.words)).encode()).hexdigest()[:8]
    return f"{_system_dictionary_version()}+user-{digest}"


@cache
def _system_dictionary_version() -> str:
    from importlib.metadata import version

    return f"sudachidict-core-{version('sudachidict-core')}"


@cache
def _dictionary() -> Dictionary:
    return Dictionary(Config(system="core", inputTextPlugin=_INPUT_PLUGINS))


def _tokenizer() -> Tokenizer:
    """A tokenizer must not be shared between threads."""
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = _dictionary().tokenizer(
            SplitMode.A, fields={"pos", "normalized_form", "dictionary_form"}
        )
    tokenizer: Tokenizer = _per_thread.tokenizer
    return tokenizer


def _sudachi_words(text: str) -> list[Word]:
    words: list[Word] = []
    # Word's own constructor is a Python function, and would take a third of this loop's time.
    new = tuple.__new__
    start = 0
    for morpheme in _tokenizer().tokenize(text):
        end = morpheme.end()
        normal, lemma = morpheme.normalized_form(), morpheme.dictionary_form()
        if end > start:
            words.append(new(Word, (text[start:end], start, end, normal, lemma, morpheme.part_of_speech())))
            start = end
        elif words:  # ㍿ is one character and two morphemes.
            words[-1] = words[-1]._replace(normal=words[-1].normal + normal, lemma=words[-1].lemma + lemma)
    return words


def _words_by_grapheme(text: str) -> list[Word]:
    """Sudachi reads each grapheme in its plain form, so that 葛󠄀城 is still the word 葛城."""
    graphemes = _GRAPHEME.findall(text)
    plain = [unicodedata.normalize("NFC", _VARIATION_SELECTOR.sub("", g)) for g in graphemes]
    plain = [_USUAL_KANJI.get(grapheme, grapheme) for grapheme in plain]
    end_in_text = dict(zip(accumulate(map(len, plain)), accumulate(map(len, graphemes)), strict=True))
    words: list[Word] = []
    pending: list[Word] = []
    for word in _sudachi_words("".join(plain)):
        pending.append(word)
        if end := end_in_text.get(word.end):
            start = words[-1].end if words else 0
            words.append(_joined(pending, text[start:end], start, pending[0].pos))
            pending = []
    return words


def _joined(parts: Sequence[Word], surface: str, start: int, pos: tuple[str, ...]) -> Word:
    normal, lemma = "".join(p.normal for p in parts), "".join(p.lemma for p in parts)
    return Word(surface, start, start + len(surface), normal, lemma, pos)


def _cut_at(words: Iterable[Word], offsets: Sequence[int]) -> list[Word]:
    pieces: list[Word] = []
    for word in words:
        if inside := [offset for offset in offsets if word.start < offset < word.end]:
            for start, end in pairwise([word.start, *inside, word.end]):
                surface = word.surface[start - word.start : end - word.start]
                parts = split_words(surface)
                pieces.append(_joined(parts, surface, start, parts[-1].pos))
        else:
            pieces.append(word)
    return pieces


def _with_user_words(text: str, words: list[Word], user_dictionary: UserDictionary) -> list[Word]:
    taken_to = 0
    for start, end, pos in user_dictionary.occurrences(text):
        if start < taken_to or not (_may_cut(words, start) and _may_cut(words, end)):
            continue
        words = _cut_at(words, [start, end])
        first, stop = (bisect_left(words, offset, key=lambda word: word.start) for offset in (start, end))
        normal = unicodedata.normalize("NFKC", text[start:end])
        words[first:stop] = [Word(text[start:end], start, end, normal, normal, pos)]
        taken_to = end
    return words


def _may_cut(words: Sequence[Word], offset: int) -> bool:
    """Not inside a noun: an entry 京都 must leave 東京都 alone."""
    word = words[bisect_left(words, offset, key=lambda word: word.end)]
    if offset in (word.start, word.end):
        return True
    return word.pos[0] != "名詞" and offset - word.start in grapheme_ends(word.surface)
