"""Section 4's experiment as a plan: which systems are trained, on which pairs."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from core.compress.settings import Settings, TrainingSettings
from core.compress.systems import DEFAULT_SYSTEM, SYSTEMS, system_named
from core.errors import SenteiError
from core.evaluate.cases import Against, Limits, Measure, Scoring
from core.i18n import tr
from core.pairs.filters import THRESHOLDS
from core.pairs.methods import Method
from storage.articles import Selection
from storage.models import new_folder_name
from workflows.pairs.examples import ExampleChoice
from workflows.pairs.final import Origin

TREE_BASE = "tree-base"
PAPER_SYSTEMS = (TREE_BASE, "lstm", "leninit", "lenemb")
PAPER_METHODS = (Method.ROOTED, Method.MULTI_ROOT)
# The paper takes `tree-base`'s counts from the sources of the pairs at this threshold.
COUNTING_THRESHOLD = 0.1
MOST_SEEDS = 20


@dataclass(frozen=True)
class Trial:
    """One training."""

    system: str
    method: Method
    threshold: float
    seed: int

    @property
    def name(self) -> str:
        return f"{self.system} {self.method} {self.threshold:g} {self.seed}"


@dataclass(frozen=True)
class Entry:
    """One row of Table 2, and the trials that compete for it. Without any, the shipped system is scored."""

    system: str
    method: Method | None = None
    trials: tuple[Trial, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.system} {self.method}" if self.method else self.system


@dataclass(frozen=True)
class SweepPlan:
    systems: tuple[str, ...] = (*PAPER_SYSTEMS, "tail", DEFAULT_SYSTEM)
    methods: tuple[Method, ...] = tuple(Method)
    thresholds: tuple[float, ...] = THRESHOLDS
    seeds: int = 1
    # Uncorrected pairs, training from scratch, one limit per sentence, and counts from the project.
    paper: bool = False
    selection: Selection = field(default_factory=Selection)
    most_pairs: int | None = None
    # Each applies to every system that has a setting of that name.
    settings: dict[str, Any] = field(default_factory=dict)
    # Names of reference sets. Empty is the largest with that role.
    dev: str = ""
    test: str = ""
    measure: Measure = Measure.F1
    against: Against = Against.OWN
    first_seed: int = 0
    # The start of its trials' folder names.
    folder: str = field(default_factory=new_folder_name, compare=False)

    def __post_init__(self) -> None:
        if not (self.systems and self.methods and self.thresholds):
            raise SenteiError(tr("Choose at least one system, one pair method and one threshold."))
        if not 1 <= self.seeds <= MOST_SEEDS:
            raise SenteiError(tr("The number of seeds must be from 1 to {most}.", most=MOST_SEEDS))
        if self.paper and not set(self.methods) <= set(PAPER_METHODS):
            raise SenteiError(tr("The paper has only the pair methods rooted and multi-root+."))
        known = {name for system in self.systems for name in self._defaults_of(system)} - {"seed"}
        if unknown := self.settings.keys() - known:
            names = ", ".join(sorted(known)) or "-"
            raise SenteiError(
                tr("There is no setting {name}. Choose from: {names}", name=min(unknown), names=names)
            )
        for entry in self.entries:
            for trial in entry.trials[-1:]:
                self.settings_for(trial)

    @property
    def scoring(self) -> Scoring:
        return Scoring(
            self.measure, self.against, Limits.ONE if self.paper else Limits.EVERY, self.first_seed
        )

    @property
    def entries(self) -> list[Entry]:
        """In Table 2's order: what needs no training, then each pair method's systems."""
        systems = list(dict.fromkeys(self.systems))
        learners = [system for system in systems if SYSTEMS[system].learner]
        return [
            *(Entry(system, None, self._counting(system)) for system in systems if system not in learners),
            *(
                Entry(system, method, self._trials(system, method))
                for method in dict.fromkeys(self.methods)
                for system in learners
            ),
        ]

    def settings_for(self, trial: Trial) -> Settings:
        defaults = self._defaults_of(trial.system)
        own = {name: value for name, value in self.settings.items() if name in defaults}
        settings = SYSTEMS[trial.system].default_settings().changed(own)
        return replace(settings, seed=trial.seed) if isinstance(settings, TrainingSettings) else settings

    def pairs_for(self, trial: Trial) -> ExampleChoice:
        origin = Origin.AUTOMATIC if self.paper else Origin.BOTH
        return ExampleChoice(
            origin, trial.method, trial.threshold, self.selection, self.most_pairs, seed=trial.seed
        )

    def start_for(self, trial: Trial) -> Path | None:
        return (
            SYSTEMS[trial.system].shipped_folder
            if trial.system == DEFAULT_SYSTEM and not self.paper
            else None
        )

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "systems": tuple(values["systems"]),
            "methods": tuple(map(Method, values["methods"])),
            "thresholds": tuple(map(float, values["thresholds"])),
            "selection": Selection(**values["selection"]),
            "measure": Measure(values["measure"]),
            "against": Against(values["against"]),
        }
        return cls(**values | typed)

    def _trials(self, system: str, method: Method) -> tuple[Trial, ...]:
        seeds = range(self.first_seed, self.first_seed + self.seeds)
        return tuple(
            Trial(system, method, each, seed) for each in sorted(set(self.thresholds)) for seed in seeds
        )

    def _counting(self, system: str) -> tuple[Trial, ...]:
        if system == TREE_BASE and self.paper:
            return (Trial(system, self.methods[-1], COUNTING_THRESHOLD, self.first_seed),)
        return ()

    @staticmethod
    def _defaults_of(name: str) -> dict[str, Any]:
        system = system_named(name)
        return asdict(system.default_settings()) if system.trainable else {}


def usual_plan(paper: bool) -> SweepPlan:
    return SweepPlan(PAPER_SYSTEMS, PAPER_METHODS, paper=True) if paper else SweepPlan()
