import csv
from dataclasses import replace

import pytest

from core.evaluate.studies.items import REFERENCE, Item, Output
from core.evaluate.studies.plan import Plan
from workflows.studies.creation import create_study
from workflows.studies.export import export_ratings
from workflows.studies.management import load_study
from workflows.studies.rating import begin_rating, save_answer

# Each system has an ending and scores of its own, so a score on the wrong system shows.
ENDINGS = {REFERENCE: "新駅を開業する。", "leninit": "駅を開くと発表した。", "tree-base": "新しい駅を春に"}
SCORES = {REFERENCE: (5, 4), "leninit": (4, 3), "tree-base": (2, 1)}


class Bench:
    """Makes studies in a project, and rates them as an attentive person would."""

    def __init__(self, project, folder):
        self.project, self.folder = project, folder

    @staticmethod
    def items(count, prefix=""):
        return [
            Item(
                f"{prefix}第{n}鉄道は、新しい駅を春に開業すると発表した。",
                tuple(Output(system, f"{prefix}第{n}鉄道は{ending}") for system, ending in ENDINGS.items()),
                own_id=f"secret-id-{n}",
            )
            for n in range(count)
        ]

    @staticmethod
    def scores_for(text):
        return next((SCORES[system] for system, ending in ENDINGS.items() if text.endswith(ending)), (1, 1))

    def create(self, items=4, name="leninit or tree-base", **plan):
        items = self.items(items) if isinstance(items, int) else items
        return self.reload(create_study(self.project, Plan(name, **plan), items))

    def reload(self, study):
        return load_study(self.project, getattr(study, "id", study))

    def rate(self, study, name, scores_for=None, tasks=None, seconds=20, screening=(True,)):
        sitting = begin_rating(self.project, study.id, name, screening)
        for task, answer in list(zip(sitting.tasks, sitting.answers, strict=True))[:tasks]:
            scores = tuple(score for text in task.texts for score in (scores_for or self.scores_for)(text))
            save_answer(self.project, study.id, replace(answer, scores=scores, seconds=seconds))
        return self.reload(study)

    def exported(self, **options):
        export_ratings(self.project, self.folder / "ratings.csv", **options)
        return self.read(self.folder / "ratings.csv")

    @staticmethod
    def read(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def check_export(self, rows_expected):
        rows = self.exported()
        assert len(rows) == rows_expected
        for row in rows:
            assert (int(row["readability"]), int(row["informativeness"])) == SCORES[row["system"]]
        return rows


@pytest.fixture
def bench(project, tmp_path):
    return Bench(project, tmp_path)
