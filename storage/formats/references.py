"""Users' files of references, and of other systems' outputs."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from core.article import content_key
from core.errors import SenteiError
from core.evaluate.references import Output, Reference, Source
from core.i18n import tr
from core.language.words import check_sentence
from storage.formats.columns import Field
from storage.formats.records import SkippedRow
from storage.formats.tables import Row, read_table
from storage.formats.text import format_suffix, read_lines
from storage.formats.writing import write_table

MOST_ROWS = 200_000
_SOURCE_NAMES = ("原文", "sentence", "original", "src", "入力文", "元の文")
_COMPRESSION_NAMES = ("圧縮文", "summary", "要約", "要約文")
_ID = Field("id", ("source_id", "article_id", "記事ID", "番号"), required=False)
REFERENCE_FIELDS = (
    Field("source", _SOURCE_NAMES),
    Field("references", ("reference", "ref", "refs", "gold", "参照文", "正解", "正解文"), False, many=True),
    # Read only where there is no column of references, since beside one it is some system's output.
    Field("compressions", ("compression", "target", *_COMPRESSION_NAMES), False, many=True),
    Field("author", ("annotator", "作業者", "作成者"), required=False),
    _ID,
)
OUTPUT_FIELDS = (
    Field("source", _SOURCE_NAMES, required=False),
    Field(
        "compression", ("output", "hypothesis", "prediction", "出力", "出力文", *_COMPRESSION_NAMES), False
    ),
    Field("system", ("model", "システム"), required=False),
    Field("length", ("limit", "文字数上限"), required=False),
    _ID,
)


def read_references(path: Path, author: str = "") -> tuple[list[Source], list[SkippedRow]]:
    """A row holds one reference or several. `author` is for rows that name none."""
    references: dict[str, list[Reference]] = defaultdict(list)
    own_ids: dict[str, str] = {}
    skipped = []
    rows = _limited(path, REFERENCE_FIELDS)
    column = "references" if any(row.lists.get("references") for row in rows) else "compressions"
    for row in rows:
        texts = row.lists.get(column, ())
        if (
            reason := row.error
            or _unusable(row["source"], *texts)
            or ("" if texts else tr("It has no reference."))
        ):
            skipped.append(SkippedRow(path.name, row.line, reason))
        else:
            references[row["source"]] += [Reference(text, row["author"] or author) for text in texts]
            own_ids.setdefault(row["source"], row["id"])
    if not references:
        raise _nothing_in(tr("{file} holds no references.", file=path.name), skipped)
    return [Source(text, tuple(each), own_ids[text]) for text, each in references.items()], skipped


def write_references(target: Path, sources: Sequence[Source]) -> int:
    """A row per reference. With its `length`, each row is also the input for another system."""
    rows = (
        (source.own_id, source.text, len(reference.text), reference.text, reference.author)
        for source in sources
        for reference in source.references
    )
    return write_table(target, ("id", "source", "length", "reference", "author"), rows)


def read_outputs_file(
    path: Path, sources: Sequence[Source], system: str | None = None
) -> tuple[list[Output], list[SkippedRow]]:
    """Outputs for `sources`. Unless it or a column says otherwise, the system is named after the file."""
    name = system or path.name.split(".")[0] or path.name
    if format_suffix(path) in (".txt", ".out", ".hyp", "") and (outputs := _read_lines(path, sources, name)):
        return outputs, []
    finder, outputs, skipped = _SourceFinder(sources), [], []
    for row in _limited(path, OUTPUT_FIELDS):
        try:
            if reason := row.error or _unusable(row["compression"]):
                raise SenteiError(reason)
            source, limit = finder.find(row), _limit_in(row["length"])
            outputs.append(Output(system or row["system"] or name, source.text, row["compression"], limit))
        except SenteiError as error:
            skipped.append(SkippedRow(path.name, row.line, str(error)))
    if not any(output.text for output in outputs):
        message = tr(
            "{file} holds no outputs. Its columns must include compression, and source or id.", file=path.name
        )
        raise _nothing_in(message, skipped)
    return outputs, skipped


class _SourceFinder:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._by_text = {source.text: source for source in sources}
        self._by_key = {content_key(source.text): source for source in sources}
        self._by_id: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            self._by_id[_plain_number(source.own_id)].append(source)

    def find(self, row: Row) -> Source:
        if text := row["source"]:
            found = self._by_text.get(text) or self._by_key.get(content_key(text))
        else:
            with_id = self._by_id.get(_plain_number(row["id"]), []) if row["id"] else []
            found = with_id[0] if len(with_id) == 1 else None
        if found is None:
            raise SenteiError(tr("It matches no single source among the references."))
        return found


def _read_lines(path: Path, sources: Sequence[Source], system: str) -> list[Output]:
    """An output a line, in the order of the sources or of their references. Empty if it is a table."""
    lines = list(read_lines(path))
    if lines and "\t" in lines[0].text:
        return []
    per_source: list[tuple[str, int | None]] = [(source.text, None) for source in sources]
    per_reference: list[tuple[str, int | None]] = [
        (source.text, len(each.text)) for source in sources for each in source.references
    ]
    # Blank lines at the end are empty outputs only as far as they are needed.
    written = max((line.number for line in lines if line.text.strip() or line.error), default=0)
    places = next((each for each in (per_source, per_reference) if written <= len(each) <= len(lines)), None)
    if places is None:
        raise SenteiError(
            tr(
                "{file} has {lines} lines. "
                "It needs one per source ({sources}) or per reference ({references}).",
                file=path.name,
                lines=len(lines),
                sources=len(per_source),
                references=len(per_reference),
            )
        )
    for line in lines:
        if reason := line.error or _unusable(line.text):
            raise SenteiError(tr("Line {line}: {reason}", line=line.number, reason=reason))
    return [
        Output(system, text, line.text.strip(), limit)
        for (text, limit), line in zip(places, lines, strict=False)
    ]


def _limited(path: Path, fields: Sequence[Field]) -> list[Row]:
    rows = []
    for row in read_table(path, fields):
        rows.append(row)
        if len(rows) > MOST_ROWS:
            raise SenteiError(tr("{file} has more than {most:,} rows.", file=path.name, most=MOST_ROWS))
    return rows


def _plain_number(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).removesuffix(".0")


def _limit_in(cell: str) -> int | None:
    digits = _plain_number(cell)
    if cell and not (digits.isdecimal() and len(digits) < 7):
        raise SenteiError(tr("The length is not a whole number."))
    return int(digits) if cell else None


def _unusable(*texts: str) -> str:
    try:
        for text in texts:
            check_sentence(text)
    except SenteiError as error:
        return str(error)
    return ""


def _nothing_in(message: str, skipped: Sequence[SkippedRow]) -> SenteiError:
    first = [tr("Line {line}: {reason}", line=row.line, reason=row.reason) for row in skipped[:1]]
    return SenteiError(" ".join([message, *first]))
