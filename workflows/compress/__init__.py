"""Compressing a user's own sentences."""
