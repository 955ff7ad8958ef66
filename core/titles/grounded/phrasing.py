"""The wordings of a noun phrase or clause. It keeps its head and what that needs, and may lose the rest."""

from collections.abc import Sequence

from core.language.grammar import lexicon as grammar
from core.language.grammar.phrases import Phrase
from core.language.grammar.rules import mask_of
from core.pairs.blocks import is_verbal_noun
from core.titles.grounded import lexicon
from core.titles.grounded.compounds import COST_OF_DOT, is_place, shortenings
from core.titles.grounded.needs import (
    COST_OF_BARE_NOUN,
    REQUIRED,
    cost_of_dropping,
    is_counted,
    is_generic,
    is_listed_with,
)
from core.titles.grounded.outline import Outline, focus_of, incident_of
from core.titles.grounded.wording import NOTHING, Wording, Wordings, charged, followed_by, frontier, joined

COST_OF_DOUBT = 0.6
COST_OF_PADDING = 0.6
COST_OF_CUT_LIST = 0.3
LONGEST_ACRONYM = 8
DEEPEST = 12


class Phrasing:
    def __init__(self, outline: Outline, gains: Sequence[float], limit: int) -> None:
        self.outline, self.limit = outline, limit
        self._gains = gains
        self._nouns: dict[int, Wordings] = {}
        self._depth = 0

    def literal(self, indices: list[int], text: str | None = None, cost: float = 0.0) -> Wording:
        gain = sum([self._gains[index] for index in indices])
        return Wording(
            self.outline.text(indices) if text is None else text, gain - cost, cost, mask_of(indices)
        )

    def noun(self, phrase: Phrase) -> Wordings:
        """Without its particle."""
        if phrase.index not in self._nouns:
            self._nouns[phrase.index] = self._noun(phrase)
        return self._nouns[phrase.index]

    def place(self, phrase: Phrase) -> Wordings:
        """大阪市の工場で is also 大阪市で, and 県大会の決勝で is 県大会で."""
        nearest = phrase.dependents[-1] if phrase.dependents else None
        if nearest and nearest.marker == "の":
            is_town = is_place(nearest.word) and nearest.word.pos[3] != "国"
            is_round = self.outline.text(phrase.content) in lexicon.ROUNDS
            if is_town or (is_round and not nearest.is_time and not self.outline.is_versus(nearest)):
                return frontier(self.noun(phrase) + self.place(nearest))
        return self.noun(phrase)

    def whole(self, phrase: Phrase, without: Phrase | None = None) -> Wordings:
        """With the article's own particles and endings."""
        is_listed = not phrase.tail and not phrase.is_predicate and not phrase.is_time
        ending = [self.literal(phrase.tail + (phrase.commas[:1] if is_listed else []))]
        return joined(self.stem(phrase, without), ending, self.limit)

    def clause(self, phrase: Phrase, without: Phrase | None) -> Wordings:
        """One with its own subject can end on a noun: 港で火災[があり]、 and 列車が衝突[し]、."""
        wordings = self.whole(phrase, without)
        if incident := incident_of(phrase):
            scene = self._modifiers(phrase, [d for d in phrase.dependents if d.index < incident.index])
            scene = [each for each in scene if each.text] or scene
            return frontier(joined(scene, self.noun(incident), self.limit))
        is_done = is_verbal_noun(phrase.word) and self.outline.text(phrase.tail) == "し"
        if is_done and any(d.marker == "が" and d is not without for d in phrase.dependents):
            return frontier(wordings + self.stem(phrase, without))
        return wordings

    def stem(self, phrase: Phrase, without: Phrase | None = None) -> Wordings:
        if not phrase.is_predicate:
            return self.noun(phrase)
        dependents = [d for d in phrase.dependents if d is not without]
        modifiers = self._modifiers(phrase, dependents)
        if any(not d.is_time and not self.outline.is_attribution(d) for d in dependents):
            # A verb says little without any of its arguments: [東京で]開かれた大会.
            modifiers = [m for m in modifiers if m.text]
        elif phrase.head and not phrase.head.is_predicate and phrase.word.normal in lexicon.STAGING:
            return []
        return joined(modifiers, [self.literal(phrase.content)], self.limit)

    def _noun(self, phrase: Phrase) -> Wordings:
        outline = self.outline
        modifiers = self._modifiers(phrase, phrase.dependents)
        reference = lexicon.BACK_REFERENCE.match(outline.text(phrase.content))
        wordings = self._antecedent(phrase, reference["kind"]) if reference else []
        for indices, cost in self._compounds(phrase):
            if reference and (cost > COST_OF_DOT or phrase.content[0] in indices):
                continue
            own = [self.literal(indices, lexicon.with_short_forms(outline.text(indices)), cost)]
            is_cut = bool(phrase.dependents) or indices != phrase.content
            is_vague = is_cut and is_generic([outline.words[index] for index in indices])
            before = [charged([m], COST_OF_BARE_NOUN)[0] if is_vague and not m.text else m for m in modifiers]
            # 山田氏の[長男・]一郎容疑者: the modifier is the dropped word's.
            if lexicon.KIN.search(outline.text([index for index in phrase.content if index < indices[0]])):
                before = NOTHING
            wordings = wordings + joined(before, own, self.limit)
        return frontier(wordings + self._first_of_list(phrase))

    def _first_of_list(self, phrase: Phrase) -> Wordings:
        """山田容疑者と田中容疑者の計2人 is 山田容疑者ら. A mere pair may act on each other, so it stays."""
        is_count = is_counted(self.outline, phrase) and phrase.dependents[-1].marker == "の"
        listed = [phrase.dependents[-1] if is_count else phrase]
        while earlier := next((d for d in listed[-1].dependents if is_listed_with(d, listed[-1])), None):
            listed.append(earlier)
        goes_on = phrase.head is not None and is_listed_with(phrase, phrase.head)
        if len(listed) < 3 - is_count or focus_of(phrase) or goes_on:
            return []
        others = "ら" if lexicon.PERSON.search(self.outline.text(listed[-1].content)) else "など"
        return charged(followed_by(self.noun(listed[-1]), others), COST_OF_CUT_LIST)

    def _compounds(self, phrase: Phrase) -> list[tuple[list[int], float]]:
        words, content = self.outline.words, phrase.content
        forms = [
            ([content[n] for n in kept], cost) for kept, cost in shortenings([words[i] for i in content])
        ]
        if phrase.marker == "の" and phrase.head and lexicon.LOCAL_OFFICE.search(phrase.head.word.surface):
            forms = [(indices, cost) for indices, cost in forms if indices[-1] == phrase.core]
        for first, last in self.outline.layout.asides:
            inside = list(range(first + 1, last))
            if first == phrase.core + 1 and not phrase.is_time and self._is_acronym(inside, phrase):
                forms.append((inside, 0.0))
        return forms

    def _is_acronym(self, inside: list[int], phrase: Phrase) -> bool:
        text = self.outline.text(inside)
        is_capitals = (
            text.isascii() and text.isalpha() and text.isupper() and 1 < len(text) <= LONGEST_ACRONYM
        )
        return is_capitals and text not in grammar.TIME_ZONES and phrase.word.normal not in grammar.PEOPLE

    def _modifiers(self, head: Phrase, dependents: Sequence[Phrase]) -> Wordings:
        if self._depth > DEEPEST:
            return []
        self._depth += 1
        wordings = NOTHING
        for dependent in dependents:
            loss = cost_of_dropping(self.outline, dependent, head)
            longer: Wordings = []
            if loss == REQUIRED or self._may_modify(dependent, head):
                longer = joined(
                    wordings, charged(self.whole(dependent), self._risk(dependent, head)), self.limit
                )
            shorter = [] if loss == REQUIRED else charged(wordings, loss)
            # The empty wording may yet be charged for, so it must not crowd out the others.
            wordings = [w for w in shorter if not w.text] + frontier(w for w in shorter + longer if w.text)
        self._depth -= 1
        return wordings

    def _risk(self, dependent: Phrase, head: Phrase) -> float:
        outline = self.outline
        is_repeat = not dependent.is_predicate and outline.words[
            dependent.content[0]
        ].surface in outline.text(head.content)
        # In 市立の小学校の給食費, a parser may hang the first noun on the last.
        is_distant = dependent.marker == "の" and any(
            d.marker == "の" and d.index > dependent.index for d in head.dependents
        )
        is_stray = is_distant and not outline.names_within(dependent)
        is_obvious = dependent.marker == "の" and outline.text(dependent.content) == "日本"
        return COST_OF_DOUBT * outline.doubt(dependent) + COST_OF_PADDING * (
            is_repeat or is_stray or is_obvious
        )

    def _may_modify(self, dependent: Phrase, head: Phrase) -> bool:
        outline = self.outline
        if outline.is_attribution(dependent) or dependent.word.pos[0] in ("接続詞", "代名詞"):
            return False
        if dependent.word.pos[0] == "連体詞":
            return dependent.word.normal in ("大きな", "小さな", "主な")
        is_verb = dependent.is_predicate and (
            dependent.word.pos[0] == "動詞" or is_verbal_noun(dependent.word)
        )
        if is_verb and all(d.is_time for d in dependent.dependents):
            return False
        if head.is_predicate:
            is_bare = not dependent.tail and not dependent.is_predicate
            return not dependent.is_time and not is_bare and not outline.is_clause(dependent)
        # Anything else before a noun is likelier the parser's mistake.
        is_adnominal = dependent.is_predicate and outline.words[dependent.last].pos[5].startswith(
            ("連体", "終止")
        )
        is_listed = (
            dependent.marker in ("", "や", "で") and not dependent.is_predicate and not dependent.is_time
        )
        return is_adnominal or dependent.marker.endswith("の") or (is_listed and dependent.marker != "で")

    def _antecedent(self, phrase: Phrase, kind: str | None) -> Wordings:
        """同選手 is the one earlier 選手 in the sentence."""
        outline = self.outline
        texts = {
            p.index: outline.text(p.content) for p in outline.phrases[: phrase.index] if not p.is_predicate
        }
        found = [
            index
            for index, text in texts.items()
            if kind
            and text.endswith(kind)
            and len(text) > len(kind) + 1
            and not lexicon.BACK_REFERENCE.match(text)
        ]
        is_single = len(found) == 1 and outline.words[phrase.content[0]].surface[0] == "同"
        return self.noun(outline.phrases[found[0]]) if is_single else []
