"""Training pairs from a headline and a first sentence (compression paper, section 2)."""
