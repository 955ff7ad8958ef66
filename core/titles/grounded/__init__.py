"""Headline patterns whose slots take only words that stand in that relation in the article."""
