"""What the window asks of any project as it opens it."""

from storage.project import Project
from storage.teams.slices import slice_annotator


def assigned_annotator(project: Project) -> str:
    """Whose slice the project is. Empty if it is none."""
    with project.reading() as db:
        return slice_annotator(db)
