"""What the researcher decides before a study starts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from core.errors import SenteiError
from core.evaluate.studies.criteria import (
    Criterion,
    ScreeningQuestion,
    Wording,
    compression_criteria,
    title_criteria,
)
from core.evaluate.studies.items import REFERENCE, Item
from core.i18n import tr, translatable

MOST_RATERS_PER_ITEM = 100
MOST_ITEMS = 20_000
MOST_PRACTICE_ITEMS = 2
# One digit key gives a score.
MOST_POINTS = 9
PAPER_SYSTEMS = (REFERENCE, "leninit", "tree-base")

_UNSET = Wording("", "")
_CONSENT = translatable(
    "This is a study of automatically shortened Japanese text. The name you give, your answers and the time "
    "you take are recorded. Results are published only in a form that does not identify you. Taking part is "
    "voluntary, and you may stop at any time. Please do not copy or pass on the texts."
)
_SCREENING = translatable("Is Japanese your first language, or do you read it as easily?")


class Protocol(StrEnum):
    COMPRESSION = "compression"
    TITLES = "titles"

    @property
    def label(self) -> str:
        if self is Protocol.TITLES:
            return tr("Title paper: yes or no for natural and fitting")
        return tr("Compression paper: 1–5 for readability and informativeness")

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return title_criteria() if self is Protocol.TITLES else compression_criteria()

    @property
    def instructions(self) -> Wording:
        for_titles = translatable(
            "You will see a news article and candidates for its one-line summary, in no particular order. "
            "Read the article, then judge each candidate on its own. Any number of them may be good."
        )
        for_compressions = translatable(
            "You will see a sentence from the news and shortened versions of it, in no particular order. "
            "Read the source, then score each version on its own. Several may get the same score."
        )
        return Wording.shipped(for_titles if self is Protocol.TITLES else for_compressions)


@dataclass(frozen=True)
class Sampling:
    """How to draw items and get their outputs."""

    # Empty for the project's own pairs.
    reference_set: str = ""
    items: int = 30
    systems: tuple[str, ...] = PAPER_SYSTEMS
    # With neither, the limit is the length of the reference drawn for the item.
    length: int | None = None
    ratio: float | None = None


@dataclass(frozen=True)
class Plan:
    name: str
    protocol: Protocol = Protocol.COMPRESSION
    raters_per_item: int = 3
    items_per_rater: int = 30
    practice_items: int = 1
    # A damaged output and a repeated item among each rater's work.
    checks: bool = True
    seed: int = 0
    # For the method paragraph: how the items were drawn, or else where they came from.
    sampling: Sampling | None = None
    origin: str = ""
    reference_authors: str = ""
    # `with_defaults` fills in what is empty.
    criteria: tuple[Criterion, ...] = ()
    instructions: Wording = _UNSET
    consent: Wording = _UNSET
    screening: tuple[ScreeningQuestion, ...] | None = None

    def with_defaults(self) -> "Plan":
        usual_screening = (ScreeningQuestion(Wording.shipped(_SCREENING)),)
        return replace(
            self,
            name=self.name.strip(),
            criteria=self.criteria or self.protocol.criteria,
            instructions=self.instructions if self.instructions.en else self.protocol.instructions,
            consent=self.consent if self.consent.en else Wording.shipped(_CONSENT),
            screening=usual_screening if self.screening is None else self.screening,
        )


@dataclass(frozen=True)
class Draft:
    """A study whose outputs are ready, for the researcher to finish in the wizard."""

    plan: Plan
    items: Sequence[Item]


def check_plan(plan: Plan) -> None:
    if not plan.name:
        raise SenteiError(tr("The study needs a name."))
    if not 1 <= plan.raters_per_item <= MOST_RATERS_PER_ITEM or plan.items_per_rater < 1:
        raise SenteiError(
            tr("An item needs 1 to {most} raters, and a rater at least one item.", most=MOST_RATERS_PER_ITEM)
        )
    names = [{criterion.key, criterion.name.ja.lower()} for criterion in plan.criteria]
    if any("" in each for each in names) or len(set().union(*names)) < sum(map(len, names)):
        raise SenteiError(tr("Each criterion needs a name of its own."))
    if any(not 2 <= len(criterion.points) <= MOST_POINTS for criterion in plan.criteria):
        raise SenteiError(tr("A scale has 2 to {most} points.", most=MOST_POINTS))


def check_items(items: Sequence[Item]) -> None:
    if not any(item.outputs for item in items):
        raise SenteiError(tr("There are no outputs to rate."))
    if len(items) > MOST_ITEMS:
        raise SenteiError(tr("A study takes at most {most:,} items.", most=MOST_ITEMS))
