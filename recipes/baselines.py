"""Rebuilds the shipped `tree-base` and LSTMs: python -m recipes.baselines [SYSTEM...]"""

import shutil
import sys
from collections.abc import Sequence

from core.compress.base import Example
from core.compress.settings import LstmSettings, Settings, TreeBaseSettings
from core.compress.systems import SYSTEMS
from core.compress.training import train
from core.compress.training_task import ExampleList, Training
from core.evaluate.cases import Case, cases_of
from core.evaluate.references import MODEL_LABELLED, Reference, Source
from core.language.parser import Parser
from core.language.splitting import first_sentence
from core.language.words import MAX_SENTENCE_LENGTH
from core.pairs.filters import passes_threshold
from core.pairs.headline import analyse_headline
from core.pairs.methods import Method
from core.pairs.pair import Pair, make_pair
from core.progress import Measurement, Progress, Report
from recipes.data import PublicData, Row

# On the dev references, higher thresholds and a second layer did no better. Small batches, as pairs are few.
THRESHOLD = 0.1
SMALL_LSTM = LstmSettings(
    dev_beam=20,
    layers=1,
    embedding=96,
    hidden=128,
    length_embedding=32,
    batch_size=16,
    learning_rate=0.003,
    epochs=12,
)
SHIPPED: dict[str, Settings] = {
    "tree-base": TreeBaseSettings(),
    "lstm": SMALL_LSTM,
    "leninit": SMALL_LSTM,
    "lenemb": SMALL_LSTM,
}


def headline_pairs(articles: Sequence[Row], parser: Parser) -> list[Pair]:
    """The `multi-root+` pairs that pass the paper's four filters."""
    leads = [(each["headline"], each["body"][slice(*first_sentence(each["body"]))]) for each in articles]
    leads = [(headline, lead) for headline, lead in leads if 0 < len(lead) <= MAX_SENTENCE_LENGTH]
    pairs = (
        make_pair(analyse_headline(headline), source, Method.MULTI_ROOT)
        for (headline, _), source in zip(leads, parser.parse([lead for _, lead in leads]), strict=True)
    )
    return [pair for pair in pairs if not pair.failed_filters]


def examples_of(pairs: Sequence[Pair], threshold: float) -> list[Example]:
    return [
        Example(pair.source, pair.kept) for pair in pairs if passes_threshold(pair.match_ratio, threshold)
    ]


def reference_cases(data: PublicData, split: str, parser: Parser) -> list[Case]:
    sources = [
        Source(row["source"], tuple(Reference(text, MODEL_LABELLED) for text in row["references"]))
        for row in data.references(split)
    ]
    return cases_of(sources, parser.parse([source.text for source in sources]))


def main(systems: Sequence[str]) -> None:
    data, parser = PublicData(), Parser.load()
    examples = ExampleList(examples_of(headline_pairs(data.training_articles, parser), THRESHOLD))
    dev = reference_cases(data, "dev", parser)
    for system in systems:
        folder = SYSTEMS[system].shipped_folder
        shutil.rmtree(folder, ignore_errors=True)
        outcome = train(
            Training(system, SHIPPED[system], examples, dev, folder), Progress(_print_measurement)
        )
        print(f"{system}: {len(examples)} pairs, dev ROUGE-2 {outcome.score:.1f}")


def _print_measurement(report: Report) -> None:
    if isinstance(report, Measurement):
        print(report.step, *(f"{name} {value:.3f}" for name, value in report.values.items()), file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SHIPPED))
