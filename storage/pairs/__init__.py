"""The automatic pairs: their tables, building, listing, search and counts."""
