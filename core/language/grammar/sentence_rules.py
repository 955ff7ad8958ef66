"""Gathers all the rules for one sentence."""

from functools import lru_cache

from core.language.grammar.arguments import add_argument_rules, add_scope_rule
from core.language.grammar.asides import add_aside_rules, add_quote_rules, let_asides_intervene
from core.language.grammar.clauses import Link, endings_of, link_of, stated_phrases, takes_past_ending
from core.language.grammar.compounds import (
    add_antecedent_rules,
    add_compound_rules,
    possible_cores,
    tie_parted_names,
)
from core.language.grammar.dependents import add_rival_head_rule, possible_heads
from core.language.grammar.function_words import (
    add_comma_rules,
    add_particle_rules,
    lend_final_past,
)
from core.language.grammar.phrases import Layout, Phrase, layout_of
from core.language.grammar.rules import FaultKind, Grammar, Mask
from core.language.grammar.subjects import add_subject_rules
from core.language.sentence import Sentence


@lru_cache(maxsize=4)
def grammar_of(sentence: Sentence) -> Grammar:
    layout = layout_of(sentence)
    words, phrases = layout.words, layout.phrases
    grammar = Grammar(closing=(1 << len(words)) - (1 << layout.stop))
    for blank in range(layout.start):
        grammar.need(blank, 0, FaultKind.DATELINE)
    if not phrases:
        return grammar

    abbreviations = add_aside_rules(grammar, layout)
    links = [link_of(words, phrase) for phrase in phrases]
    stated = stated_phrases(layout, links)
    final = phrases[-1].last
    # However the source ends, a compression may end the same way.
    grammar.endings = (1 << layout.stop) - (1 << final)
    for phrase in phrases:
        phrase.cores = possible_cores(words, phrase) | abbreviations.get(phrase.index, 0)
        add_compound_rules(grammar, words, phrase)
        add_particle_rules(grammar, words, phrase)
        add_argument_rules(grammar, words, phrase, links)
        if stated[phrase.index]:
            grammar.endings |= endings_of(words, phrase)
        if grammar.nouns and grammar.endings >> phrase.core & (2 << phrase.last - phrase.core) - 1:
            # A predicate alone says nothing.
            grammar.need_each(phrase.cores, grammar.nouns, FaultKind.LOST_ARGUMENT)
        if not phrase.is_predicate:
            grammar.nouns |= phrase.cores
    stems = _stems_for_final_past(layout, links, stated)
    lend_final_past(grammar, stems, final)
    for phrase in phrases[:-1]:
        borrowed_ending = 1 << final if stems >> phrase.last & 1 else 0
        _add_head_rule(grammar, phrase, possible_heads(phrase, links, stated), borrowed_ending)
        add_rival_head_rule(grammar, phrase, phrases)
        add_scope_rule(grammar, phrase, phrases[phrase.index + 1])
    add_subject_rules(grammar, phrases, links, stated)
    add_antecedent_rules(grammar, words)
    add_comma_rules(grammar, phrases)
    add_quote_rules(grammar, layout)
    tie_parted_names(grammar, words[: layout.stop])
    let_asides_intervene(grammar, layout)
    # Without its cycles the layout is freed at once, which a large build notices.
    for phrase in phrases:
        phrase.dependents.clear()
    return grammar


def _stems_for_final_past(layout: Layout, links: list[Link], stated: list[bool]) -> Mask:
    if layout.words[layout.phrases[-1].last].surface != "た":
        return 0
    clauses = (p for p in layout.phrases if stated[p.index] and links[p.index] is Link.SEQUENCE)
    return sum(1 << clause.last for clause in clauses if takes_past_ending(layout.words[clause.last]))


def _add_head_rule(grammar: Grammar, phrase: Phrase, heads: Mask, borrowed_ending: Mask) -> None:
    if phrase.is_predicate:
        may_end = bool(grammar.endings >> phrase.last & 1)
        grammar.need(phrase.last, heads | borrowed_ending, FaultKind.DANGLING, unless_last=may_end)
    elif phrase.tail or not phrase.head:
        grammar.need_each(phrase.anchor, heads, FaultKind.DANGLING)
    else:
        # A bare noun may take over its head's particle, and so do without the head.
        lends_to = phrase.head.anchor if not phrase.head.is_predicate else 0
        grammar.need_each(phrase.anchor, heads | lends_to, FaultKind.DANGLING)
