"""Sharing the review out among annotators, and bringing it back together."""
