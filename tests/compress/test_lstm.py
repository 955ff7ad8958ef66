from itertools import product

import pytest
import torch

from benchmarks.lstm import PlainLstm
from core.compress.base import Example, Limit, Request
from core.compress.lstm import compressor, learner
from core.compress.lstm.compressor import Lstm
from core.compress.lstm.learner import LstmLearner
from core.compress.lstm.network import EncoderDecoder, LengthControl, frequent_words
from core.compress.settings import LstmSettings

TINY = LstmSettings(layers=2, embedding=8, hidden=8, length_embedding=4, least_count=1)


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    for module in (compressor, learner):
        monkeypatch.setattr(module, "fastest_precision", lambda device: torch.float)


def random_network(control, examples):
    """With weights large enough for every input to matter."""
    torch.manual_seed(1)
    network = EncoderDecoder(control, frequent_words((each.sentence for each in examples), 1), TINY).eval()
    for name, weights in network.named_parameters():
        torch.nn.init.normal_(weights, std=0.05 if name == "cell_per_character" else 0.8)
    return network


def log_probability(network, sentence, labels, limit):
    """Section 3's equations, a word and a layer at a time."""
    words = network.word_embedding(network.numbers_of([sentence])[0])
    vectors, states = words.flip(0), []
    for number, layer in enumerate(network.encoder):
        vectors, (state, cell) = layer(vectors)
        told = network.control is LengthControl.INITIAL_CELL
        states.append((state, limit * network.cell_per_character[number].view_as(cell) if told else 0 * cell))
    total, previous, left = 0.0, [0, 0], limit
    for word, vector, label in zip(sentence.words, words, labels, strict=True):
        inputs = [vector[0], torch.tensor(previous)]
        if network.control is LengthControl.EMBEDDING:
            inputs.append(network.length_embedding.weight[left])
        vectors = torch.cat(inputs)[None, None]
        for number, layer in enumerate(network.decoder):
            vectors, states[number] = layer(vectors, states[number])
        total += network.output(vectors[0, 0]).log_softmax(-1)[label].item()
        previous, left = [1 - label, label], left - len(word.surface) * (label == 0)
    return total


@pytest.mark.parametrize("control", LengthControl)
def test_a_wide_beam_finds_the_likeliest_labels_that_fit(control, sentence_of):
    sentences = [sentence_of("猫が", "魚を", "食べた"), sentence_of("選挙が", "始まる")]
    network = random_network(control, [Example(each, frozenset()) for each in sentences])
    requests = [Request(sentence, Limit(limit)) for sentence in sentences for limit in (3, 5)]
    for request, result in zip(requests, Lstm(network, 64).compress(requests), strict=True):
        sentence, limit = request.sentence, request.limit.length
        options = {
            labels: sentence.spans_of(i for i, label in enumerate(labels) if label == 0)
            for labels in product((0, 1), repeat=len(sentence.words))
        }
        fitting = [labels for labels, spans in options.items() if sum(b - a for a, b in spans) <= limit]
        assert (
            result.spans
            == options[max(fitting, key=lambda each: log_probability(network, sentence, each, limit))]
        )


@pytest.mark.parametrize("control", LengthControl)
def test_the_loss_of_a_padded_batch_is_that_of_the_equations(control, dateless_examples):
    batch = dateless_examples[::7]
    network = random_network(control, batch)
    total = sum(
        log_probability(
            network, each.sentence, learner.labels_of(each), len(each.sentence.text_of(each.kept))
        )
        for each in batch
    )
    words = sum(len(each.sentence.words) for each in batch)
    assert LstmLearner(network).loss(batch).item() == pytest.approx(-total / words, rel=1e-4)


def test_a_batch_in_parts_has_the_gradient_of_the_whole(dateless_examples, monkeypatch):
    batch = [Example(each.sentence, each.kept, 1 + n % 3) for n, each in enumerate(dateless_examples)]
    whole, in_parts = (LstmLearner(random_network(LengthControl.EMBEDDING, batch)) for _ in range(2))
    loss = whole.add_gradients(batch)
    monkeypatch.setattr("core.compress.learner.WORDS_AT_ONCE", 70)
    assert in_parts.add_gradients(batch) == pytest.approx(loss, rel=1e-5)
    for first, second in zip(whole.network.parameters(), in_parts.network.parameters(), strict=True):
        torch.testing.assert_close(first.grad, second.grad)


@pytest.mark.parametrize("width", [1, 3, 20])
def test_batching_changes_no_result(width, dateless_examples):
    network = random_network(LengthControl.INITIAL_CELL, dateless_examples)
    requests = [
        Request(each.sentence, Limit(4 + number)) for number, each in enumerate(dateless_examples[::4])
    ]
    plain = PlainLstm(network).eval()
    expected = [request.sentence.spans_of(plain.search(request, width)) for request in requests]
    assert [each.spans for each in Lstm(network, width).compress(requests)] == expected


def test_rare_words_are_unknown(sentence_of):
    sentences = [sentence_of("猫が", "鳴く")] * 4 + [sentence_of("犬が", "鳴く")]
    assert frequent_words(sentences, 5) == ["が", "鳴く"]
