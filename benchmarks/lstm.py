"""The paper's LSTM at the paper's sizes: training and beam search, each beside a plain version."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Adam, Optimizer

from benchmarks.timing import Timing, seconds_of
from core.compress.base import Example, Limit, Request
from core.compress.lstm.compressor import Lstm
from core.compress.lstm.learner import LstmLearner, labels_of
from core.compress.lstm.network import DELETE, KEEP, EncoderDecoder, LengthControl, frequent_words
from core.compress.settings import LstmSettings
from core.language.parser import Parser
from core.language.sentence import Kept
from recipes.baselines import examples_of, headline_pairs
from recipes.data import PublicData
from workflows.processes import batched, use_one_core

PAPER = LstmSettings()


class PlainLstm(nn.Module):
    """`leninit` with the same weights as `network`, in stock modules and full precision."""

    def __init__(self, network: EncoderDecoder) -> None:
        super().__init__()
        self.network, sizes = network, network.settings
        self.encoder = _stacked(network.encoder, sizes.embedding, sizes)
        self.decoder = _stacked(network.decoder, sizes.embedding + 2, sizes)

    def first_state(self, words: Tensor, limits: Tensor) -> tuple[Tensor, Tensor]:
        _, (state, _) = self.encoder(self.network.word_embedding(words.flip(0)))
        return state, self.network.first_cells(limits)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        network = self.network
        words, counts = network.numbers_of([example.sentence for example in batch])
        labels = network.padded([labels_of(example) for example in batch])
        limits = torch.tensor([float(len(example.sentence.text_of(example.kept))) for example in batch])
        previous = functional.pad(functional.one_hot(labels[:-1], 2), (0, 0, 0, 0, 1, 0))
        inputs = torch.cat([network.word_embedding(words), previous], -1)
        logits = network.output(self.decoder(inputs, self.first_state(words, limits))[0])
        is_word = torch.arange(len(words))[:, None] < counts
        return functional.cross_entropy(logits[is_word], labels[is_word])

    @torch.inference_mode()
    def search(self, request: Request, width: int) -> Kept:
        """One sentence at a time; its hypotheses do go through the decoder together."""
        network, limit = self.network, request.limit.length
        words, _ = network.numbers_of([request.sentence])
        state = self.first_state(words, torch.tensor([float(limit)]))
        beam: list[tuple[float, int, tuple[int, ...]]] = [(0.0, 0, ())]
        previous = torch.zeros(1, 2)
        for vector, word in zip(network.word_embedding(words), request.sentence.words, strict=True):
            output, state = self.decoder(torch.cat([vector.expand(len(beam), -1), previous], -1)[None], state)
            options = network.output(output[0]).log_softmax(-1).tolist()
            grown = [
                (score + options[parent][label], length + added, (*labels, label), parent)
                for parent, (score, length, labels) in enumerate(beam)
                for label, added in ((KEEP, len(word.surface)), (DELETE, 0))
                if length + added <= limit
            ]
            grown = sorted(grown, reverse=True)[:width]
            beam, parents = [each[:3] for each in grown], [each[3] for each in grown]
            state = (state[0][:, parents], state[1][:, parents])
            previous = functional.one_hot(torch.tensor([labels[-1] for *_, labels in beam]), 2)
        return frozenset(index for index, label in enumerate(beam[0][2]) if label == KEEP)


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    use_one_core()
    torch.manual_seed(0)
    articles = data.articles[: max(int(len(data.articles) * scale), 20)]
    examples = examples_of(headline_pairs(articles, Parser.load()), 0.1)
    words = frequent_words((example.sentence for example in examples), PAPER.least_count)
    network = EncoderDecoder(LengthControl.INITIAL_CELL, words, PAPER)
    yield _training(network, examples)
    yield _beam(network.eval(), examples[: max(len(examples) // 8, 2)])


def _training(network: EncoderDecoder, examples: Sequence[Example]) -> Timing:
    learner, plain = LstmLearner(network), PlainLstm(network)

    def rate(
        add_gradients: Callable[[list[Example]], object], batches: Iterable[list[Example]], adam: Optimizer
    ) -> float:
        def epoch() -> None:
            for batch in batches:
                adam.zero_grad()
                add_gradients(batch)
                adam.step()

        return len(examples) / seconds_of(epoch)

    in_order = batched(examples, PAPER.batch_size)
    baseline = rate(lambda batch: plain.loss(batch).backward(), in_order, Adam(plain.parameters()))
    ours = rate(learner.add_gradients, learner.batches(examples, random.Random(0)), learner.optimizer())
    return Timing("Train the paper's LSTM, one core", ours, "/s", baseline, target=2)


def _beam(network: EncoderDecoder, examples: Sequence[Example]) -> Timing:
    requests = [Request(each.sentence, Limit(len(each.sentence.text) * 6 // 10)) for each in examples]
    plain, batched_search = PlainLstm(network).eval(), Lstm(network, PAPER.beam)
    baseline = len(requests) / seconds_of(lambda: [plain.search(each, PAPER.beam) for each in requests])
    ours = len(requests) / seconds_of(lambda: batched_search.compress(requests))
    return Timing("Beam 20, one core", ours, "/s", baseline, target=6)


def _stacked(layers: nn.ModuleList, inputs: int, sizes: LstmSettings) -> nn.LSTM:
    stacked = nn.LSTM(inputs, sizes.hidden, sizes.layers, dropout=sizes.dropout)
    stacked.load_state_dict(
        {
            name.replace("_l0", f"_l{number}"): value
            for number, layer in enumerate(layers)
            for name, value in layer.state_dict().items()
        }
    )
    return stacked
