"""Use cases that join core and storage."""
