"""Adds articles to a project. Running it again after a stop adds just what is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from core.article import Article
from core.errors import SenteiError
from core.i18n import tr
from core.language.splitting import first_sentence
from core.language.words import MAX_SENTENCE_LENGTH
from core.progress import SILENT, Progress
from storage.articles import ArticleRow, add_article_rows, article_row, count_articles
from storage.formats.articles.reader import ArticleReader, ImportOptions, files_in
from storage.formats.records import SkippedRow
from storage.formats.text import FileError, broken_character, printable
from storage.project import Project
from storage.skipped import add_skipped, forget_skipped

ROWS_PER_BATCH = 10_000
CHARACTERS_PER_BATCH = 8_000_000
ROWS_IN_PREVIEW = 50
SKIPPED_IN_REPORT = 20
# A file that opens with this many bad rows is in another format, or has the wrong columns chosen.
MOST_BAD_ROWS_AT_START = 10_000

_DEFAULTS = ImportOptions()


@dataclass
class ImportReport:
    added: int = 0
    duplicates: int = 0
    skipped: int = 0
    first_skipped: list[SkippedRow] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return tr(
            "Articles added: {added:,}. Duplicates left out: {duplicates:,}. Rows skipped: {skipped:,}.",
            added=self.added,
            duplicates=self.duplicates,
            skipped=self.skipped,
        )


@dataclass(frozen=True)
class Preview:
    # Empty unless the file is a table.
    header: Sequence[str]
    # The index of the column that each field is read from.
    columns: dict[str, int]
    rows: Sequence[Article | SkippedRow]
    problem: str


def preview_import(path: Path, options: ImportOptions) -> Preview:
    reader, problem = ArticleReader(options), ""
    rows: list[Article | SkippedRow] = []
    try:
        rows.extend(islice(_checked_rows(reader, path), ROWS_IN_PREVIEW))
    except FileError as error:
        problem = error.reason
    if not rows and not problem:
        problem = tr("There are no articles in it.")
    columns = {name: indices[0] for name, indices in reader.columns.match(reader.header).items()}
    return Preview(reader.header, columns, rows, problem)


def import_articles(
    project: Project, paths: Sequence[Path], options: ImportOptions = _DEFAULTS, progress: Progress = SILENT
) -> ImportReport:
    meter = _Meter(progress, sum(_size(file) for path in paths for file in files_in(path)))
    report, reader = ImportReport(), ArticleReader(options, meter.add)
    for path in paths:
        try:
            _import_path(project, reader, path, report)
        except FileError as error:
            if not report.added:
                raise
            kept = tr("The {count:,} articles before it were added.", count=report.added)
            raise SenteiError(f"{error} {kept}") from error
    return report


def import_into(
    target: Path, paths: Sequence[Path], options: ImportOptions = _DEFAULTS, progress: Progress = SILENT
) -> ImportReport:
    """Creates the project if there is none, and removes it again if nothing could be put in it."""
    is_new = not target.exists()
    with Project.open_or_create(target) as project:
        try:
            return import_articles(project, paths, options, progress)
        except BaseException:
            with project.reading() as db:
                is_empty = not count_articles(db)
            if is_new and is_empty:
                project.close()
                target.unlink()
            raise


def _import_path(project: Project, reader: ArticleReader, path: Path, report: ImportReport) -> None:
    batch, any_good, bad = _Batch(project, printable(str(path.resolve())), report), False, []
    try:
        for row in _checked_rows(reader, path):
            batch.add(row)
            any_good = any_good or isinstance(row, Article)
            if not any_good:
                bad.append(row)
                if len(bad) == MOST_BAD_ROWS_AT_START:
                    break
    except FileError:
        batch.save()
        raise
    if not any_good and bad:
        raise SenteiError(tr("No row could be imported. The first: {row}", row=bad[0]))
    if not any_good:
        raise FileError(path, tr("There are no articles in it."))
    batch.save()


def _checked_rows(reader: ArticleReader, path: Path) -> Iterator[Article | SkippedRow]:
    for file, (line, content) in reader.read(path):
        reason = content if isinstance(content, str) else _fault(content)
        yield (
            content
            if isinstance(content, Article) and not reason
            else SkippedRow(file, line, printable(reason))
        )


def _fault(article: Article) -> str:
    if not article.headline:
        return tr("It has no headline.")
    if not article.body:
        return tr("It has no body.")
    if len(article.headline) > MAX_SENTENCE_LENGTH:
        return tr("The headline is longer than {limit:,} characters.", limit=MAX_SENTENCE_LENGTH)
    if _opens_with_too_long_a_sentence(article.body):
        return tr("The first sentence is longer than {limit:,} characters.", limit=MAX_SENTENCE_LENGTH)
    return broken_character("".join(vars(article).values()))


def _opens_with_too_long_a_sentence(body: str) -> bool:
    # Splitting costs more than all the rest of a row, and early full stops rule most bodies out.
    if len(body) <= MAX_SENTENCE_LENGTH or body.count("た。", 0, MAX_SENTENCE_LENGTH // 3):
        return False
    start, end = first_sentence(body[: 4 * MAX_SENTENCE_LENGTH])
    return end - start > MAX_SENTENCE_LENGTH


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError as error:
        raise FileError(file, str(error.strerror)) from error


class _Batch:
    def __init__(self, project: Project, origin: str, report: ImportReport) -> None:
        self._project, self._origin, self._report = project, origin, report
        self._rows: list[ArticleRow] = []
        self._skipped: list[SkippedRow] = []
        self._characters = 0
        self._is_first = True

    def add(self, row: Article | SkippedRow) -> None:
        if isinstance(row, Article):
            self._rows.append(article_row(row))
            self._characters += sum(map(len, self._rows[-1]))
        else:
            self._skipped.append(row)
        if len(self._rows) + len(self._skipped) >= ROWS_PER_BATCH or self._characters >= CHARACTERS_PER_BATCH:
            self.save()

    def save(self) -> None:
        with self._project.writing() as db:
            if self._is_first:
                forget_skipped(db, self._origin)
            added = add_article_rows(db, self._rows)
            add_skipped(db, self._origin, self._skipped)
        report = self._report
        report.added += added
        report.duplicates += len(self._rows) - added
        report.skipped += len(self._skipped)
        report.first_skipped += self._skipped[: SKIPPED_IN_REPORT - len(report.first_skipped)]
        self._rows, self._skipped, self._characters, self._is_first = [], [], 0, False


class _Meter:
    """Progress in kilobytes read, as the number of rows is not known beforehand."""

    def __init__(self, progress: Progress, total_bytes: int) -> None:
        self._progress, self._bytes = progress, 0
        progress.start(tr("Importing (kB)"), total_bytes // 1000 or None)

    def add(self, count: int) -> None:
        kilobytes, self._bytes = divmod(self._bytes + count, 1000)
        self._progress.advance(kilobytes)
