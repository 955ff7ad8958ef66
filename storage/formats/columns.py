"""Which column of a user's table holds which field."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.errors import SenteiError
from core.i18n import tr

# As in Excel. Columns beyond are passed over.
MAX_COLUMNS = 16_384


@dataclass(frozen=True)
class Field:
    name: str
    # Other names for its column, the likeliest first.
    aliases: tuple[str, ...] = ()
    required: bool = True
    # Gathers a JSON list, or numbered columns such as reference1 and reference2.
    many: bool = False


@dataclass(frozen=True)
class Columns:
    fields: Sequence[Field]
    # The user's choice by field name: a column's name, its number from 1, or "" for none.
    chosen: Mapping[str, str]

    def match(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The column indices of each field that the header has."""
        names = [folded(name) for name in header[:MAX_COLUMNS]]
        found = {name: _find_chosen(choice, names) for name, choice in self.chosen.items()}
        for field in self.fields:
            if field.name not in found:
                taken = {index for indices in found.values() for index in indices}
                found[field.name] = [index for index in _find(field, names) if index not in taken]
        return {name: indices for name, indices in found.items() if indices}

    def missing(self, header: Sequence[str]) -> list[str]:
        found = self.match(header)
        needed = (field.name for field in self.fields if field.required or self.chosen.get(field.name))
        return [name for name in needed if name not in found]

    def is_header(self, row: Sequence[str]) -> bool:
        """A column chosen by number fits any row, so one of them must be there by name."""
        by_name = Columns(self.fields, {name: to for name, to in self.chosen.items() if not to.isdecimal()})
        return not self.missing(row) and bool(by_name.match(row))

    def names_only_fields(self, row: Sequence[str]) -> bool:
        """Such a row is a header even if it lacks a required column."""
        return len(self.match(row)) == sum(bool(cell.strip()) for cell in row)

    def check(self, header: Sequence[str]) -> None:
        if missing := self.missing(header):
            raise SenteiError(
                tr(
                    "No column was found for {fields}. The columns are: {columns}",
                    fields=", ".join(self.chosen.get(name) or name for name in missing),
                    columns=", ".join(" ".join(name[:20].split()) for name in header[:12]),
                )
            )
        for field in self.fields:
            if not field.many and len(indices := self.match(header).get(field.name, [])) > 1:
                raise SenteiError(tr("Several columns are named {name}.", name=header[indices[0]]))


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return re.sub(r"[\s_\-.:*#\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


def folded(name: str) -> str:
    """Equal for names that differ in case, width, spaces or separators."""
    return _folded(name[:100])


def _find_chosen(choice: str, names: list[str]) -> list[int]:
    named = [index for index, name in enumerate(names) if name and name == folded(choice)]
    if named or not choice.isdecimal():
        return named
    return [int(choice) - 1] if 0 < int(choice) <= len(names) else []


def _find(field: Field, names: list[str]) -> list[int]:
    aliases = [folded(alias) for alias in (field.name, *field.aliases)]
    if field.many:
        return [index for index, name in enumerate(names) if name.rstrip("0123456789") in aliases]
    alias = next((alias for alias in aliases if alias in names), None)
    return [index for index, name in enumerate(names) if name == alias]
