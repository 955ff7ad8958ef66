"""Weights, the sample project, translations, icons and the rating page."""

from pathlib import Path

RESOURCES = Path(__file__).parent
SHIPPED_MODELS = RESOURCES / "models"

# Named outright: left to itself, an English system draws kanji in their Chinese forms.
FONT_FAMILIES = [
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic UI",
    "Meiryo UI",
    "IPAexGothic",
]
