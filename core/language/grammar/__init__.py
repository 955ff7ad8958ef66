"""The grammar rules, written once: they constrain decoding, refine pairs and name any system's faults."""

from core.language.grammar.faults import Fault, find_faults, mend, repair
from core.language.grammar.rules import FaultKind, Grammar
from core.language.grammar.sentence_rules import grammar_of

__all__ = ["Fault", "FaultKind", "Grammar", "find_faults", "grammar_of", "mend", "repair"]
