"""Analysing text with a project's own parser and dictionary."""
