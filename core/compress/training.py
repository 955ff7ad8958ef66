"""Trains any system into a model folder."""

from pkgutil import resolve_name

from core.compress.settings import TreeBaseSettings
from core.compress.systems import load_compressor, system_named
from core.compress.training_task import Outcome, Training
from core.errors import SenteiError
from core.evaluate.scores import dev_rouge_2
from core.i18n import tr
from core.progress import SILENT, Progress


def train(training: Training, progress: Progress = SILENT) -> Outcome:
    """After a cancel or a kill, calling it again with the same folder resumes and gives the same model."""
    system = system_named(training.system)
    if not system.trainable:
        raise SenteiError(tr("{name} has nothing to learn.", name=system.name))
    if not len(training.examples):
        raise SenteiError(tr("There are no pairs to train on. Build pairs, or lower the threshold."))
    if isinstance(training.settings, TreeBaseSettings):
        return _count(training, training.settings, progress)

    from core.compress.training_loop import TrainingLoop

    return TrainingLoop(resolve_name(system.learner), training, progress).run()


def _count(training: Training, settings: TreeBaseSettings, progress: Progress) -> Outcome:
    from core.compress.tree_base import TreeBase

    examples = progress.track(training.examples, tr("Counting words"), len(training.examples))
    TreeBase.count((example.sentence for example in examples), settings).save(training.folder)
    if not training.dev:
        return Outcome(None)
    score = dev_rouge_2(load_compressor(training.system, training.folder), training.dev)
    progress.measure(0, rouge_2=score)
    return Outcome(score)
