from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

T = TypeVar("T")


class Choice(QComboBox, Generic[T]):
    """Holds Python values, which Qt would turn into plain strings."""

    def __init__(self, name: str, texts: Mapping[T, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._values: list[T] = []
        self.add(texts)

    def add(self, texts: Mapping[T, str]) -> None:
        """Those that are not there yet."""
        new = [value for value in texts if value not in self._values]
        self._values += new
        self.addItems([texts[value] for value in new])

    def offer(self, texts: Mapping[T, str]) -> None:
        """In place of the old ones, and with no signal. What was chosen stays chosen if it is among them."""
        chosen = self._values[self.currentIndex() :][:1]
        with QSignalBlocker(self):
            self.clear()
            self._values = []
            self.add(texts)
            if chosen and chosen[0] in texts:
                self.choose(chosen[0])

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))
