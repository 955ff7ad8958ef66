"""The parser beside tuned GiNZA: speed on one core, and `python -m benchmarks.parse` for accuracy."""

import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.timing import Timing, run_command
from core.language.parser import Parser
from core.language.parser.scoring import dependency_f1
from core.language.sentence import Tree
from core.language.splitting import first_sentence, sentence_spans
from core.language.words import MAX_SENTENCE_LENGTH
from recipes.data import PublicData
from recipes.parser_data import news_trees, treebank_trees
from workflows.language.parsing import LINES_PER_BATCH
from workflows.processes import batched, use_one_core

GINZA_ENVIRONMENT = Path(__file__).parents[1] / ".venv-ginza"
GINZA_PACKAGES = ("ginza==5.3.0", "ja-ginza==5.3.0")
GINZA_SENTENCES = 600
WARM_UP_ARTICLES = 800


@dataclass(frozen=True)
class GinzaRun:
    sentences_per_second: float
    peak_megabytes: float
    trees: list[Tree]


def ginza_python() -> Path:
    """GiNZA pins an old SudachiPy, so it gets an environment of its own, made on first use."""
    python = GINZA_ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not any(GINZA_ENVIRONMENT.glob("**/site-packages/ja_ginza")):
        venv.create(GINZA_ENVIRONMENT, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", *GINZA_PACKAGES], stdout=sys.stderr, check=True)
    return python


def run_ginza(texts: Sequence[str]) -> GinzaRun:
    use_one_core()
    peer = [ginza_python(), "-P", Path(__file__).with_name("ginza_peer.py")]
    result = json.loads(subprocess.check_output(peer, input=json.dumps(texts), text=True))
    trees = [Tree(tuple(tree["ends"]), tuple(tree["heads"])) for tree in result["trees"]]
    return GinzaRun(len(texts) / result["seconds"], result["peak_megabytes"], trees)


def first_sentences(data: PublicData) -> list[str]:
    bodies = [article["body"] for article in data.articles]
    distinct = dict.fromkeys(body[slice(*first_sentence(body))] for body in bodies)
    return [text for text in distinct if len(text) <= MAX_SENTENCE_LENGTH]


def _later_sentences(data: PublicData) -> list[str]:
    bodies = [article["body"] for article in data.articles[:WARM_UP_ARTICLES]]
    texts = (body[start:end] for body in bodies for start, end in sentence_spans(body)[1:5])
    return [text for text in texts if len(text) <= MAX_SENTENCE_LENGTH]


def _sentences_per_second(texts: Sequence[str], warm_up: Sequence[str]) -> float:
    """torch compiles a kernel for each new batch shape, which a build of any size pays for only once."""
    parser = Parser.load()
    parser.parse(warm_up)
    started = time.process_time()
    for batch in batched(texts, LINES_PER_BATCH):
        parser.parse(batch)
    return len(texts) / (time.process_time() - started)


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    """Both parsers are timed in CPU seconds, once loaded and warm."""
    texts = first_sentences(data)
    ginza = run_ginza(texts[:: len(texts) // GINZA_SENTENCES])
    rate = _sentences_per_second(texts, warm_up=_later_sentences(data))
    yield Timing("Parse, tuned GiNZA", ginza.sentences_per_second, "/s", peak_megabytes=ginza.peak_megabytes)
    yield Timing("Parse, one core", rate, "/s", ginza.sentences_per_second, beside_ginza=True, target=15)
    for work, lines, target in (("one sentence", texts[:1], 2), (f"{len(texts):,} sentences", texts, None)):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "sentences.txt"
            file.write_text("\n".join(lines), encoding="utf-8")
            seconds, peak = run_command("parse", file, "--json", "--jobs", 1)
        yield Timing(f"`sentei parse`, {work}", seconds, "s", target=target, peak_megabytes=peak)


def print_accuracy(data: PublicData) -> None:
    parser = Parser.load()
    for name, gold in {
        "wikipedia-dev": treebank_trees(data.treebank("wikipedia-dev")),
        "held-out blogs": treebank_trees(data.held_out_blogs),
        "news dev (model-labelled)": news_trees(data, "dev"),
        "news test (model-labelled)": news_trees(data, "test"),
    }.items():
        texts, expected = zip(*gold, strict=True)
        found = [sentence.tree for sentence in parser.parse(texts)]
        exact = sum(one == other for one, other in zip(found, expected, strict=True))
        print(f"{name}: F1 {dependency_f1(found, expected):.1f}, {exact} of {len(gold)} trees exact")


if __name__ == "__main__":
    print_accuracy(PublicData())
