from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QComboBox

T = TypeVar("T")


class Choice(QComboBox, Generic[T]):
    """Holds Python values, which Qt would turn into plain strings."""

    def __init__(self, name: str, texts: Mapping[T, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._values = list(texts)
        self.addItems(list(texts.values()))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))
