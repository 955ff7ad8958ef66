"""What systems are scored against, and other systems' outputs to score beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

MODEL_LABELLED = "model-labelled"


class Role(StrEnum):
    """Models are chosen on a dev set and reported on a test set. Neither is ever trained on."""

    DEV = "dev"
    TEST = "test"


@dataclass(frozen=True)
class Reference:
    text: str
    # An annotator's name, or a description such as `MODEL_LABELLED`. Empty when unknown.
    author: str = ""


@dataclass(frozen=True)
class Source:
    text: str
    references: tuple[Reference, ...]
    own_id: str = ""
    # The project's article that the sentence is from, if any.
    article_id: int | None = None


@dataclass(frozen=True)
class Output:
    """A compression that another program made."""

    system: str
    source: str
    text: str
    # The limit it was made for, if the file says.
    limit: int | None = None


def output_for(outputs: Sequence[Output], limit: float) -> Output | None:
    """Of one system's outputs for one source: that made for `limit`, or else the nearest made for none."""
    if made_for_it := [output for output in outputs if output.limit == limit]:
        return made_for_it[-1]
    return min(
        (output for output in outputs if output.limit is None),
        key=lambda output: (len(output.text) > limit, abs(len(output.text) - limit)),
        default=None,
    )


def authors_of(sources: Sequence[Source]) -> tuple[str, ...]:
    return tuple(sorted({each.author for source in sources for each in source.references} - {""}))
