"""A bunsetsu as the rules see it: content words, then function words, then commas."""

from dataclasses import dataclass, field

from core.language.brackets import ASIDE_OPENING, CLOSING, bracket_pairs
from core.language.grammar import lexicon
from core.language.grammar.rules import Mask, mask_of
from core.language.sentence import Sentence, Word

INFLECTED = ("動詞", "形容詞", "助動詞")
_FUNCTION = ("助詞", "助動詞")
_CLOSING_MARKS = frozenset("。．.！!？?")
_SUBJECT_MARKERS = ("が", "は", "も", "などが", "などは")
_COMMAS = frozenset("、，,､")


@dataclass(slots=True, eq=False)
class Phrase:
    index: int
    content: list[int]
    tail: list[int]
    commas: list[int]
    # The last content word that is not a bracket.
    word: Word
    # The particles at its end, such as では.
    marker: str
    is_predicate: bool
    is_time: bool
    # It opens with a number, as 2人 does.
    is_count: bool
    head: "Phrase | None" = None
    # The parser's probability for its head.
    confidence: float = 1.0
    dependents: list["Phrase"] = field(default_factory=list)
    # The words that can stand as its main word, on which its dependents hang.
    cores: Mask = 0
    # The words by which it hangs on its head: its particle, or else its cores.
    anchor: Mask = 0

    @property
    def core(self) -> int:
        return self.content[-1]

    @property
    def last(self) -> int:
        return self.tail[-1] if self.tail else self.content[-1]

    @property
    def is_subject(self) -> bool:
        return not self.is_predicate and not self.is_time and self.marker in _SUBJECT_MARKERS

    @property
    def has_subject(self) -> bool:
        return any(dependent.is_subject for dependent in self.dependents)


@dataclass(frozen=True)
class Layout:
    """Brackets are pairs of word indices, both ends included. Asides belong to no phrase."""

    words: tuple[Word, ...]
    phrases: list[Phrase]
    asides: list[tuple[int, int]]
    quotes: list[tuple[int, int]]
    # The words before the closing marks are `words[start:stop]`; those before `start` are blank.
    start: int
    stop: int


def layout_of(sentence: Sentence) -> Layout:
    words = sentence.words
    start, stop = 0, len(words)
    while start < stop and words[start].surface.isspace():
        start += 1
    while stop > start + 1 and (
        words[stop - 1].surface in _CLOSING_MARKS or words[stop - 1].surface.isspace()
    ):
        stop -= 1
    asides, quotes = _brackets(sentence)
    # The space after a dateline goes with it.
    while (
        asides
        and asides[0][0] == start
        and asides[0][1] + 2 < stop
        and words[asides[0][1] + 1].surface.isspace()
    ):
        asides[0] = (start, asides[0][1] + 1)
    set_aside = mask_of(word for first, last in asides for word in range(first, last + 1))
    if set_aside == (1 << stop) - (1 << start):
        set_aside, asides, quotes = 0, [], asides + quotes

    by_bunsetsu: dict[int, Phrase] = {}
    for number, bunsetsu in enumerate(sentence.bunsetsu):
        body = [
            w for w in range(max(bunsetsu.first, start), min(bunsetsu.stop, stop)) if not set_aside >> w & 1
        ]
        if body:
            by_bunsetsu[number] = _phrase(len(by_bunsetsu), body, words)
    phrases = list(by_bunsetsu.values())
    for number, phrase in list(by_bunsetsu.items())[:-1]:
        phrase.is_predicate |= _is_verbal_noun_clause(phrase)
        head = sentence.bunsetsu[number].head
        while head >= 0 and head not in by_bunsetsu:
            head = sentence.bunsetsu[head].head
        phrase.head = by_bunsetsu.get(head, phrases[-1])
        phrase.confidence = sentence.bunsetsu[number].confidence
        phrase.head.dependents.append(phrase)
    for phrase in phrases:
        _hand_down_second_object(phrase)
        _hand_down_second_subject(phrase)
    return Layout(words, phrases, asides, quotes, start, stop)


def is_number(word: Word) -> bool:
    return word.pos[1] == "数詞"


