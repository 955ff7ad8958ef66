"""Reads outputs that were made elsewhere, a row each, as a study's items."""

from collections import Counter
from pathlib import Path

from core.evaluate.studies.items import Item, Output
from core.i18n import tr
from storage.formats.columns import Field
from storage.formats.tables import Row, read_table
from storage.formats.text import FileError

FIELDS = (
    Field("source", ("原文", "body", "本文")),
    Field("system", ("システム", "model", "method")),
    Field("output", ("compression", "summary", "圧縮文", "出力", "要約")),
    Field("id", required=False),
    Field("references", ("reference", "参照文"), required=False, many=True),
)


def read_items(path: Path) -> list[Item]:
    """A system's several rows for one source are its candidates, best first. A bad row refuses the file."""
    by_source: dict[str, list[Row]] = {}
    for row in read_table(path, FIELDS):
        if row.error:
            raise FileError(path, tr("Line {line}: {reason}", line=row.line, reason=row.error))
        by_source.setdefault(row["source"], []).append(row)
    return [_item(source, rows) for source, rows in by_source.items()]


def _item(source: str, rows: list[Row]) -> Item:
    ranks, outputs = Counter[str](), []
    for system, text in dict.fromkeys((row["system"], row["output"]) for row in rows):
        ranks[system] += 1
        outputs.append(Output(system, text, ranks[system]))
    references = dict.fromkeys(text for row in rows for text in row.lists["references"])
    return Item(source, tuple(outputs), rows[0]["id"], tuple(references))
