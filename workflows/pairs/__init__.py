"""Building pairs, and taking them into and out of a project."""