def is_time_word(words: tuple[Word, ...], index: int) -> bool:
    normal = words[index].normal
    if normal in lexicon.TIME_WORDS:
        return True
    if index > 1 and words[index - 1].normal == ":":
        return is_number(words[index]) and is_number(words[index - 2])
    is_unit = normal in lexicon.DATE_UNITS or normal in lexicon.CLOCK_UNITS
    return is_unit and index > 0 and is_number(words[index - 1])


def _brackets(sentence: Sentence) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    asides: list[tuple[int, int]] = []
    quotes: list[tuple[int, int]] = []
    pairs = bracket_pairs(sentence.text)
    # A bracket within a word, as in (株), pairs with nothing.
    word_at = (
        {word.start: i for i, word in enumerate(sentence.words) if len(word.surface) == 1} if pairs else {}
    )
    for start, end in pairs:
        if start in word_at and end - 1 in word_at and not (asides and word_at[start] < asides[-1][1]):
            found = asides if sentence.text[start] in ASIDE_OPENING else quotes
            found.append((word_at[start], word_at[end - 1]))
    return asides, quotes


def _phrase(index: int, body: list[int], words: tuple[Word, ...]) -> Phrase:
    end = len(body)
    while end > 1 and (words[body[end - 1]].surface in _COMMAS or words[body[end - 1]].surface.isspace()):
        end -= 1
    split = next((n for n in range(1, end) if _starts_tail(words[body[n]], words[body[n - 1]])), end)
    content, tail = body[:split], body[split:end]
    main = next((w for w in reversed(content) if words[w].surface not in CLOSING), content[-1])
    marker = ""
    for word in reversed(tail):
        if words[word].pos[0] != "助詞":
            break
        marker = words[word].surface + marker
    is_predicate = words[main].pos[0] in INFLECTED or any(words[w].pos[0] in INFLECTED for w in tail)
    is_time = not is_predicate and is_time_word(words, main)
    is_count = is_number(words[content[0]])
    return Phrase(index, content, tail, body[end:], words[main], marker, is_predicate, is_time, is_count)


def _is_bare_verbal_noun(phrase: Phrase) -> bool:
    return not phrase.tail and phrase.word.pos[2].startswith("サ変")


def _is_verbal_noun_clause(phrase: Phrase) -> bool:
    """The 死亡、 of 3人が死亡、5人が負傷した."""
    return (
        _is_bare_verbal_noun(phrase)
        and any(d.marker in ("が", "を", "に", "で", "と") for d in phrase.dependents[-1:])
        and bool(phrase.commas)
    )


def _hand_down_second_object(verb: Phrase) -> None:
    """A verb has one を. In データを、書き換えたカードを売った the first belongs to the verb between them."""
    objects = [dependent for dependent in verb.dependents if dependent.marker == "を"]
    if len(objects) < 2:
        return
    stray = objects[0]
    clause: Phrase | None = verb.dependents[verb.dependents.index(stray) + 1]
    while clause and not clause.is_predicate:
        clause = clause.dependents[0] if clause.dependents else None
    if clause:
        _hang(stray, verb, clause)


def _hand_down_second_subject(verb: Phrase) -> None:
    """In 兄は東京に残り、弟が家を継いだ the first subject belongs to the clause between the two."""
    subjects = [dependent for dependent in verb.dependents if dependent.is_subject]
    if len(subjects) < 2:
        return
    first, second = subjects[:2]
    for clause in verb.dependents:
        if not (first.index < clause.index < second.index and clause.commas):
            continue
        is_noun_clause = _is_bare_verbal_noun(clause) and clause.index == first.index + 1
        is_clause = clause.is_predicate and clause.word.normal not in lexicon.COMPOUND_PARTICLE_VERBS
        # A topic can stand beside the clause's own が.
        has_room = not clause.has_subject or first.marker == second.marker == "は"
        if (is_clause or is_noun_clause) and has_room:
            clause.is_predicate = True
            _hang(first, verb, clause)
            return


def _hang(stray: Phrase, head: Phrase, new_head: Phrase) -> None:
    head.dependents.remove(stray)
    new_head.dependents.insert(0, stray)
    stray.head = new_head


def _starts_tail(word: Word, previous: Word) -> bool:
    if word.pos[0] in _FUNCTION or word.pos[1] == "句点":
        return True
    return word.normal in ("為る", "出来る") and previous.pos[0] not in INFLECTED
