"""One-line summaries from title patterns."""
