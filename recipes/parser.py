"""Rebuilds the shipped parser: `python -m recipes.parser`. About an hour on one core.

A teacher built on XLM-R learns the trees and then parses raw news; the small parser learns from both.
"""

import json
import random
import subprocess
import tempfile
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from torch.optim import Optimizer

from benchmarks.parse import ginza_python
from cli.console import progress_bar
from core.language.parser.examples import Example, example_from_tree, examples_from_network
from core.language.parser.features import Vocabulary
from core.language.parser.fitting import Schedule, adam, fit
from core.language.parser.model_files import save_network
from core.language.parser.network import Network, Sizes, has_fast_bfloat16
from core.language.parser_folder import SHIPPED_FOLDER
from core.language.sentence import Word
from core.language.words import sentence_from_tree
from core.progress import Progress
from recipes.data import PublicData
from recipes.parser_data import news_trees, raw_news, treebank_sentences
from recipes.parser_teacher import Teacher

TEACHER_START = Schedule(epochs=3, learning_rate=1.5e-3, dropout=0.2, words_per_batch=700)
TEACHER_FINISH = Schedule(epochs=1, learning_rate=5e-4, dropout=0.2, words_per_batch=1400)
TREEBANK_TREES_IN_FINISH = 8000
STUDENT = Schedule(epochs=12, learning_rate=3e-3, dropout=0.15, words_per_batch=4200)
STUDENT_FORMS = 34_000
STUDENT_CHARACTERS = 2500


def words_of(examples: Iterable[Example]) -> Iterable[Word]:
    return chain.from_iterable(example.words for example in examples)


def start_from_word_vectors(network: Network) -> None:
    """Word embeddings begin as the principal components of chiVe."""
    script, forms = Path(__file__).with_name("parser_vectors.py"), json.dumps(network.vocabulary.forms)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "vectors.npy"
        subprocess.run([ginza_python(), "-P", script, file], input=forms, text=True, check=True)
        vectors = torch.from_numpy(np.load(file))
    known = vectors.any(1)
    vectors = torch.nn.functional.normalize(vectors[known])
    vectors -= vectors.mean(0)
    components = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[: network.sizes.embeddings[0]].T
    table = next(network.embeddings.parameters()).data.mul_(0.1)
    table[1:][known] = 0.5 * components / components.std()


def student_optimizers(network: Network) -> list[Optimizer]:
    """Muon for the weight matrices: in the same time it reached a point more of F1 than Adam alone."""
    matrices, others = [], []
    for name, value in network.named_parameters():
        is_matrix = value.dim() == 2 and not name.startswith(("embeddings", "boundary"))
        (matrices if is_matrix else others).append(value)
    muon = torch.optim.Muon(matrices, STUDENT.learning_rate, weight_decay=0.1, adjust_lr_fn="match_rms_adamw")
    return [muon, adam(others, STUDENT.learning_rate / 2)]


def trained_teacher(treebank: list[Example], news: list[Example], progress: Progress) -> Teacher:
    """Two epochs of treebanks, then the learning rate's last stretch on news trees and part of them."""
    teacher = Teacher(Vocabulary.of(words_of(treebank), forms=4000, characters=1500))
    start = fit(teacher, treebank, TEACHER_START, progress, teacher.optimizers(TEACHER_START.learning_rate))
    list(islice(start, 2))
    mixed = random.Random(0).sample(treebank, TREEBANK_TREES_IN_FINISH) + news * 2
    list(fit(teacher, mixed, TEACHER_FINISH, progress, teacher.optimizers(TEACHER_FINISH.learning_rate)))
    return teacher.bfloat16() if has_fast_bfloat16() else teacher


def new_student(examples: list[Example]) -> Network:
    student = Network(Vocabulary.of(words_of(examples), STUDENT_FORMS, STUDENT_CHARACTERS), Sizes())
    start_from_word_vectors(student)
    return student


def main() -> None:
    torch.manual_seed(0)
    data = PublicData()
    treebank = [example_from_tree(sentence) for sentence in treebank_sentences(data)]
    news = [example_from_tree(sentence_from_tree(*tree)) for tree in news_trees(data, "train")]
    with progress_bar() as progress:
        teacher = trained_teacher(treebank, news, progress)
        raw = raw_news(data)
        taught = progress.track(examples_from_network(teacher, raw), "Parsing news", len(raw))
        examples = (treebank + news) * 2 + list(taught)
        student = new_student(examples)
        for loss in fit(student, examples, STUDENT, progress, student_optimizers(student)):
            progress.log(f"loss {loss:.3f}")
    save_network(student, SHIPPED_FOLDER)


if __name__ == "__main__":
    main()
