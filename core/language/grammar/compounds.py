"""Rules among the content words of one bunsetsu: compounds, names, numbers and dates."""

import re
from itertools import combinations, pairwise

from core.language.brackets import CLOSING, OPENING
from core.language.grammar import lexicon
from core.language.grammar.phrases import Phrase, is_number, is_time_word
from core.language.grammar.rules import FaultKind, Grammar, Mask, Need, Neighbour, mask_of
from core.language.sentence import Word, Words
from core.language.words import name_spans

_NOMINAL = ("名詞", "接頭辞", "接尾辞", "形状詞", "代名詞")
_DOTS = ("・", "･")
_KATAKANA = re.compile("[ァ-ヺーｦ-ﾟ]+")


def add_compound_rules(grammar: Grammar, words: Words, phrase: Phrase) -> None:
    content = phrase.content
    if len(content) == 1:
        return
    for position, (left, right) in enumerate(pairwise(content)):
        if words[left].normal in lexicon.MEANING_PREFIXES:
            _keep_with_title(grammar, words, left, content[position + 1 :])
        if words[right].normal in lexicon.HONORIFICS and words[left].pos[2] == "人名":
            name = mask_of(word for word in content[: position + 1] if words[word].pos[2] == "人名")
            grammar.need(right, name, FaultKind.SPLIT_NAME)
        else:
            _join(grammar, words, content, position)
    _keep_dates_whole(grammar, words, content)
    _keep_opponents(grammar, words, content)
    if not phrase.is_time and not phrase.is_predicate:
        _keep_names_whole(grammar, words, content)


def add_antecedent_rules(grammar: Grammar, words: Words) -> None:
    """同市 needs an earlier 市, where the sentence has one."""
    for index, word in enumerate(words[:-1]):
        if word.surface[0] != "同" or not (word.surface == "同" or word.surface[1:] in lexicon.SAME_KINDS):
            continue
        kind = word.surface[1:] or words[index + 1].surface
        earlier = [n for n in range(index) if words[n].surface.endswith(kind) and words[n].surface[0] != "同"]
        if earlier := earlier or [n for n in range(index) if words[n].pos[1] == "固有名詞"]:
            grammar.need(index, mask_of(earlier), FaultKind.BARE_NOUN)


def tie_parted_names(grammar: Grammar, words: Words) -> None:
    """The parser may part The quick fox at its spaces and 月ヶ原 at its ヶ, but nothing in them can go."""
    for index, word in enumerate(words[1:-1], 1):
        is_latin = (
            word.surface == " " and (words[index - 1].surface[-1] + words[index + 1].surface[0]).isascii()
        )
        if is_latin or word.surface in ("ヶ", "ノ"):
            grammar.ties[index - 1] = grammar.ties[index] = FaultKind.SPLIT_NAME


def possible_cores(words: Words, phrase: Phrase) -> Mask:
    """The words that can take its particles: 12月27日[午後]に, 広島県[尾道市]で, 映画[「雪国」]が."""
    cores = 1 << phrase.core
    if phrase.is_predicate or len(phrase.content) == 1:
        return cores
    if phrase.is_time:
        return cores | mask_of(
            word for word in phrase.content if is_time_word(words, word) and words[word].normal != "頃"
        )
    cores |= mask_of(word for word in phrase.content if is_part_of(phrase.word, words[word]))
    if phrase.word.normal in lexicon.REDUNDANT_NOUNS:
        cores |= 1 << phrase.content[-2]
    if words[phrase.core].surface in CLOSING:
        for left, right in pairwise(phrase.content):
            if words[right].surface in OPENING and words[left].pos[0] in ("名詞", "接尾辞"):
                return cores | 1 << left
    return cores


def is_place(word: Word) -> bool:
    return word.normal in lexicon.PLACES or word.pos[2] == "地名"


def is_part_of(part: Word, whole: Word) -> bool:
    if part.normal in lexicon.ORGANISATIONS:
        return whole.normal in lexicon.ORGANISATIONS
    return is_place(part) and is_place(whole)


def _join(grammar: Grammar, words: Words, content: list[int], position: int) -> None:
    left, right = content[position : position + 2]
    first, second = words[left], words[right]
    if second.surface in OPENING or first.surface in CLOSING or first.surface in OPENING:
        return
    if _is_foreign_name(words, content, position) or _continues_amount(words, left, right):
        grammar.tie(left, right, FaultKind.SPLIT_NAME)
    elif second.surface in _DOTS:
        grammar.need(right, 1 << left, FaultKind.SPLIT_NAME)
        grammar.after[left] = Neighbour(~mask_of(content[position + 2 :]), right, FaultKind.SPLIT_NAME)
    elif first.surface in _DOTS or (first.pos[0] == "接頭辞" and first.normal in lexicon.OPTIONAL_PREFIXES):
        grammar.need(left, 1 << right, FaultKind.SPLIT_NAME)
    elif second.normal in ("頃", "ら", "等", "付け") or (
        first.pos[1] == "固有名詞" and second.pos[3] == "名"
    ):
        grammar.need(right, 1 << left, FaultKind.SPLIT_NAME)
    elif _is_inseparable(first, second):
        grammar.tie(left, right, FaultKind.SPLIT_NAME)
    else:
        _join_nouns(grammar, words, content, position)


