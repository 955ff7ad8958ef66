"""The training loop, shared by the shipped parser, its teacher, and retraining on corrections."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR

from core.i18n import tr
from core.language.parser.examples import Example
from core.language.parser.network import Network, WordBatch, batches_by_length, has_fast_bfloat16, padded
from core.progress import Progress

WARM_UP_SHARE = 0.05


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    dropout: float
    words_per_batch: int
    seed: int = 0


def adam(parameters: Iterable[Tensor], learning_rate: float) -> Optimizer:
    return torch.optim.AdamW(parameters, learning_rate, betas=(0.9, 0.98), fused=True)


def fit(
    network: Network,
    examples: Sequence[Example],
    schedule: Schedule,
    progress: Progress,
    optimizers: Sequence[Optimizer] = (),
) -> Iterator[float]:
    """Trains in place. Yields each epoch's mean loss, with the network ready to parse."""
    torch.manual_seed(schedule.seed)
    shuffler = random.Random(schedule.seed)
    epochs = [_shuffled_batches(examples, schedule.words_per_batch, shuffler) for _ in range(schedule.epochs)]
    steps = sum(map(len, epochs))
    optimizers = optimizers or [adam(network.parameters(), schedule.learning_rate)]
    rates = [
        LambdaLR(optimizer, lambda step: min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps))
        for optimizer in optimizers
    ]
    network.set_dropout(schedule.dropout)
    progress.start(tr("Training the parser"), steps)
    for batches in epochs:
        network.train()
        total = 0.0
        for batch in batches:
            with torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16()):
                loss = _loss(network, [examples[index] for index in batch])
            network.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for rate in rates:
                rate.optimizer.step()
                rate.step()
            total += loss.item()
            progress.advance()
        network.eval()
        yield total / len(batches)


def _shuffled_batches(examples: Sequence[Example], size: int, shuffler: random.Random) -> list[list[int]]:
    batches = batches_by_length([len(example.words) + shuffler.random() for example in examples], size)
    shuffler.shuffle(batches)
    return batches


def _loss(network: Network, examples: Sequence[Example]) -> Tensor:
    """Cross-entropy of boundaries and heads, per bunsetsu."""
    sentences = [example.words for example in examples]
    batch = WordBatch.of(sentences, network.vocabulary.features(sentences))
    states, logits = network.read_words(batch)
    boundaries = padded(np.concatenate([example.boundaries for example in examples]), batch.lengths.numpy())
    before_last = (torch.arange(len(states))[:, None] < batch.lengths - 1).float()
    loss = nn.functional.binary_cross_entropy_with_logits(logits, boundaries, before_last, reduction="sum")

    counts = np.array([len(example.last_words) for example in examples])
    heads = np.zeros((len(examples), counts.max(), counts.max()), dtype=np.float32)
    for row, example, count in zip(heads, examples, counts, strict=True):
        row[:count, :count] = example.heads
    last_words = padded(np.concatenate([example.last_words for example in examples]), counts)
    scores = network.score_heads(states, last_words, torch.from_numpy(counts))
    return (loss - (scores * torch.from_numpy(heads)).sum()) / int(counts.sum())
