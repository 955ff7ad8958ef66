"""One-line summaries from title patterns: the paper's method, and `grounded`."""
