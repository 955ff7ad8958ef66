"""The editor's tools. A digit chooses one; then letters or clicks pick what it works on."""

from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_letters
from typing import NamedTuple

from core.errors import SenteiError
from core.i18n import tr, translatable
from core.pairs.correction_draft import Draft
from core.pairs.correction_trees import possible_heads


class Part(Enum):
    HEADLINE_WORD = auto()
    WORD = auto()
    BUNSETSU = auto()
    FOLD = auto()


class Target(NamedTuple):
    part: Part
    number: int


class Tool(Enum):
    """Its key, its name, and what it asks for first and second."""

    KEEP = ("", "", translatable("Click or type a letter to keep or drop."), "")
    BRANCH = (
        "1",
        translatable("Branch"),
        translatable("Keep or drop which bunsetsu, with all under it?"),
        "",
    )
    WORD = (
        "2",
        translatable("Word"),
        translatable("Keep or drop a word of which bunsetsu?"),
        translatable("Which word? Its capital letter takes the words before it too."),
    )
    HEAD = (
        "3",
        translatable("Head"),
        translatable("Which bunsetsu gets a new head?"),
        translatable("Which is its head?"),
    )
    SPLIT = (
        "4",
        translatable("Split"),
        translatable("Split which bunsetsu?"),
        translatable("Before which word?"),
    )
    MERGE = ("5", translatable("Merge"), translatable("Merge which bunsetsu with the next?"), "")
    LINK = (
        "6",
        translatable("Link"),
        translatable("Link or unlink which word of the headline?"),
        translatable("To which bunsetsu? Delete unlinks it."),
    )
    ROOT = ("7", translatable("Root"), translatable("At which bunsetsu does the compression end?"), "")
    START = (
        "8",
        translatable("Begins"),
        translatable("In which bunsetsu does the source begin? ← takes in the sentence before."),
        translatable("Which word?"),
    )
    END = (
        "9",
        translatable("Ends"),
        translatable("In which bunsetsu does the source end? → takes in the next sentence."),
        translatable("Which word?"),
    )

    @property
    def key(self) -> str:
        return self.value[0]

    @property
    def label(self) -> str:
        return tr(self.value[1])


_WORD_TOOLS = {
    Tool.WORD: Draft.toggle_word,
    Tool.SPLIT: Draft.split_before,
    Tool.START: Draft.start_at,
    Tool.END: Draft.end_after,
}
_BUNSETSU_TOOLS = {
    Tool.KEEP: Draft.toggle_bunsetsu,
    Tool.BRANCH: Draft.toggle_branch,
    Tool.MERGE: Draft.merge_with_next,
    Tool.ROOT: Draft.set_root,
}


def letter_of(number: int) -> str:
    """Past the 52nd there is none, and the arrow keys or the mouse must do."""
    return ascii_letters[number : number + 1]


@dataclass(frozen=True)
class Picking:
    tool: Tool = Tool.KEEP
    first: Target | None = None

    @property
    def prompt(self) -> str:
        return tr(self.tool.value[3 if self.first else 2])

    def letters(self, draft: Draft) -> dict[str, Target]:
        """A bunsetsu has the same letter under every tool."""
        if self.tool is Tool.LINK and not self.first:
            targets = [Target(Part.HEADLINE_WORD, words.start) for words in _headline_units(draft)]
        elif self.first and self.tool in _WORD_TOOLS:
            targets = [Target(Part.WORD, word) for word in self._words_of(draft, self.first.number)]
        else:
            targets = [Target(Part.BUNSETSU, number) for number in range(len(draft.source.bunsetsu))]
        return dict(zip(ascii_letters, targets, strict=False))

    def offered(self, draft: Draft) -> dict[Target, str]:
        """What the picture invites the user to pick: the letters that would not be refused."""
        if self.tool is Tool.KEEP:
            return {}
        possible = self._possible_bunsetsu(draft)
        return {
            target: letter
            for letter, target in self.letters(draft).items()
            if target.part is not Part.BUNSETSU or target.number in possible
        }

    def press(self, draft: Draft, letter: str) -> "Draft | Picking":
        letters = self.letters(draft)
        if self.tool is Tool.WORD and self.first and letter.isupper() and letter.lower() in letters:
            return draft.toggle_words_up_to(letters[letter.lower()].number)
        if letter not in letters:
            raise SenteiError(tr("Nothing here has the letter {letter}.", letter=letter))
        return self.pick(draft, letters[letter])

    def pick(self, draft: Draft, target: Target) -> "Draft | Picking":
        """The edited draft, or a picking that waits for its second target."""
        if target.part is Part.HEADLINE_WORD:
            return Picking(Tool.LINK, target)
        is_word = target.part is Part.WORD
        bunsetsu = draft.source.bunsetsu_of_word[target.number] if is_word else target.number
        if self.tool is Tool.LINK:
            words = range(target.number, target.number + 1) if is_word else draft.content_words(bunsetsu)
            return self._linked(draft, words)
        if self.tool is Tool.KEEP and is_word:
            return draft.toggle_word(target.number)
        if self.tool in _BUNSETSU_TOOLS:
            return _BUNSETSU_TOOLS[self.tool](draft, bunsetsu)
        if self.tool is Tool.HEAD and self.first:
            return draft.set_head(self.first.number, bunsetsu)
        if self.tool in _WORD_TOOLS:
            choices = [target.number] if is_word else self._words_of(draft, bunsetsu)
            if len(choices) == 1:
                return _WORD_TOOLS[self.tool](draft, choices[0])
            if not choices:
                raise SenteiError(tr("A bunsetsu of one word cannot be split."))
        return Picking(self.tool, Target(Part.BUNSETSU, bunsetsu))

    def _linked(self, draft: Draft, words: range) -> Draft:
        if not self.first:
            raise SenteiError(tr("Pick a word of the headline first."))
        word = self.first.number
        unit = next((each for each in _headline_units(draft) if word in each), range(word, word + 1))
        if any(
            each.headline == unit and not set(words).isdisjoint(each.source) for each in draft.pair.shared
        ):
            return draft.unlink(word)
        return draft.link(unit, words)

    def _words_of(self, draft: Draft, bunsetsu: int) -> list[int]:
        first, stop, _, _ = draft.source.bunsetsu[bunsetsu]
        return list(range(first + (self.tool is Tool.SPLIT), stop))

    def _possible_bunsetsu(self, draft: Draft) -> set[int]:
        count = len(draft.source.bunsetsu)
        if self.tool is Tool.HEAD and self.first:
            return set(possible_heads(draft.source, self.first.number))
        if self.tool is Tool.ROOT:
            return set(draft.root_candidates)
        if self.tool is Tool.SPLIT:
            return {number for number in range(count) if self._words_of(draft, number)}
        return set(range(count - (self.tool in (Tool.HEAD, Tool.MERGE))))


def _headline_units(draft: Draft) -> list[range]:
    """What is linked as one, and each content word that is not linked."""
    units = {each.headline for each in draft.pair.shared}
    linked = {word for unit in units for word in unit}
    units |= {range(word, word + 1) for word in draft.headline.content if word not in linked}
    return sorted(units, key=lambda unit: unit.start)
