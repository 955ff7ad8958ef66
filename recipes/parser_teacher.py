"""The parser's teacher: the same network, which also reads each word through a fine-tuned XLM-R."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from transformers import AutoModel, AutoTokenizer

from core.language.parser.features import Vocabulary
from core.language.parser.fitting import adam
from core.language.parser.network import Network, Sizes, WordBatch, at_positions
from core.language.sentence import Word

ENCODER = "FacebookAI/xlm-roberta-base"
# Syntax is clearest in the middle layers, and each layer costs CPU time.
LAYERS = 9
FROZEN_LAYERS = 2
ENCODER_RATE_SHARE = 1 / 15
MAX_TOKENS = 512
CONTEXT_UNITS = 384
SIZES = Sizes(convolutions=0, word_units=192, bunsetsu_units=192, bunsetsu_layers=1, arc_units=256)


def load_encoder(layers: int) -> tuple[Any, Any]:
    """XLM-R's tokenizer and its first layers, from the Hugging Face hub or its cache."""
    encoder = AutoModel.from_pretrained(
        ENCODER,
        num_hidden_layers=layers,
        add_pooling_layer=False,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    return AutoTokenizer.from_pretrained(ENCODER), encoder


class Teacher(Network):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, SIZES, extra_inputs=CONTEXT_UNITS)
        self.tokenizer, self.encoder = load_encoder(LAYERS)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        width = 2 * self.encoder.config.hidden_size
        self.context = nn.Sequential(nn.Linear(width, CONTEXT_UNITS), nn.LayerNorm(CONTEXT_UNITS))

    def optimizers(self, learning_rate: float) -> list[Optimizer]:
        above = [value for name, value in self.named_parameters() if not name.startswith("encoder.")]
        return [
            adam(above, learning_rate),
            adam(self.encoder.parameters(), learning_rate * ENCODER_RATE_SHARE),
        ]

    def embed(self, batch: WordBatch) -> Tensor:
        tokens = self.tokenizer(
            ["".join(word.surface for word in words) for words in batch.sentences],
            padding=True,
            truncation=True,
            max_length=MAX_TOKENS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        edges = nn.utils.rnn.pad_sequence(
            list(map(edge_tokens, batch.sentences, tokens.pop("offset_mapping")))
        )
        states = self.encoder(**tokens).last_hidden_state.transpose(0, 1)
        both = torch.cat([at_positions(states, edges[..., 0]), at_positions(states, edges[..., 1])], -1)
        return torch.cat([super().embed(batch), self.context(both)], -1)


def edge_tokens(words: Sequence[Word], offsets: Tensor) -> Tensor:
    """For each word, the tokens that hold its first and last characters."""
    ends = list(accumulate(len(word.surface) for word in words))
    characters = torch.tensor([[start, end - 1] for start, end in zip([0, *ends], ends, strict=False)])
    token_ends = offsets[:, 1].cummax(0).values
    return torch.searchsorted(token_ends, characters, right=True).clamp(max=len(offsets) - 1)