def _join_nouns(grammar: Grammar, words: Words, content: list[int], position: int) -> None:
    left, right = content[position : position + 2]
    first, second = words[left], words[right]
    is_head = second.pos[1] == "普通名詞" and not is_time_word(words, right)
    if second.normal in lexicon.SUPERLATIVES:
        grammar.need(right, 1 << left, FaultKind.CHANGED_MEANING)
    elif second.normal in lexicon.BOUND_HEADS:
        grammar.need(right, 1 << left, FaultKind.BARE_NOUN)
    elif is_head and first.pos[1:3] == ("固有名詞", "一般"):
        grammar.need(right, 1 << left, FaultKind.SPLIT_NAME)
    # A run of common nouns loses words from its front only, or it would make a new word: 投資[信託]会社.
    is_modifier = position == 0 if len(first.surface) == 1 else is_head
    if is_modifier and first.pos[1] == "普通名詞" and second.normal not in lexicon.REDUNDANT_NOUNS:
        grammar.need(left, 1 << right, FaultKind.SPLIT_NAME)


def _is_foreign_name(words: Words, content: list[int], position: int) -> bool:
    """Katakana words in a row are one name. Only a person's can lose the part before a dot."""
    first, second = words[content[position]], words[content[position + 1]]
    if first.surface not in _DOTS:
        return bool(_KATAKANA.fullmatch(first.surface + second.surface))
    if position == 0 or not _KATAKANA.fullmatch(words[content[position - 1]].surface + second.surface):
        return False
    rest = [words[word] for word in content[position + 1 :]]
    return not any(word.pos[2] == "人名" or word.normal in lexicon.PEOPLE for word in rest)


def _continues_amount(words: Words, left: int, right: int) -> bool:
    """The メートル of 300平方メートル, and the 3丁目 of 本町3丁目."""
    if right + 1 < len(words) and words[right + 1].normal in ("丁目", "番地"):
        return True
    if (
        right + 1 < len(words)
        and words[right + 1].normal == ":"
        and words[left].normal in lexicon.HALVES_OF_DAY
    ):
        return True
    if is_number(words[right]):
        return (
            words[left].normal in lexicon.SCALES or words[left].normal == "度" or words[right].surface == "一"
        )
    return left > 0 and is_number(words[left - 1]) and words[right].pos[2].startswith("助数詞")


def _is_inseparable(first: Word, second: Word) -> bool:
    if first.pos[0] not in _NOMINAL or second.pos[0] not in _NOMINAL:
        return True
    if first.pos[0] == "接頭辞" or second.pos[0] == "接尾辞" or is_number(first):
        return True
    if first.normal in lexicon.BOUND_MODIFIERS or (first.surface + second.surface).isascii():
        return True
    # A rare kanji that Sudachi leaves outside its name.
    if len(first.surface) == 1 and (first.surface > "\uffff" or second.pos[3] == "名"):
        return first.pos[3] != "姓"
    # The 案 of 法案 and the 都 of 東京都, which Sudachi calls nouns.
    is_affix = len(second.surface) == 1 and second.pos[1] == "普通名詞"
    return (
        is_affix and second.normal not in lexicon.MEANING_PREFIXES and second.normal not in lexicon.TIME_WORDS
    )


def _keep_with_title(grammar: Grammar, words: Words, prefix: int, following: list[int]) -> None:
    title = []
    for word in following:
        if words[word].pos[2] == "人名" or words[word].pos[0] not in _NOMINAL:
            break
        title.append(word)
        grammar.need(word, 1 << prefix, FaultKind.CHANGED_MEANING)
    grammar.need(prefix, mask_of(title or following), FaultKind.SPLIT_NAME)


def _keep_names_whole(grammar: Grammar, words: Words, content: list[int]) -> None:
    """自由民主党 is three words, and one name in the dictionary."""
    names, offset = name_spans("".join([words[word].surface for word in content])), 0
    for left, right in pairwise(content):
        offset += len(words[left].surface)
        # 農林水産省 is a common noun to the dictionary.
        is_ministry = (
            right < content[-1] and words[right + 1].normal == "省" and words[left].pos[1] == "普通名詞"
        )
        if is_ministry or any(start < offset < end for start, end in names):
            grammar.tie(left, right, FaultKind.SPLIT_NAME)


def _keep_opponents(grammar: Grammar, words: Words, content: list[int]) -> None:
    """The 戦 of 日本対韓国戦 is neither side's alone."""
    for position, word in enumerate(content[1:-1], 1):
        if words[word].normal == "対":
            for left, right in pairwise(content[position - 1 :]):
                grammar.tie(left, right, FaultKind.HALF_COORDINATION)
                if words[right].normal == "戦":
                    break


def _keep_dates_whole(grammar: Grammar, words: Words, content: list[int]) -> None:
    parts = [word for word in content if is_time_word(words, word) and words[word].normal != "頃"]
    for earlier, later in pairwise(parts):
        before = words[earlier].normal
        if words[later].normal in lexicon.CLOCK_UNITS and before not in lexicon.DATE_UNITS:
            grammar.need(later, 1 << earlier, FaultKind.SPLIT_NAME)
    for (position, first), (later_position, last) in combinations(enumerate(parts), 2):
        if later_position > position + 1:
            grammar.needs.append(Need(1 << first | 1 << last, 1 << parts[position + 1], FaultKind.SPLIT_NAME))
