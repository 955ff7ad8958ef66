"""The report on a study, with its figures."""

from collections.abc import Iterator
from pathlib import Path

from core.errors import SenteiError
from core.evaluate.studies.items import system_label
from core.evaluate.studies.method import method_paragraph
from core.evaluate.studies.results import Results, analyse
from core.i18n import LANGUAGES, language, speaking, tr
from core.progress import SILENT, Progress
from storage.formats.results import ResultTable
from storage.formats.studies.figures import draw_distributions, draw_means
from storage.formats.studies.report import REPORT_SUFFIXES, Report, write_report
from storage.formats.writing import unknown_extension
from storage.project import Project
from workflows.studies import tables
from workflows.studies.management import load_study


def study_results(project: Project, study_id: int) -> Results:
    return analyse(load_study(project, study_id))


def rated_results(project: Project, study_id: int) -> Results:
    results = study_results(project, study_id)
    if not results.scores_given:
        raise SenteiError(tr("{name} has no ratings yet.", name=results.study.plan.name))
    return results


def export_report(project: Project, study_id: int, target: Path, progress: Progress = SILENT) -> list[Path]:
    """Raters appear by pseudonym only. Gives the files written: the report, then its figures."""
    if target.suffix.lower() not in REPORT_SUFFIXES:
        raise unknown_extension(target, REPORT_SUFFIXES)
    progress.start(tr("Writing the report"))
    results = rated_results(project, study_id)
    systems = [system_label(system) for system in results.study.systems]
    notable = [
        (tables.texts_table(texts, criterion, caption), [each.shown for each in texts])
        for caption, criterion, texts in tables.notable_texts(results)
        if texts
    ]
    report = Report(
        results.study,
        list(method_paragraphs(results)),
        tables.result_tables(results),
        [draw_means(results.criteria, systems), draw_distributions(results.criteria, systems)],
        list(_details(results)),
        notable,
    )
    return write_report(target, report)


def method_paragraphs(results: Results) -> Iterator[tuple[str, str]]:
    """Each language with its paragraph, the user's own first."""
    for code in sorted(LANGUAGES, key=lambda code: code != language()):
        with speaking(code):
            paragraph = method_paragraph(results)
        yield code, paragraph


def _details(results: Results) -> Iterator[ResultTable]:
    yield from tables.distribution_tables(results)
    yield tables.raters_table(results, named=False)
