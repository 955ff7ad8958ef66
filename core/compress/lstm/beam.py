"""Beam search over many sentences at once. A hypothesis that passes the limit is discarded."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.compress.base import Request
from core.compress.lstm.network import KEEP, EncoderDecoder, LengthControl, length_number
from core.language.sentence import Kept

NO_LABEL = 2


class BeamSearch:
    """The decoder's weights, arranged for stepping: what depends only on a word, on a label or on a length
    is multiplied out once, not once per hypothesis."""

    def __init__(self, network: EncoderDecoder, width: int, precision: torch.dtype) -> None:
        self.network, self.width, self.precision = network, width, precision
        first, *upper = (_Layer(layer) for layer in network.decoder)
        size = network.settings.embedding
        self.from_word = first.inputs[:, :size]
        # [previous label, length left]
        context = (functional.pad(first.inputs[:, size : size + 2].T, (0, 0, 0, 1)) + first.bias)[:, None]
        if network.control is LengthControl.EMBEDDING:
            context = context + network.length_embedding.weight @ first.inputs[:, size + 2 :].T
        self.from_context = context.to(precision)
        self.first_weights = first.recurrent.to(precision)
        self.upper = [
            (torch.cat([each.inputs, each.recurrent], 1).to(precision), each.bias.to(precision))
            for each in upper
        ]

    def search(self, requests: Sequence[Request]) -> list[Kept]:
        """`requests` come longest first, so that the unfinished ones are always the first rows."""
        network, device = self.network, self.network.device
        words, counts = network.numbers_of([request.sentence for request in requests])
        lengths = network.padded(
            [[each.limit.measure(word.surface) for word in each.sentence.words] for each in requests],
            torch.float,
        )
        from_word = functional.linear(network.word_embedding(words), self.from_word).to(self.precision)
        with torch.autocast(device.type, torch.bfloat16, enabled=self.precision is torch.bfloat16):
            states = [state.to(self.precision) for state in network.encode(words, counts)]
        # These three are [sentence, hypothesis]; states and cells have the same rows, flattened.
        room = torch.tensor([[float(request.limit.length)] for request in requests], device=device)
        scores, labels = torch.zeros_like(room), torch.full_like(room, NO_LABEL, dtype=torch.long)
        cells = list(network.first_cells(room[:, 0]))
        unfinished = (counts > torch.arange(len(words) + 1, device=device)[:, None]).sum(1).tolist()
        choices = []
        for step, rows in enumerate(unfinished[:-1]):
            room, scores, labels = room[:rows], scores[:rows], labels[:rows]
            scores = scores[..., None] + self._step(from_word[step, :rows], labels, room, states, cells)
            length = lengths[step, :rows, None]
            scores[..., KEEP].masked_fill_(room < length, -torch.inf)
            scores, chosen = scores.flatten(1).topk(min(self.width, 2 * room.shape[1]))
            choices.append(chosen)
            parents, labels = chosen // 2, chosen % 2
            flat = parents + room.shape[1] * torch.arange(rows, device=device)[:, None]
            going_on = flat[: unfinished[step + 1]].flatten()
            states, cells = ([each.index_select(0, going_on) for each in part] for part in (states, cells))
            room = room.gather(1, parents) - length * (labels == KEEP)
        return _best_paths([chosen.tolist() for chosen in choices], counts.tolist())

    def _step(
        self, from_word: Tensor, labels: Tensor, room: Tensor, states: list[Tensor], cells: list[Tensor]
    ) -> Tensor:
        """Advances `states` and `cells`, and gives the log probability of each label."""
        lengths_told = self.from_context.shape[1]
        context = labels * lengths_told + length_number(room).clamp_(max=lengths_told - 1)
        gates = functional.embedding(context, self.from_context.flatten(0, 1)).add_(from_word[:, None])
        states[0] = _cell(gates.flatten(0, 1).addmm_(states[0], self.first_weights.T), cells[0])
        for layer, (weights, bias) in enumerate(self.upper, 1):
            gates = functional.linear(torch.cat(states[layer - 1 : layer + 1], 1), weights, bias)
            states[layer] = _cell(gates, cells[layer])
        logits: Tensor = self.network.output(states[-1].float())
        return logits.log_softmax(-1).view(*labels.shape, 2)


class _Layer:
    """With the candidate's rows doubled: tanh(x) = 2 sigmoid(2x) - 1, so one sigmoid serves every gate."""

    def __init__(self, layer: nn.Module) -> None:
        inputs, recurrent, bias, second_bias = layer.parameters()
        scale = bias.new_tensor([1, 1, 2, 1]).repeat_interleave(len(bias) // 4)
        self.inputs, self.recurrent = inputs * scale[:, None], recurrent * scale[:, None]
        self.bias = (bias + second_bias) * scale


def _cell(gates: Tensor, cell: Tensor) -> Tensor:
    """Updates `cell` in place, always in full precision, since it may be counting characters."""
    enter, forget, candidate, leave = gates.float().sigmoid_().chunk(4, 1)
    cell.mul_(forget).addcmul_(enter, candidate, value=2).sub_(enter)
    return cell.mul(2).sigmoid_().mul_(2).sub_(1).mul_(leave).to(gates.dtype)


def _best_paths(choices: list[list[list[int]]], counts: list[int]) -> list[Kept]:
    paths = []
    for row, count in enumerate(counts):
        kept, hypothesis = [], 0
        for step in reversed(range(count)):
            hypothesis, label = divmod(choices[step][row][hypothesis], 2)
            if label == KEEP:
                kept.append(step)
        paths.append(frozenset(kept))
    return paths
