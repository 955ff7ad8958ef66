"""Trains the compressor's teacher and has it label the corpus: python -m recipes.compressor_teacher

The teacher is the same scorer, which also reads each word through XLM-R.
"""

import random
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from cli.console import progress_bar
from core.compress.base import Example, Limit, Request
from core.compress.sentei.compressor import Sentei
from core.compress.sentei.decoder import Objective
from core.compress.sentei.features import Features, Vocabulary
from core.compress.sentei.learner import SenteiLearner
from core.compress.sentei.scorer import Prediction, Scorer, Sizes
from core.compress.sentei.settings import SenteiSettings
from core.compress.training_loop import TrainingLoop
from core.compress.training_task import ExampleList, Training
from core.language.parser import Parser
from core.language.parser.network import at_positions
from core.language.sentence import Sentence
from core.language.splitting import sentence_spans
from core.progress import Progress
from core.spans import Span
from recipes.baselines import reference_cases
from recipes.compression_labels import MODEL_LABELS, Label, examples_in, training_texts, write_teacher_labels
from recipes.data import PublicData
from recipes.parser_teacher import MAX_TOKENS, edge_tokens, load_encoder
from workflows.processes import batched

# The frozen layers run once per sentence, which is what makes fine-tuning affordable without a GPU.
FROZEN_LAYERS = 7
TUNED_LAYERS = 2
SIZES = Sizes(embedding=192, hidden=128, dropout=0.25)
# torch compiles and keeps a kernel for each shape.
PADDING_STEP = 16
SETTINGS = SenteiSettings(epochs=4, batch_size=42, learning_rate=0.002, weight_decay=0.1)
ENCODER_RATE = 1.5e-4
# A label must read well more than it must use up its limit.
CAUTIOUS = Objective(fluency=0.6)
# One ratio is drawn from each.
RATIOS = ((0.25, 0.45), (0.45, 0.62), (0.62, 0.85))
# Not captions, lists or citations.
PROSE = re.compile(r"(?!.*』。).{30,250}。", re.DOTALL)


class FrozenLayers:
    """Remembers, by text, the token states and the tokens at each word's edges."""

    def __init__(self) -> None:
        self.tokenizer, self.encoder = load_encoder(FROZEN_LAYERS + TUNED_LAYERS)
        self.tuned = self.encoder.encoder.layer[FROZEN_LAYERS:]
        del self.encoder.encoder.layer[FROZEN_LAYERS:]
        self.encoder.to(torch.bfloat16).eval()
        self.states: dict[str, tuple[Tensor, Tensor]] = {}

    def __call__(self, sentences: Sequence[Sentence]) -> list[tuple[Tensor, Tensor]]:
        if new := [sentence for sentence in sentences if sentence.text not in self.states]:
            tokens = self.tokenizer(
                [sentence.text for sentence in new],
                padding=True,
                pad_to_multiple_of=PADDING_STEP // 2,
                truncation=True,
                max_length=MAX_TOKENS,
                return_offsets_mapping=True,
                return_tensors="pt",
            )
            offsets = tokens.pop("offset_mapping")
            with torch.no_grad():
                states = self.encoder(**tokens).last_hidden_state.bfloat16()
            for row, (sentence, count) in enumerate(zip(new, tokens.attention_mask.sum(1), strict=True)):
                edges = edge_tokens(sentence.words, offsets[row, :count])
                self.states[sentence.text] = (states[row, :count].clone(), edges)
        return [self.states[sentence.text] for sentence in sentences]


class Teacher(Scorer):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, SIZES)
        self.frozen = FrozenLayers()
        self.tuned = self.frozen.tuned
        width = self.frozen.encoder.config.hidden_size
        self.context = nn.Sequential(nn.Linear(2 * width, SIZES.embedding), nn.LayerNorm(SIZES.embedding))

    def forward(self, sentences: Sequence[Sentence], limits: Sequence[float]) -> Prediction:
        with torch.autocast("cpu", torch.bfloat16):
            return super().forward(sentences, limits)

    def embed(self, features: Features) -> Tensor:
        rows, edges = zip(*self.frozen(features.sentences), strict=True)
        states = nn.utils.rnn.pad_sequence(list(rows), batch_first=True)
        states = nn.functional.pad(states, (0, 0, 0, -states.shape[1] % PADDING_STEP))
        is_token = torch.arange(states.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
        for layer in self.tuned:
            states = layer(states, is_token[:, None, None])
        by_position, edge = states.transpose(0, 1), nn.utils.rnn.pad_sequence(list(edges))
        both = torch.cat([at_positions(by_position, edge[..., side]) for side in (0, 1)], -1)
        return super().embed(features) + self.context(both) / 2


class TeacherLearner(SenteiLearner):
    network: Teacher

    @classmethod
    def begin(
        cls, system: str, settings: SenteiSettings, examples: Iterable[Example], start_from: Path | None
    ) -> Self:
        return cls(Teacher(Vocabulary.of(example.sentence for example in examples)), settings)

    def optimizer(self) -> torch.optim.Optimizer:
        own = [value for name, value in self.network.named_parameters() if not name.startswith("tuned.")]
        tuned = {"params": self.network.tuned.parameters(), "lr": ENCODER_RATE, "weight_decay": 0.01}
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        return torch.optim.AdamW([tuned, {"params": own}], rate, weight_decay=decay, fused=True)


def labels_by(teacher: Teacher, texts: dict[str, str], parser: Parser, progress: Progress) -> Iterator[Label]:
    places: dict[str, tuple[str, Span]] = {}
    for key, text in texts.items():
        for start, end in sentence_spans(text):
            if PROSE.fullmatch(text[start:end]):
                places.setdefault(text[start:end], (key, (start, end)))
    draw = random.Random(0)
    progress.start("Labelling", len(places))
    for batch in batched(sorted(places, key=len), 256):
        sentences = parser.parse(batch)
        requests = [Request(s, Limit(int(len(s.text) * draw.uniform(*r)))) for s in sentences for r in RATIOS]
        results = Sentei(teacher.eval(), CAUTIOUS).compress(requests)
        teacher.frozen.states.clear()
        for text, own in zip(batch, batched(results, len(RATIOS)), strict=True):
            if kept := list(dict.fromkeys(result.spans for result in own if not result.fragment)):
                yield Label(*places[text], kept)
        progress.advance(len(batch))


def main() -> None:
    data, parser = PublicData(), Parser.load()
    examples = ExampleList(examples_in(MODEL_LABELS, data, parser))
    with tempfile.TemporaryDirectory() as folder, progress_bar() as progress:
        training = Training("sentei", SETTINGS, examples, reference_cases(data, "dev", parser), Path(folder))
        loop = TrainingLoop(TeacherLearner, training, progress)
        progress.log(f"The teacher's best dev ROUGE-2: {loop.run().score:.1f}")
        assert isinstance(loop.network, Teacher)
        write_teacher_labels(labels_by(loop.network, training_texts(data), parser, progress))


if __name__ == "__main__":
    main()
