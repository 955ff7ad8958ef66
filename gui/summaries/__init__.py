"""The Summaries screen."""
