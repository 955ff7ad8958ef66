"""The one loop that trains every neural compressor."""

import math
import os
import random
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import torch
from torch import nn

from core.compress.base import Example
from core.compress.checkpoint import CHECKPOINT_FOLDER, STATE_FILE, Position, load_checkpoint, save_checkpoint
from core.compress.learner import Learner
from core.compress.settings import TrainingSettings
from core.compress.training_task import Outcome, Training
from core.errors import Cancelled, SenteiError
from core.evaluate.scores import dev_rouge_2
from core.i18n import tr
from core.progress import Progress

SECONDS_BETWEEN_CHECKPOINTS = 60


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


class TrainingLoop:
    """The model folder always holds the best weights so far."""

    def __init__(self, kind: type[Learner], training: Training, progress: Progress) -> None:
        assert isinstance(training.settings, TrainingSettings)
        self.training, self.settings, self.progress = training, training.settings, progress
        self.checkpoint = training.folder / CHECKPOINT_FOLDER
        self.resuming = (self.checkpoint / STATE_FILE).exists()
        self.total = self.settings.epochs * len(training.examples)

        torch.manual_seed(self.settings.seed)
        start_from = self.checkpoint if self.resuming else training.start_from
        examples = progress.track(training.examples, tr("Counting words"), len(training.examples))
        self.learner = kind.begin(training.system, self.settings, examples, start_from)
        self.device = best_device()
        self.network = self.learner.network.to(self.device)
        self.optimizer = self.learner.optimizer()
        self.full_rates = [group["lr"] for group in self.optimizer.param_groups]
        self.position = Position()
        self.saved_at = time.monotonic()

    def run(self) -> Outcome:
        position = self._resume() if self.resuming else self._start()
        self.progress.start(tr("Training"), self.total, position.examples_seen)
        with _repeatable(self.device):
            while position.epoch < self.settings.epochs and not self._out_of_patience:
                self._run_epoch()
        shutil.rmtree(self.checkpoint)
        stopped_early = position.epoch < self.settings.epochs
        if stopped_early:
            self.progress.log(tr("Stopped early, since the dev score no longer rises."))
        return Outcome(
            position.best_score, position.score_before, position.best_step, position.step, stopped_early
        )

    @property
    def _out_of_patience(self) -> bool:
        return self.position.checks_without_gain >= self.settings.patience

    def _start(self) -> Position:
        self.progress.log(
            tr(
                "Training on {count} pairs, on {device}.",
                count=len(self.training.examples),
                device=self.device,
            )
        )
        if self.training.start_from and self.training.dev:
            self._check({})
            self.position.score_before = self.position.best_score
        self.learner.save(self.checkpoint)
        self._save_checkpoint()
        return self.position

    def _resume(self) -> Position:
        self.position = load_checkpoint(self.checkpoint, self.network, self.optimizer)
        self.progress.log(tr("Resuming from step {step}.", step=self.position.step))
        for step, values in self.position.history:
            self.progress.measure(step, **values)
        return self.position

    def _run_epoch(self) -> None:
        position = self.position
        shuffler = random.Random(f"{self.settings.seed}/{position.epoch}")
        batches = self.learner.batches(self.training.examples.shuffled(position.epoch), shuffler)
        for batch in islice(batches, position.batches_in_epoch, None):
            self._step(batch)
            if position.examples_seen - position.examples_at_check >= self.settings.check_every:
                self._check_since_last()
            if self._out_of_patience:
                return
            self._report(len(batch))
        self._check_since_last()
        position.epoch, position.batches_in_epoch = position.epoch + 1, 0
        self._save_checkpoint()

    def _step(self, batch: Sequence[Example]) -> None:
        position = self.position
        factor = self.learner.rate_factor(min((position.examples_seen + len(batch) / 2) / self.total, 1))
        for group, rate in zip(self.optimizer.param_groups, self.full_rates, strict=True):
            group["lr"] = rate * factor
        self.network.train()
        self.optimizer.zero_grad()
        if not math.isfinite(loss := self.learner.add_gradients(batch)):
            raise SenteiError(tr("Training diverged. Lower the learning rate."))
        if self.learner.largest_gradient_norm:
            nn.utils.clip_grad_norm_(self.network.parameters(), self.learner.largest_gradient_norm)
        self.optimizer.step()
        position.step += 1
        position.batches_in_epoch += 1
        position.examples_seen += len(batch)
        position.losses_since_check += loss * len(batch)

    def _report(self, examples: int) -> None:
        try:
            self.progress.advance(examples)
        except Cancelled:
            self._save_checkpoint()
            raise
        if time.monotonic() - self.saved_at > SECONDS_BETWEEN_CHECKPOINTS:
            self._save_checkpoint()

    def _check_since_last(self) -> None:
        position = self.position
        if examples := position.examples_seen - position.examples_at_check:
            self._check({"loss": position.losses_since_check / examples})
            position.examples_at_check, position.losses_since_check = position.examples_seen, 0.0

    def _check(self, values: dict[str, float]) -> None:
        """Measures the dev score, and keeps the weights if they are the best so far."""
        position, score = self.position, None
        if self.training.dev:
            self.network.eval()
            score = values["rouge_2"] = dev_rouge_2(self.learner.compressor(), self.training.dev)
        if score is None or position.best_score is None or score > position.best_score:
            position.best_score, position.best_step, position.checks_without_gain = score, position.step, 0
            self.learner.save(self.training.folder)
        else:
            position.checks_without_gain += 1
        position.history.append((position.step, values))
        self.progress.measure(position.step, **values)

    def _save_checkpoint(self) -> None:
        save_checkpoint(self.checkpoint, self.network, self.optimizer, self.position)
        self.saved_at = time.monotonic()


@contextmanager
def _repeatable(device: torch.device) -> Iterator[None]:
    """CUDA sums in whatever order its threads finish, unless told otherwise."""
    before = torch.are_deterministic_algorithms_enabled()
    if device.type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(before)
