"""Sentei's own compressor: learned scores, decoded exactly under the grammar rules and the limit."""
