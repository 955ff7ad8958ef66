"""Compressors behind one interface, and their training."""
