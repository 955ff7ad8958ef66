"""The queue and the trained models as one list, since a training turns into a model."""

from dataclasses import dataclass

from core.errors import SenteiError
from core.i18n import tr
from storage.jobs import JobState
from storage.models import Model, Scores, model_folder
from storage.project import Project
from workflows.models import ListedModel, list_models
from workflows.training.history import History, read_history
from workflows.training.queue import QueuedTraining, list_trainings


@dataclass(frozen=True)
class Entry:
    """A cancelled training has both: its best checkpoint is a model already."""

    folder: str
    name: str
    kind: str
    training: QueuedTraining | None
    listed: ListedModel | None

    @property
    def model(self) -> Model | None:
        return self.listed.model if self.listed else None

    @property
    def scores(self) -> Scores | None:
        return self.model.scores if self.model else None

    @property
    def state(self) -> JobState:
        return self.training.state if self.training else JobState.DONE

    @property
    def status(self) -> str:
        if self.training and not (self.listed and self.listed.is_default):
            return self.training.status
        return (self.listed and self.listed.status) or tr("Ready")

    @property
    def data(self) -> str:
        data = self.model.data if self.model else {}
        if "pairs" in data:
            names = {name: data.get(name) for name in ("pairs", "method", "threshold")}
            return tr("{pairs} pairs, {method}, {threshold}", **names)
        if "trees" in data:
            return tr("{trees} trees", trees=data["trees"])
        return tr("{patterns} patterns", patterns=data["patterns"]) if "patterns" in data else ""


def list_entries(project: Project) -> list[Entry]:
    """The queue in its order, then the models from the newest."""
    trainings = {each.plan.folder: each for each in list_trainings(project)}
    models = {each.model.folder: each for each in reversed(list_models(project))}
    entries = []
    for folder in trainings | models:
        named = models[folder].model if folder in models else trainings[folder].plan
        entries.append(Entry(folder, named.name, named.kind, trainings.get(folder), models.get(folder)))
    return entries


def history_of(project: Project, entry: Entry) -> History:
    try:
        return read_history(model_folder(project, entry.folder))
    except SenteiError as error:
        return History(log=[str(error)])
