"""Rebuilds the shipped `sentei`: python -m recipes.compressor [--data KIND --into FOLDER]"""

import argparse
import shutil
import tempfile
from pathlib import Path

from cli.console import progress_bar
from core.compress.base import Example
from core.compress.sentei.compressor import NAME, Sentei
from core.compress.sentei.settings import SenteiSettings
from core.compress.training import train
from core.compress.training_task import ExampleList, Training
from core.evaluate.scores import dev_rouge_2
from core.language.parser import Parser
from recipes.baselines import THRESHOLD, examples_of, headline_pairs, reference_cases
from recipes.compression_labels import MODEL_LABELS, TEACHER_LABELS, examples_in
from recipes.data import PublicData
from resources import SHIPPED_MODELS

FROM_SCRATCH = SenteiSettings(epochs=5, batch_size=64, learning_rate=0.003)
IMITATING = SenteiSettings(epochs=6, batch_size=128, learning_rate=0.003, weight_decay=0.1)
# The teacher's labels are surer than real ones, so the probabilities are set right on those last.
FINISHING = SenteiSettings(epochs=1, batch_size=128, learning_rate=0.0005)


def stages(kind: str, data: PublicData, parser: Parser) -> list[tuple[list[Example], SenteiSettings]]:
    if kind == "headlines":
        return [(examples_of(headline_pairs(data.training_articles, parser), THRESHOLD), FROM_SCRATCH)]
    labels = examples_in(MODEL_LABELS, data, parser)
    if kind == "labels":
        return [(labels, FROM_SCRATCH)]
    return [(examples_in(TEACHER_LABELS, data, parser), IMITATING), (labels, FINISHING)]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--data", choices=("headlines", "labels", "teacher"), default="teacher")
    arguments.add_argument("--into", type=Path, default=SHIPPED_MODELS / NAME)
    chosen = arguments.parse_args()
    data, parser = PublicData(), Parser.load()
    dev, previous = reference_cases(data, "dev", parser), None
    with tempfile.TemporaryDirectory() as scratch, progress_bar() as progress:
        for number, (examples, settings) in enumerate(stages(chosen.data, data, parser)):
            folder = Path(scratch, str(number))
            # No dev set: it is too small to choose among checkpoints.
            train(Training(NAME, settings, ExampleList(examples), [], folder, previous), progress)
            progress.log(f"Dev ROUGE-2 {dev_rouge_2(Sentei.load(folder), dev):.1f}")
            previous = folder
        shutil.copytree(folder, chosen.into, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
