"""The window. No SQL and no NLP."""
