"""Sentei's bunsetsu parser. Importing it imports torch."""

from core.language.parser.parser import Parser

__all__ = ["Parser"]
