"""Weights, the sample project, translations, icons and the rating page."""

from pathlib import Path

RESOURCES = Path(__file__).parent
SHIPPED_MODELS = RESOURCES / "models"
