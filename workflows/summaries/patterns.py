"""A title model's patterns, for browsing and switching off."""

from dataclasses import dataclass

from core.titles.grounded.frames import ending_name, frame_name
from core.titles.model import load_title_model
from core.titles.summary import SummaryMethod
from storage.project import Project
from storage.titles import read_disabled_patterns, write_pattern_switch
from workflows.summaries.summarising import title_model_folder


@dataclass(frozen=True)
class PatternEntry:
    # What switches it: for the paper's patterns, the notation of its Table 2.
    name: str
    outline: str
    titles: int
    is_on: bool


def list_patterns(project: Project, model_name: str | None, method: SummaryMethod) -> list[PatternEntry]:
    """Commonest first; for `grounded`, the endings and then the frames."""
    model = load_title_model(title_model_folder(project, model_name))
    with project.reading() as db:
        disabled = read_disabled_patterns(db)
    if method is SummaryMethod.PAPER:
        found = [(pattern.notation, pattern.outline, count) for pattern, count in model.patterns.items()]
    else:
        endings, frames = model.headline_patterns.endings, model.headline_patterns.frames
        counts = {ending_name(e): n for e, n in endings.items()} | {
            frame_name(f): n for f, n in frames.items()
        }
        found = [(name, name, count) for name, count in counts.items()]
    return [PatternEntry(name, outline, count, name not in disabled) for name, outline, count in found]


def switch_pattern(project: Project, name: str, is_on: bool) -> bool:
    with project.writing() as db:
        write_pattern_switch(db, name, is_on)
    return is_on
