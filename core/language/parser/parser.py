"""Text to analysed sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from core.collector import collector_paused
from core.language.parser.decoding import best_heads
from core.language.parser.features import visible_words
from core.language.parser.model_files import load_network
from core.language.parser.network import Network, WordBatch, batches_by_length, has_fast_bfloat16, padded
from core.language.parser_folder import SHIPPED_FOLDER, parser_version
from core.language.sentence import ROOT, Bunsetsu, Sentence, Word
from core.language.user_dictionary import NO_USER_WORDS, UserDictionary
from core.language.words import split_words

WORDS_PER_BATCH = 3000


class Prediction(NamedTuple):
    """The network's view of a batch of sentences, each row padded at the end."""

    boundary_logits: NDArray[np.float32]  # [sentence, word]
    last_words: NDArray[np.int64]  # [sentence, bunsetsu]
    counts: NDArray[np.int64]  # [sentence]
    head_scores: NDArray[np.float32]  # [sentence, dependent, head]


@torch.inference_mode()
def predict(network: Network, sentences: Sequence[Sequence[Word]]) -> Prediction:
    batch = WordBatch.of(sentences, network.vocabulary.features(sentences))
    states, logits = network.read_words(batch)
    boundary_logits = logits.numpy().T
    positions, last = np.arange(len(states)), batch.lengths.numpy()[:, None] - 1
    ends_bunsetsu = (boundary_logits > 0) & (positions < last) | (positions == last)
    counts = ends_bunsetsu.sum(1)
    last_words = padded(ends_bunsetsu.nonzero()[1], counts)
    scores = network.score_heads(states, last_words, torch.from_numpy(counts))
    return Prediction(boundary_logits, last_words.numpy().T, counts, scores.numpy())


@dataclass(frozen=True)
class Parser:
    network: Network
    version: str
    user_dictionary: UserDictionary = NO_USER_WORDS

    @classmethod
    def load(cls, folder: Path | None = None, user_dictionary: UserDictionary = NO_USER_WORDS) -> "Parser":
        network = load_network(folder or SHIPPED_FOLDER)
        if has_fast_bfloat16():
            network.bfloat16()
        return cls(network, parser_version(folder, user_dictionary), user_dictionary)

    @collector_paused()
    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        """Fastest on several hundred texts at once. Raises if one of them fails `check_sentence`."""
        words = [split_words(text, self.user_dictionary) for text in texts]
        visible = list(map(visible_words, texts, words))
        sentences = [Sentence("", (), ())] * len(texts)
        present = [index for index, text in enumerate(texts) if text]
        for places in batches_by_length([len(visible[index]) for index in present], WORDS_PER_BATCH):
            batch = [present[place] for place in places]
            prediction = predict(self.network, [[words[i][j] for j in visible[i]] for i in batch])
            for index, arcs in zip(batch, _decoded(prediction), strict=True):
                bunsetsu = _with_asides(*arcs, visible[index], len(words[index]))
                sentences[index] = Sentence(texts[index], words[index], bunsetsu)
        return sentences


def _decoded(prediction: Prediction) -> Iterator[tuple[list[int], list[int], list[float]]]:
    """For each sentence: its bunsetsu's last words, heads and confidences."""
    heads = best_heads(prediction.head_scores, prediction.counts)
    chosen = np.take_along_axis(prediction.head_scores, heads[..., None], -1)[..., 0]
    confidences = np.where(heads == ROOT, 1.0, np.exp(chosen))
    for row, count in enumerate(prediction.counts.tolist()):
        yield (
            prediction.last_words[row, :count].tolist(),
            heads[row, :count].tolist(),
            confidences[row, :count].tolist(),
        )


def _with_asides(
    last_words: list[int], heads: list[int], confidences: list[float], visible: list[int], word_count: int
) -> tuple[Bunsetsu, ...]:
    """A bunsetsu runs up to the next one's first visible word, so an aside joins the bunsetsu before it."""
    starts = [visible[last + 1] for last in last_words[:-1]]
    return tuple(map(Bunsetsu, [0, *starts], [*starts, word_count], heads, confidences))
