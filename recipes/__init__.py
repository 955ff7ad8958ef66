"""Rebuilds what ships in resources/ from public data."""
