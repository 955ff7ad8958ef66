"""The questions that raters answer. Their wording is frozen with the study, in both languages."""

from dataclasses import dataclass

from core.i18n import language, tr, translatable, translate


@dataclass(frozen=True)
class Wording:
    en: str
    ja: str

    @classmethod
    def shipped(cls, english: str) -> "Wording":
        return cls(english, translate("ja", english))

    @classmethod
    def typed(cls, text: str) -> "Wording":
        return cls(text, text)

    def __str__(self) -> str:
        return self.ja if language() == "ja" else self.en


@dataclass(frozen=True)
class Criterion:
    name: Wording
    question: Wording
    # What each score means, from the lowest up. Two points are no (0) and yes (1).
    points: tuple[Wording, ...]

    @property
    def key(self) -> str:
        """Its column in exports."""
        return self.name.en.lower()

    @property
    def is_yes_no(self) -> bool:
        return len(self.points) == 2

    @property
    def scores(self) -> range:
        return range(2) if self.is_yes_no else range(1, len(self.points) + 1)

    @property
    def choices(self) -> list[tuple[int, Wording]]:
        """In the order that raters see: 1 to 5, or yes before no."""
        pairs = list(zip(self.scores, self.points, strict=True))
        return pairs[::-1] if self.is_yes_no else pairs

    @property
    def prompt(self) -> str:
        return tr("{name}: {text}", name=self.name, text=self.question)

    @property
    def lines(self) -> list[str]:
        """The question, and what each score means."""
        return [self.prompt, *(f"  {score}  {meaning}" for score, meaning in self.choices)]

    def label(self, score: int) -> str:
        return (tr("Yes") if score else tr("No")) if self.is_yes_no else str(score)


@dataclass(frozen=True)
class ScreeningQuestion:
    """Answered yes or no. The other answer flags the rater, who is not told so."""

    question: Wording
    expected: bool = True


def compression_criteria() -> tuple[Criterion, ...]:
    readability = _shipped(
        translatable("Readability"),
        translatable("Read on its own, is it grammatical, natural Japanese?"),
        translatable("Not a sentence; it cannot be understood"),
        translatable("Serious errors; hard to understand"),
        translatable("Some errors, but it can be understood"),
        translatable("Grammatical, but a little awkward"),
        translatable("Grammatical and natural"),
    )
    informativeness = _shipped(
        translatable("Informativeness"),
        translatable("How much of the source's important information does it keep?"),
        translatable("None, or it contradicts the source"),
        translatable("A little; the main point is missing"),
        translatable("Part of the main point"),
        translatable("The main point, less something important"),
        translatable("Everything important"),
    )
    return readability, informativeness


def title_criteria() -> tuple[Criterion, ...]:
    natural = _shipped(
        translatable("Natural"),
        translatable("Is it natural Japanese?"),
        translatable("Ungrammatical, or it makes no sense"),
        translatable("Natural as a sentence or a headline"),
    )
    fitting = _shipped(
        translatable("Fitting"),
        translatable("Is it fitting as a summary of the article?"),
        translatable("It misses the point, or says something false"),
        translatable("It gives the article's point correctly"),
    )
    return natural, fitting


def own_criterion(name: str, question: str, *, yes_no: bool, points: tuple[str, ...] = ()) -> Criterion:
    """A researcher's criterion. Without `points`, the scores get general descriptions."""
    general = (
        (translatable("No"), translatable("Yes"))
        if yes_no
        else (
            translatable("Very poor"),
            translatable("Poor"),
            translatable("Fair"),
            translatable("Good"),
            translatable("Very good"),
        )
    )
    described = map(Wording.typed, points) if points else map(Wording.shipped, general)
    return Criterion(Wording.typed(name.strip()), Wording.typed(question.strip()), tuple(described))


def _shipped(name: str, question: str, *points: str) -> Criterion:
    return Criterion(Wording.shipped(name), Wording.shipped(question), tuple(map(Wording.shipped, points)))
