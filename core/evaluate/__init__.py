"""ROUGE, study design and statistics."""
