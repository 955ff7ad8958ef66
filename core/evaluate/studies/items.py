"""What is rated: sources with the systems' outputs, frozen when the study starts."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.i18n import tr

REFERENCE = "reference"


@dataclass(frozen=True)
class Output:
    system: str
    text: str
    # Among the candidates of one system for one source.
    rank: int = 1
    # ROUGE-1, 2 and L against the item's references.
    rouge: tuple[float, ...] = ()


@dataclass(frozen=True)
class Item:
    source: str
    outputs: tuple[Output, ...]
    own_id: str = ""
    references: tuple[str, ...] = ()
    limit: int | None = None

    @property
    def outputs_by_text(self) -> dict[str, list[Output]]:
        """Identical outputs are shown once, and the score is credited to each of them."""
        grouped: dict[str, list[Output]] = {}
        for output in self.outputs:
            grouped.setdefault(output.text, []).append(output)
        return grouped


def systems_of(items: Iterable[Item]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(output.system for item in items for output in item.outputs))


def system_label(system: str) -> str:
    return tr("Reference") if system == REFERENCE else system
